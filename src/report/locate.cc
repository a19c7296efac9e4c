#include "report/locate.h"

#include <algorithm>
#include <set>

#include "diff/alignment.h"

namespace irlens {
namespace {

// A longer span is narrowed to the tokens that differ.
constexpr uint32_t kWidestExactMark = 24;
// What listing a line costs, in the unit of Page::CanAfford.
constexpr size_t kBytesPerLine = 32;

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

// Of the `"key": ` that `text` ends with, or 0.
size_t KeyLengthAtEnd(std::string_view text) {
  constexpr std::string_view kEnding = "\": ";
  if (!text.ends_with(kEnding) || text.size() == kEnding.size()) return 0;
  const size_t quote = text.rfind('"', text.size() - kEnding.size() - 1);
  return quote == std::string_view::npos ? 0 : text.size() - quote;
}

bool OpensBlock(const Page& page, uint32_t statement) {
  const auto [begin, end] = page.RangeOf(statement);
  return page.LineOf(begin) != page.LineOf(end);
}

// The line after those that start a function or a block.
uint32_t LineAfterHeader(const Page& page, uint32_t statement) {
  const uint32_t first = page.LineOf(page.span(statement).begin);
  return first + (page.text()[page.span(statement).begin] == '@' ? 2 : 1);
}

bool CanAffordTokens(Page& page, uint32_t statement) {
  const Ranges& lines = page.OwnLines(statement);
  if (!page.CanAfford(kBytesPerLine * lines.size())) return false;
  size_t bytes = 0;
  for (const auto [begin, end] : lines) bytes += end - begin;
  return page.CanAfford(bytes);
}

// Gathers the marks of one change that lies within statements on both sides.
class ContrastLocator {
 public:
  explicit ContrastLocator(Both<Page*> pages) : pages_(pages) {}

  void Add(const Query::Contrast& contrast) {
    const Both<Page::Found> found{pages_[0]->Find(contrast.targets[0]),
                                  pages_[1]->Find(contrast.targets[1])};
    if (!first_) first_ = found;
    is_exact_ = is_exact_ && found[0].is_sure && found[1].is_sure;
    if (MarkLoneEntry(contrast, found)) return;
    if (contrast.of_statements) {
      const Both<Page::Found> whole{pages_[0]->FindWhole(contrast.targets[0]),
                                    pages_[1]->FindWhole(contrast.targets[1])};
      if (MarkIfShown(whole, false)) return;
    }
    if (MarkIfShown(found, contrast.of_variables)) return;
    // Two unlike values can both read `shared_1` where they are used.
    Both<Page::Found> defined = found;
    for (const int side : {0, 1}) {
      const Page& page = *pages_[side];
      const uint32_t definition =
          page.document().SharedDefinitionOf(page.span(found[side].span).value);
      if (definition != kNoSpan) defined[side].span = definition;
    }
    if (defined[0].span != found[0].span || defined[1].span != found[1].span)
      MarkIfShown(defined, false);
  }

  Location Finish() {
    Location location;
    // A guess may be the wrong place, and so proves nothing.
    location.hidden = shown_.empty() && is_exact_;
    const Both<Page::Found> first = first_.value_or(Both<Page::Found>{});
    if (shown_.empty()) {
      shown_.push_back({pages_[0]->document().StatementOf(first[0].span),
                        pages_[1]->document().StatementOf(first[1].span)});
      for (const int side : {0, 1}) marks_[side] = {FirstLineOf(side, first[side].span)};
    }
    for (const int side : {0, 1}) location.sites[side] = SiteOn(side);
    const int named = shown_.front()[0] != kNoSpan ? 0 : 1;
    location.label = pages_[named]->document().LabelOf(shown_.front()[named]);
    return location;
  }

