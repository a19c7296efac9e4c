#include "report/report.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "diff/diff.h"

namespace irlens {
namespace {

std::vector<uint32_t> ChangesOf(const FunctionPair& pair) {
  std::vector<uint32_t> changes(pair.last_change - pair.first_change);
  std::iota(changes.begin(), changes.end(), pair.first_change);
  return changes;
}

// A hunk with nothing to show takes the lines of the explicit text, if they differ there.
void ShowExplicitly(Graph& graph, const Families& families, const DiffResult& result,
                    uint32_t function, ShowOptions options, std::vector<Hunk>& hunks,
                    Report& report) {
  std::vector<uint32_t> hidden = ChangesOf(result.functions[function]);
  std::erase_if(hidden, [&](uint32_t change) { return !report.changes[change].plain.hidden; });
  if (hidden.empty()) return;
  options.is_explicit = true;
  Spread spread(graph, families, result, result.functions[function], options);
  const PairText& text = report.texts[{function, true}] = spread.Text();
  HunksOfPair found = FindHunks(result, spread, text.rows, hidden, false);
  for (size_t i = 0; i < hidden.size(); ++i) {
    if (!found.locations[i].hidden)
      report.changes[hidden[i]].in_explicit_text = std::move(found.locations[i]);
  }
  std::map<uint32_t, Hunk*> by_change;
  for (Hunk& hunk : found.hunks) by_change[hunk.cause] = &hunk;
  for (Hunk& hunk : hunks) {
    const auto spelled_out = by_change.find(hunk.cause);
    if (hunk.changes.empty() || spelled_out == by_change.end() || !hunk.lines[kLeft].empty() ||
        !hunk.lines[kRight].empty())
      continue;
    hunk.is_explicit = true;
    hunk.lines = std::move(spelled_out->second->lines);
    hunk.marks = std::move(spelled_out->second->marks);
    hunk.instance = std::move(spelled_out->second->instance);
  }
}

}  // namespace

Report ReportOf(Graph& graph, const Families& families, DiffResult& result) {
  Report report;
  NodeMap<Digest> digests;
  const ShowOptions options{.tensor_digests = &digests};
  for (uint32_t function = 0; function < result.functions.size(); ++function) {
    const FunctionPair& pair = result.functions[function];
    if (pair.first_change == pair.last_change) continue;
    MatchEqualFunctions(graph, families, result, function);
    HunksOfPair found;
    {
      Spread spread(graph, families, result, pair, options);
      const PairText& text = report.texts[{function, false}] = spread.Text();
      found = FindHunks(result, spread, text.rows, ChangesOf(pair), true);
    }
    for (Location& location : found.locations) report.changes.push_back({std::move(location), {}});
    ShowExplicitly(graph, families, result, function, options, found.hunks, report);
    std::ranges::move(found.hunks, std::back_inserter(report.hunks));
  }
  return report;
}

std::vector<bool> HiddenChanges(Graph& graph, const Families& families, DiffResult& result) {
  std::vector<bool> hidden;
  NodeMap<Digest> digests;
  for (uint32_t function = 0; function < result.functions.size(); ++function) {
    const FunctionPair& pair = result.functions[function];
    if (pair.first_change == pair.last_change) continue;
    if (pair.is_lone()) {
      hidden.push_back(false);
      continue;
    }
    MatchEqualFunctions(graph, families, result, function);
    Spread spread(graph, families, result, pair, {.tensor_digests = &digests});
    const HunksOfPair found = FindHunks(result, spread, spread.Text().rows, ChangesOf(pair), true);
    for (const Location& location : found.locations) hidden.push_back(location.hidden);
  }
  return hidden;
}

SideBySide SideBySideOf(Graph& graph, const Families& families, DiffResult& result,
                        uint32_t function, bool is_explicit) {
  MatchEqualFunctions(graph, families, result, function);
  const Spread spread(graph, families, result, result.functions[function], {is_explicit});
  SideBySide both{spread.Text(), {}};
  std::unordered_map<uint64_t, uint32_t> numbers;
  for (const Side side : kSides) {
    const Page* page = spread.page(side);
    for (size_t i = 0; page != nullptr && i < page->names().size(); ++i) {
      const Page::Name& name = page->names()[i];
      const uint64_t key = name.key != 0 ? name.key : (uint64_t{name.variable.bits()} * 2) + side;
      const LineRange lines = page->LinesOf(name.range);
      if (lines.first != lines.last) continue;
      both.variables[side].push_back(
          {page->MarkOf(name.range), numbers.try_emplace(key, numbers.size()).first->second});
    }
  }
  return both;
}

}  // namespace irlens
