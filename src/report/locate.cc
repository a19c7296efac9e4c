#include "report/locate.h"

#include <algorithm>
#include <set>

#include "diff/alignment.h"
#include "report/label.h"

namespace irlens {
namespace {

// A longer span is narrowed to the tokens that differ.
constexpr uint32_t kWidestExactMark = 24;

using Ranges = std::vector<TextRange>;

std::vector<uint64_t> KeysOf(const std::vector<Token>& tokens) {
  std::vector<uint64_t> keys(tokens.size());
  std::ranges::transform(tokens, keys.begin(), &Token::key);
  return keys;
}

// The tokens of each side that the other lacks. Nothing if the two have little in common, as when
// one side has no line for the value at all.
std::optional<Both<Ranges>> UnmatchedTokens(const Both<std::vector<Token>>& tokens) {
  const std::vector<IndexPair> matches = AlignEqualKeys(KeysOf(tokens[0]), KeysOf(tokens[1]));
  const bool start_alike = matches.size() > 1 && matches[1] == IndexPair{1, 1};
  if (!start_alike && 2 * matches.size() < std::min(tokens[0].size(), tokens[1].size())) return {};
  Both<Ranges> unmatched;
  for (const int side : {0, 1}) {
    auto match = matches.begin();
    for (uint32_t i = 0; i < tokens[side].size(); ++i) {
      if (match != matches.end() && (side == 0 ? match->first : match->second) == i) {
        ++match;
      } else {
        unmatched[side].push_back(tokens[side][i].range);
      }
    }
  }
  return unmatched;
}

// Gathers the marks of one change that lies within statements on both sides.
class ContrastLocator {
 public:
  explicit ContrastLocator(Both<Page*> pages) : pages_(pages) {}

  void Add(const Query::Contrast& contrast) {
    const Both<Page::Found> found{pages_[0]->Find(contrast.targets[0]),
                                  pages_[1]->Find(contrast.targets[1])};
    if (!first_) first_ = found;
    is_exact_ =
        is_exact_ && contrast.targets[0].lineage.empty() && contrast.targets[1].lineage.empty();
    if (MarkIfShown(found, contrast.of_variables)) return;
    // Two unlike values can both read `shared_1` where they are used.
    Both<Page::Found> defined = found;
    for (const int side : {0, 1}) {
      const Page& page = *pages_[side];
      const uint32_t definition = page.map().SharedDefinitionOf(page.span(found[side].span).value);
      if (definition != kNoSpan) defined[side].span = definition;
    }
    if (defined[0].span != found[0].span || defined[1].span != found[1].span)
      MarkIfShown(defined, false);
  }

  Location Finish() {
    Location location;
    // A place that was found without its path may be the wrong one, and so proves nothing.
    location.hidden = shown_.empty() && is_exact_;
    const Both<Page::Found> first = first_.value_or(Both<Page::Found>{});
    if (shown_.empty()) {
      shown_.push_back({pages_[0]->map().StatementOf(first[0].span),
                        pages_[1]->map().StatementOf(first[1].span)});
      for (const int side : {0, 1}) marks_[side] = {FirstLineOf(side, first[side].span)};
    }
    for (const int side : {0, 1}) location.sites[side] = SiteOn(side);
    location.label = LabelOf(*pages_[0], shown_.front()[0]);
    return location;
  }

 private:
  bool MarkIfShown(const Both<Page::Found>& found, bool of_variables) {
    const Both<uint32_t> statements{pages_[0]->map().StatementOf(found[0].span),
                                    pages_[1]->map().StatementOf(found[1].span)};
    const bool is_shown = MarkValues(found, of_variables) ||
                          (compared_.insert(statements).second && MarkTokens(found, statements));
    if (is_shown) shown_.push_back(statements);
    return is_shown;
  }

  [[nodiscard]] TextRange FirstLineOf(int side, uint32_t span) const {
    const Page& page = *pages_[side];
    const auto [begin, end] = page.RangeOf(span);
    return {begin, std::min(end, page.Line(page.LineOf(begin)).end)};
  }