 private:
  // Marks an entry that the other side lacks, and not what else differs in its line.
  bool MarkLoneEntry(const Query::Contrast& contrast, const Both<Page::Found>& found) {
    const auto is_missing = [&](int side) {
      const Path& path = contrast.targets[side].path;
      return !path.empty() && path.back().kind == StepKind::kMapItemMissing;
    };
    const int side = is_missing(0) ? 1 : 0;
    if (!is_missing(1 - side) || !found[side].shown) return false;
    const Page& page = *pages_[side];
    TextRange entry = FirstLineOf(side, found[side].span);
    const uint32_t line_start = page.Line(page.LineOf(entry.begin)).begin;
    const std::string_view before = page.TextOf({line_start, entry.begin});
    const size_t key_length = KeyLengthAtEnd(before);
    if (key_length == 0) return false;
    entry.begin -= static_cast<uint32_t>(key_length);
    marks_[side].push_back(entry);
    Both<uint32_t> statements{pages_[0]->document().StatementOf(found[0].span),
                              pages_[1]->document().StatementOf(found[1].span)};
    // Where the other side has no line for such entries, only its function or block is found.
    const auto head_of = [&](int of) {
      const std::string_view line = pages_[of]->TextOf(FirstLineOf(of, statements[of]));
      return line.substr(0, line.find_first_of("( "));
    };
    if (OpensBlock(*pages_[1 - side], statements[1 - side]) && head_of(0) != head_of(1)) {
      gaps_[1 - side] = statements[1 - side];
      statements[1 - side] = kNoSpan;
    }
    shown_.push_back(statements);
    return true;
  }

  bool MarkIfShown(const Both<Page::Found>& found, bool of_variables) {
    const Both<uint32_t> statements{pages_[0]->document().StatementOf(found[0].span),
                                    pages_[1]->document().StatementOf(found[1].span)};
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
      if (!of_variables) keys[side] = KeysOf(pages_[side]->Tokens({&ranges[side], 1}));
    }
    if (!of_variables && keys[0] == keys[1]) return false;
    for (const int side : {0, 1}) marks_[side].push_back(ranges[side]);
    return true;
  }

  bool MarkTokens(const Both<Page::Found>& found, const Both<uint32_t>& statements) {
    std::optional<Both<Ranges>> unmatched;
    // Many changes can lie in one huge statement.
    if (CanAffordTokens(*pages_[0], statements[0]) && CanAffordTokens(*pages_[1], statements[1])) {
      Both<std::vector<Token>> tokens;
      for (const int side : {0, 1}) {
        tokens[side] = pages_[side]->Tokens(pages_[side]->OwnLines(statements[side]));
      }
      if (std::ranges::equal(tokens[0], tokens[1], {}, &Token::key, &Token::key)) return false;
      unmatched = UnmatchedTokens(tokens);
    }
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
    Page& page = *pages_[side];
    std::vector<Mark> marks = page.Marks(marks_[side]);
    std::set<uint32_t> lines;
    for (const Both<uint32_t>& statements : shown_) {
      if (statements[side] == kNoSpan) continue;
      const Ranges& own = page.OwnLines(statements[side]);
      if (page.CanAfford(kBytesPerLine * own.size())) {
        for (const TextRange line : own) lines.insert(page.LineOf(line.begin));
      } else {
        for (const Mark& mark : marks) lines.insert(mark.line);
      }
    }
    if (lines.empty() && gaps_[side]) return {{}, LineAfterHeader(page, *gaps_[side]), {}};
    return {{lines.begin(), lines.end()}, lines.empty() ? 0 : *lines.begin(), std::move(marks)};
  }

  Both<Page*> pages_;
  std::optional<Both<Page::Found>> first_;
  bool is_exact_ = true;
  std::set<Both<uint32_t>> compared_;
  std::vector<Both<uint32_t>> shown_;
  Both<Ranges> marks_;
  // The statement in which a side lacks the line that the other has.
  Both<std::optional<uint32_t>> gaps_;
};

uint32_t IndentOf(const Page& page, uint32_t span) {
  const uint32_t begin = page.span(page.document().StatementOf(span)).begin;
  return begin - page.Line(page.LineOf(begin)).begin;
}

// A neighbour that is indented less than the missing statement owns its block.
Site GapBeside(Page& page, const Target& neighbour, uint32_t indent) {
  const auto [span, shown, is_sure] = page.FindWhole(neighbour);
  const auto [begin, end] = page.RangeOf(page.document().StatementOf(span));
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
    const auto [span, shown, is_sure] = page.FindWhole(*target);
    const uint32_t statement = page.document().StatementOf(span);
    const auto [begin, end] = page.RangeOf(span);
    site.line = page.LineOf(begin);
    uint32_t last = page.LineOf(end);
    if (!page.CanAfford(kBytesPerLine * (last - site.line))) last = site.line;
    for (uint32_t line = site.line; shown && line <= last; ++line) site.lines.push_back(line);
    const bool is_part_of_line = begin != page.span(statement).begin && site.lines.size() == 1;
    if (is_part_of_line) site.marks = page.Marks({{begin, end}});
    location.hidden = location.hidden && !shown && is_sure;
    location.label = page.document().LabelOf(statement);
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
