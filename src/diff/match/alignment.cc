#include "diff/match/alignment.h"

#include <algorithm>
#include <optional>

#include "diff/match/key_tally.h"

namespace irlens {
namespace {

using Keys = std::span<const uint64_t>;

// The search gives up once it has cost more than reading the sequences some dozens of times, or
// once its table of kMostEdits squared would pass 16 MB.
constexpr int64_t kWorkPerKey = 128;
constexpr int64_t kLeastWork = 1 << 16;
constexpr int32_t kMostEdits = 2000;

// Ukkonen's edit distance, the form of Myers's algorithm in which a replacement costs one.
class EditSearch {
 public:
  EditSearch(Keys lhs, Keys rhs)
      : lhs_(lhs),
        rhs_(rhs),
        n_(static_cast<int32_t>(lhs.size())),
        m_(static_cast<int32_t>(rhs.size())) {}

  std::optional<std::vector<IndexPair>> Run() {
    int64_t budget = kLeastWork + (kWorkPerKey * (int64_t{n_} + m_));
    for (int32_t edits = 0; edits <= kMostEdits && budget > 0; ++edits) {
      rows_.push_back(furthest_.size());
      for (int32_t diagonal = Lowest(edits); diagonal <= Highest(edits); ++diagonal) {
        const int32_t start = StartOf(edits, diagonal).x;
        int32_t x = start;
        while (x >= 0 && x < n_ && x + diagonal < m_ && lhs_[x] == rhs_[x + diagonal]) ++x;
        budget -= 1 + (x - start);
        furthest_.push_back(x);
        if (x == n_ && diagonal == m_ - n_) return TraceBack(edits, diagonal);
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr int32_t kUnreached = -2;

  struct Start {
    int32_t x;
    int32_t from_diagonal;
  };

  // No alignment needs more edits than the longer sequence has items, which leaves few diagonals
  // where one is much the shorter.
  [[nodiscard]] int32_t Spare(int32_t edits) const { return std::max(n_, m_) - edits; }
  [[nodiscard]] int32_t Lowest(int32_t edits) const {
    return std::max({-edits, -n_, m_ - n_ - Spare(edits)});
  }
  [[nodiscard]] int32_t Highest(int32_t edits) const {
    return std::min({edits, m_, m_ - n_ + Spare(edits)});
  }

  // The furthest left index that `edits` edits reach where right index - left index = diagonal.
  [[nodiscard]] int32_t Furthest(int32_t edits, int32_t diagonal) const {
    if (diagonal < Lowest(edits) || diagonal > Highest(edits)) return kUnreached;
    return furthest_[rows_[edits] + (diagonal - Lowest(edits))];
  }

  [[nodiscard]] Start StartOf(int32_t edits, int32_t diagonal) const {
    if (edits == 0) return {0, 0};
    Start best{kUnreached, 0};
    // A replacement, a deletion, an insertion.
    for (const auto& [from, advance] :
         {std::pair(diagonal, 1), {diagonal + 1, 1}, {diagonal - 1, 0}}) {
      const int32_t before = Furthest(edits - 1, from);
      const int32_t x = before + advance;
      if (before >= 0 && x > best.x && x <= n_ && x + diagonal <= m_) best = {x, from};
    }
    return best;
  }

  [[nodiscard]] std::vector<IndexPair> TraceBack(int32_t edits, int32_t diagonal) const {
    std::vector<IndexPair> pairs;
    for (; edits >= 0; --edits) {
      const Start start = StartOf(edits, diagonal);
      for (int32_t x = Furthest(edits, diagonal); x-- > start.x;)
        pairs.emplace_back(x, x + diagonal);
      diagonal = start.from_diagonal;
    }
    std::ranges::reverse(pairs);
    return pairs;
  }

  Keys lhs_;
  Keys rhs_;
  int32_t n_;
  int32_t m_;
  std::vector<int32_t> furthest_;
  // For each number of edits, where its diagonals start in furthest_.
  std::vector<size_t> rows_;
};

std::vector<IndexPair> UniqueAnchors(Keys lhs, Keys rhs) {
  KeyTally tally(lhs.size() + rhs.size());
  std::vector<uint32_t> right_index(tally.capacity());
  for (const uint64_t key : lhs) tally.Add(kLeft, key);
  for (uint32_t j = 0; j < rhs.size(); ++j) {
    tally.Add(kRight, rhs[j]);
    right_index[tally.PlaceOf(rhs[j])] = j;
  }
  std::vector<IndexPair> unique;
  for (uint32_t i = 0; i < lhs.size(); ++i) {
    if (tally.CountOf(lhs[i]) == Both<uint32_t>{1, 1})
      unique.emplace_back(i, right_index[tally.PlaceOf(lhs[i])]);
  }
  return LongestRisingRun(unique);
}

}  // namespace

std::vector<IndexPair> AlignEqualKeys(Keys lhs, Keys rhs) {
  if (lhs.empty() || rhs.empty()) return {};
  if (auto pairs = EditSearch(lhs, rhs).Run()) return *std::move(pairs);
  std::vector<IndexPair> anchors = UniqueAnchors(lhs, rhs);
  anchors.emplace_back(lhs.size(), rhs.size());
  std::vector<IndexPair> pairs;
  IndexPair from{0, 0};
  for (const IndexPair& anchor : anchors) {
    const Keys left = lhs.subspan(from.first, anchor.first - from.first);
    const Keys right = rhs.subspan(from.second, anchor.second - from.second);
    std::optional<std::vector<IndexPair>> gap;
    if (anchors.size() > 1 && !left.empty() && !right.empty()) gap = EditSearch(left, right).Run();
    for (const auto& [i, j] : gap.value_or(std::vector<IndexPair>()))
      pairs.emplace_back(from.first + i, from.second + j);
    pairs.push_back(anchor);
    from = {anchor.first + 1, anchor.second + 1};
  }
  pairs.pop_back();
  return pairs;
}

std::vector<IndexPair> BestOfBoth(std::span<const IndexPair> first,
                                  std::span<const IndexPair> second) {
  std::vector<IndexPair> best;
  while (!first.empty() || !second.empty()) {
    size_t i = 0;
    size_t j = 0;
    while (i < first.size() && j < second.size() && first[i] != second[j])
      ++(first[i] < second[j] ? i : j);
    const bool have_met = i < first.size() && j < second.size();
    i = have_met ? i + 1 : first.size();
    j = have_met ? j + 1 : second.size();
    std::ranges::copy(j > i ? second.first(j) : first.first(i), std::back_inserter(best));
    first = first.subspan(i);
    second = second.subspan(j);
  }
  return best;
}

std::vector<IndexPair> LongestRisingRun(std::span<const IndexPair> pairs) {
  constexpr size_t kNone = ~size_t{0};
  std::vector<size_t> ends;
  std::vector<size_t> before(pairs.size());
  for (size_t i = 0; i < pairs.size(); ++i) {
    const auto right_of = [&](size_t end) { return pairs[end].second; };
    // Nearly all pairs keep their order, and need no search.
    const auto slot = ends.empty() || right_of(ends.back()) < pairs[i].second
                          ? ends.end()
                          : std::ranges::lower_bound(ends, pairs[i].second, {}, right_of);
    before[i] = slot == ends.begin() ? kNone : slot[-1];
    if (slot == ends.end()) {
      ends.push_back(i);
    } else {
      *slot = i;
    }
  }
  std::vector<IndexPair> run;
  for (size_t i = ends.empty() ? kNone : ends.back(); i != kNone; i = before[i])
    run.push_back(pairs[i]);
  std::ranges::reverse(run);
  return run;
}

std::vector<IndexPair> AlignByScore(size_t lhs_count, size_t rhs_count,
                                    const std::function<float(uint32_t, uint32_t)>& score) {
  std::vector<float> best((lhs_count + 1) * (rhs_count + 1));
  const auto at = [&](size_t i, size_t j) -> float& { return best[(i * (rhs_count + 1)) + j]; };
  std::vector<bool> takes(lhs_count * rhs_count);
  for (auto i = static_cast<uint32_t>(lhs_count); i-- > 0;) {
    for (auto j = static_cast<uint32_t>(rhs_count); j-- > 0;) {
      const float gain = score(i, j);
      const float without = std::max(at(i + 1, j), at(i, j + 1));
      // Of equally good partners, the first is taken.
      takes[(i * rhs_count) + j] = gain > 0 && gain + at(i + 1, j + 1) >= without;
      at(i, j) = takes[(i * rhs_count) + j] ? gain + at(i + 1, j + 1) : without;
    }
  }
  std::vector<IndexPair> pairs;
  for (uint32_t i = 0, j = 0; i < lhs_count && j < rhs_count;) {
    if (takes[(i * rhs_count) + j]) {
      pairs.emplace_back(i++, j++);
    } else if (at(i, j) == at(i + 1, j)) {
      ++i;
    } else {
      ++j;
    }
  }
  return pairs;
}

}  // namespace irlens