  // Marks the two values themselves, if they are short and read differently.
  bool MarkValues(const Both<Page::Found>& found, bool of_variables) {
    Both<TextRange> ranges;
    Both<std::vector<uint64_t>> keys;
    for (const int side : {0, 1}) {
      ranges[side] = pages_[side]->RangeOf(found[side].span);
      const bool is_wide = ranges[side].end - ranges[side].begin > kWidestExactMark;
      if (!found[side].shown || (is_wide && !of_variables)) return false;
      ranges[side] = FirstLineOf(side, found[side].span);
      keys[side] = KeysOf(pages_[side]->Tokens({&ranges[side], 1}));
    }
    if (!of_variables && keys[0] == keys[1]) return false;
    for (const int side : {0, 1}) marks_[side].push_back(ranges[side]);
    return true;
  }

  bool MarkTokens(const Both<Page::Found>& found, const Both<uint32_t>& statements) {
    Both<std::vector<Token>> tokens;
    for (const int side : {0, 1}) {
      tokens[side] = pages_[side]->Tokens(pages_[side]->map().OwnLines(statements[side]));
    }
    if (std::ranges::equal(tokens[0], tokens[1], {}, &Token::key, &Token::key)) return false;
    const std::optional<Both<Ranges>> unmatched = UnmatchedTokens(tokens);
    for (const int side : {0, 1}) {
      if (unmatched) {
        marks_[side].insert(marks_[side].end(), (*unmatched)[side].begin(),
                            (*unmatched)[side].end());
      } else if (found[side].shown || !found[1 - side].shown) {
        marks_[side].push_back(FirstLineOf(side, found[side].span));
      }
    }
    return true;
  }

  [[nodiscard]] Site SiteOn(int side) const {
    const Page& page = *pages_[side];
    std::set<uint32_t> lines;
    for (const Both<uint32_t>& statements : shown_) {
      for (const TextRange line : page.map().OwnLines(statements[side])) {
        lines.insert(page.LineOf(line.begin));
      }
    }
    return {
        {lines.begin(), lines.end()}, lines.empty() ? 0 : *lines.begin(), page.Marks(marks_[side])};
  }

  Both<Page*> pages_;
  std::optional<Both<Page::Found>> first_;
  bool is_exact_ = true;
  std::set<Both<uint32_t>> compared_;
  std::vector<Both<uint32_t>> shown_;
  Both<Ranges> marks_;
};

uint32_t IndentOf(const Page& page, uint32_t span) {
  const uint32_t begin = page.span(page.map().StatementOf(span)).begin;
  return begin - page.Line(page.LineOf(begin)).begin;
}

// A neighbour that is indented less than the missing statement owns its block.
Site GapBeside(Page& page, const Target& neighbour, uint32_t indent) {
  const auto [span, shown] = page.Find(neighbour);
  const auto [begin, end] = page.RangeOf(page.map().StatementOf(span));
  const bool is_owner = !shown || IndentOf(page, span) < indent;
  return {{}, page.LineOf(is_owner ? begin : end) + 1, {}};
}

Location LocateWhole(Both<Page*> pages, const Query& query) {
  Location location;
  location.hidden = true;
  for (const int side : {1, 0}) {
    if (pages[side] == nullptr) continue;
    Page& page = *pages[side];
    const std::optional<Target>& target = query.whole[side];
    if (!target) {
      if (!location.sites[side]) location.sites[side].emplace();
      continue;
    }
    Site& site = location.sites[side].emplace();
    const auto [span, shown] = page.Find(*target);
    const uint32_t statement = page.map().StatementOf(span);
    const auto [begin, end] = page.RangeOf(span);
    site.line = page.LineOf(begin);
    for (uint32_t line = site.line; shown && line <= page.LineOf(end); ++line) {
      site.lines.push_back(line);
    }
    const bool is_part_of_line = begin != page.span(statement).begin && site.lines.size() == 1;
    if (is_part_of_line) site.marks = page.Marks({{begin, end}});
    location.hidden = location.hidden && !shown;
    location.label = LabelOf(page, statement);
    if (query.neighbour && pages[1 - side] != nullptr) {
      location.sites[1 - side] =
          GapBeside(*pages[1 - side], *query.neighbour, IndentOf(page, span));
    }
  }
  return location;
}

}  // namespace

Location Locate(Both<Page*> pages, const Query& query) {
  if (query.contrasts.empty() || pages[0] == nullptr || pages[1] == nullptr) {
    return LocateWhole(pages, query);
  }
  ContrastLocator locator(pages);
  for (const Query::Contrast& contrast : query.contrasts) locator.Add(contrast);
  return locator.Finish();
}

}  // namespace irlens
