#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

// Alignment of plain sequences. Each result is a list of index pairs that rises on both sides.

namespace irlens {

using IndexPair = std::pair<uint32_t, uint32_t>;

// Pairs equal keys, with the fewest insertions, deletions and replacements, and gaps as late as
// they can be. O(n + d^2) for d edits on typical input. When d is too large for a linear budget,
// it anchors on keys that are unique on both sides, and aligns what it can between those.
std::vector<IndexPair> AlignEqualKeys(std::span<const uint64_t> lhs, std::span<const uint64_t> rhs);

// Between the pairs that both alignments have, those of the one that has more, or of the first.
std::vector<IndexPair> BestOfBoth(std::span<const IndexPair> first,
                                  std::span<const IndexPair> second);

// The most pairs that keep their order, of some that are sorted by their left index.
std::vector<IndexPair> LongestRisingRun(std::span<const IndexPair> pairs);

// Maximises the total of `score`, which is positive for items that may pair. O(n * m).
std::vector<IndexPair> AlignByScore(size_t lhs_count, size_t rhs_count,
                                    const std::function<float(uint32_t, uint32_t)>& score);

}  // namespace irlens
