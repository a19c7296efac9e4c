#include "diff/rewrites/tabulate.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>

#include "graph/text.h"

namespace irlens {
namespace {

// Only a number that reads back as it is written.
std::optional<uint64_t> NumberIn(const std::string& text) {
  uint32_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return std::to_string(number) == text ? std::optional(number) : std::nullopt;
}

// The one hole in which `next` goes on from `last`, if they agree in all the others.
std::optional<uint32_t> CounterBetween(const Fold& last, const Fold& next) {
  if (last.function != next.function || last.counters != next.counters) return std::nullopt;
  const auto [left, right] = std::ranges::mismatch(last.values, next.values);
  if (left == last.values.end() || !std::equal(left + 1, last.values.end(), right + 1))
    return std::nullopt;
  const std::optional<uint64_t> number = NumberIn(*left);
  if (!number || NumberIn(*right) != *number + 1) return std::nullopt;
  return static_cast<uint32_t>(left - last.values.begin());
}

std::vector<Fold> JoinRuns(std::vector<Fold> folds) {
  std::vector<Fold> joined;
  for (size_t begin = 0, end = 1; begin < folds.size(); begin = end++) {
    const auto counter =
        end < folds.size() ? CounterBetween(folds[begin], folds[end]) : std::nullopt;
    while (counter && end < folds.size() && CounterBetween(folds[end - 1], folds[end]) == counter)
      ++end;
    Fold& run = joined.emplace_back(std::move(folds[begin]));
    if (!counter) continue;
    run.values[*counter] += Concat("..", folds[end - 1].values[*counter]);
    run.counters.insert(run.counters.begin(), *counter);
    for (size_t i = begin + 1; i < end; ++i)
      run.places.insert(run.places.end(), folds[i].places.begin(), folds[i].places.end());
  }
  return joined;
}

}  // namespace

std::vector<Fold> Tabulate(std::vector<Fold> folds) {
  for (size_t before = 0; before != folds.size();) {
    before = folds.size();
    folds = JoinRuns(std::move(folds));
  }
  std::vector<Fold> table;
  std::map<std::vector<std::string>, size_t> by_values;
  for (Fold& fold : folds) {
    const size_t row = fold.counters.empty()
                           ? by_values.try_emplace(fold.values, table.size()).first->second
                           : table.size();
    if (row == table.size()) {
      table.push_back(std::move(fold));
    } else {
      table[row].places.push_back(fold.places[0]);
    }
  }
  return table;
}

}  // namespace irlens
