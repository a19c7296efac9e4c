#include "report/line_pairs.h"

#include <algorithm>

#include "diff/match/alignment.h"
#include "diff/match/sketch.h"

namespace irlens {
namespace {

// Two unrelated calls share about a third of their terms: the punctuation.
constexpr float kLeastLikeness = 0.5F;
// More unequal lines in a row than this are a list of items, and pair by position.
constexpr size_t kMostTrials = size_t{64} * 64;

using Lines = std::span<const uint32_t>;

void PairUnequalLines(Both<const Page*> pages, Both<Lines> lines, std::vector<Row>& rows) {
  const size_t common = std::min(lines[kLeft].size(), lines[kRight].size());
  std::vector<IndexPair> pairs;
  if (common == 0 || lines[kLeft].size() == lines[kRight].size() ||
      lines[kRight].size() > kMostTrials / lines[kLeft].size()) {
    for (uint32_t i = 0; i < common; ++i) pairs.emplace_back(i, i);
  } else {
    Both<std::vector<Sketch>> sketches;
    for (const Side side : kSides) {
      for (const uint32_t line : lines[side]) {
        Sketch& sketch = sketches[side].emplace_back();
        for (const Term& term : pages[side]->TermsOf(pages[side]->Line(line))) sketch.Add(term.key);
      }
    }
    pairs = AlignByScore(lines[kLeft].size(), lines[kRight].size(), [&](uint32_t i, uint32_t j) {
      const float likeness = sketches[kLeft][i].Likeness(sketches[kRight][j]);
      return likeness >= kLeastLikeness ? likeness : 0;
    });
  }
  pairs.emplace_back(lines[kLeft].size(), lines[kRight].size());
  IndexPair next{0, 0};
  for (const auto& [i, j] : pairs) {
    for (; next.first < i; ++next.first)
      rows.push_back({{lines[kLeft][next.first], kNoIndex}, true});
    for (; next.second < j; ++next.second)
      rows.push_back({{kNoIndex, lines[kRight][next.second]}, true});
    if (i < lines[kLeft].size()) rows.push_back({{lines[kLeft][i], lines[kRight][j]}, true});
    next = {i + 1, j + 1};
  }
}

}  // namespace

void AlignLines(Both<const Page*> pages, Both<Lines> lines, std::vector<Row>& rows) {
  Both<std::vector<uint64_t>> keys;
  Terms terms;
  for (const Side side : kSides) {
    for (size_t i = 0; i < lines[side].size() && !lines[Other(side)].empty(); ++i) {
      terms.clear();
      pages[side]->AppendTerms(pages[side]->Line(lines[side][i]), terms);
      uint64_t& key = keys[side].emplace_back();
      for (const Term& term : terms) key = Blend(key, term.key);
    }
  }
  std::vector<IndexPair> equal = AlignEqualKeys(keys[kLeft], keys[kRight]);
  equal.emplace_back(lines[kLeft].size(), lines[kRight].size());
  IndexPair next{0, 0};
  for (const auto& [i, j] : equal) {
    PairUnequalLines(pages,
                     {lines[kLeft].subspan(next.first, i - next.first),
                      lines[kRight].subspan(next.second, j - next.second)},
                     rows);
    if (i < lines[kLeft].size()) rows.push_back({{lines[kLeft][i], lines[kRight][j]}, false});
    next = {i + 1, j + 1};
  }
}

Both<Ranges> DifferingRanges(Both<const Page*> pages, const Row& row) {
  Both<Ranges> ranges;
  for (const Side side : kSides) {
    if (row.lines[Other(side)] != kNoIndex) continue;
    ranges[side].push_back(pages[side]->Line(row.lines[side]));
    return ranges;
  }
  if (!row.differs) return ranges;
  Both<Terms> terms;
  Both<std::vector<uint64_t>> keys;
  for (const Side side : kSides) {
    terms[side] = pages[side]->TermsOf(pages[side]->Line(row.lines[side]));
    for (const Term& term : terms[side]) keys[side].push_back(term.key);
  }
  std::vector<IndexPair> equal = AlignEqualKeys(keys[kLeft], keys[kRight]);
  equal.emplace_back(keys[kLeft].size(), keys[kRight].size());
  for (const Side side : kSides) {
    uint32_t next = 0;
    for (const auto& [i, j] : equal) {
      const uint32_t end = side == kLeft ? i : j;
      if (next < end)
        ranges[side].push_back({terms[side][next].range.begin, terms[side][end - 1].range.end});
      next = end + 1;
    }
  }
  return ranges;
}

Ranges Within(std::span<const TextRange> ranges, TextRange bounds) {
  Ranges parts;
  auto range = std::ranges::upper_bound(ranges, bounds.begin, {}, &TextRange::end);
  for (; range != ranges.end() && range->begin < bounds.end; ++range)
    parts.push_back({std::max(range->begin, bounds.begin), std::min(range->end, bounds.end)});
  return parts;
}

}  // namespace irlens
