#include "report/hunks.h"

#include <algorithm>
#include <map>
#include <utility>

#include "diff/match/sketch.h"
#include "graph/node_table.h"
#include "graph/text.h"
#include "report/claims.h"

namespace irlens {
namespace {

// A replacement is read at a glance only if it is short, and if a line has few of them.
constexpr uint32_t kLongestReplacement = 400;
constexpr size_t kMostReplacements = 6;
// A label may name every loop of a nest, and each change in the nest repeats it.
constexpr size_t kLongestLabel = 200;

bool SameKeys(const Terms& a, const Terms& b) {
  return std::ranges::equal(a, b, {}, &Term::key, &Term::key);
}

template <typename T>
void SortUnique(std::vector<T>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

void AddTerms(const Page& page, std::span<const uint32_t> lines, Terms& terms) {
  for (const uint32_t line : lines) {
    if (line != lines[0]) {
      const uint64_t indent = Blend(page.IndentOf(line) - page.IndentOf(lines[0]), 0);
      terms.push_back(
          {Term::Kind::kFixed, {page.Line(line).begin, page.Line(line).begin}, indent, indent});
    }
    page.AppendTerms(page.Line(line), terms);
  }
}

// "7" or "7-12", as the file numbers its lines.
std::string Numbers(const Page& page, LineRange lines) {
  const uint32_t first = page.document().first_line();
  return lines.first == lines.last ? Concat(first + lines.first)
                                   : Concat(first + lines.first, '-', first + lines.last);
}

std::string LabelAt(const Page& page, uint32_t offset) {
  const Document& document = page.document();
  const auto spans = document.spans();
  const auto next = std::ranges::upper_bound(spans, offset, {}, &Span::begin);
  const auto span = static_cast<SpanIndex>(std::max<ptrdiff_t>(next - spans.begin() - 1, 0));
  const std::string_view label = document.LabelOf(document.StatementOf(span));
  if (label.size() <= kLongestLabel) return std::string(label);
  size_t end = kLongestLabel;
  while (end > 0 && IsUtf8Continuation(label[end])) --end;
  return Concat(label.substr(0, end), "…");
}

// The first alias among the parts of a line that differ. Its line does not say what it stands for.
std::string_view AliasIn(const Page& page, const Ranges& differing) {
  const std::span<const Gloss> glosses = page.document().glosses();
  for (const TextRange range : differing) {
    auto gloss = std::ranges::upper_bound(glosses, range.begin, {},
                                          [](const Gloss& each) { return each.range.end; });
    for (; gloss != glosses.end() && gloss->range.begin < range.end; ++gloss) {
      if (gloss->key != 0) return page.TextOf(gloss->range);
    }
  }
  return {};
}

class HunkFinder {
 public:
  HunkFinder(const DiffResult& result, Spread& spread, std::span<const Row> rows, uint32_t function)
      : result_(result), function_(function), pair_(result.functions[function]), spread_(spread) {
    Both<uint32_t> next{0, 0};
    for (const Row& row : rows) {
      for (const Side side : kSides) {
        if (row.lines[side] != kNoIndex) gaps_[side].push_back(next[Other(side)]);
      }
      for (const Side side : kSides)
        next[side] += static_cast<uint32_t>(row.lines[side] != kNoIndex);
    }
  }

  HunksOfPair Run(std::span<const uint32_t> changes, bool with_consequences) {
    std::vector<Claim> claims;
    for (const uint32_t index : changes) {
      const Change& change = result_.changes[index];
      if (pair_.is_lone() || change.kind == Change::Kind::kRenamed) {
        AddWholeFunction(index);
        continue;
      }
      claims.push_back({&change, index, false});
      for (size_t i = 0; with_consequences && i < change.consequences.size(); ++i)
        claims.push_back({&change.consequences[i], index, true});
    }
    if (!claims.empty()) AddHunks(RowClaims(result_, pair_, spread_, std::move(claims)));
    HunksOfPair found{std::move(hunks_), {}};
    for (const uint32_t index : changes) found.locations.push_back(std::move(locations_[index]));
    return found;
  }

 private:
  [[nodiscard]] const Page& PageOn(Side side) const { return *spread_.page(side); }

  Hunk& AddHunk(uint32_t cause) {
    Hunk& hunk = hunks_.emplace_back();
    hunk.function = function_;
    hunk.cause = cause;
    return hunk;
  }

  void AddWholeFunction(uint32_t index) {
    Hunk& hunk = AddHunk(index);
    hunk.changes = {index};
    Location& location = locations_[index];
    for (const Side side : kSides) {
      if (spread_.page(side) == nullptr) continue;
      Site& site = location.sites[side].emplace();
      for (uint32_t line = 0; line < PageOn(side).line_count(); ++line) {
        site.lines.push_back(line);
        if (pair_.is_lone() && !PageOn(side).IsBlank(line)) hunk.lines[side].push_back(line);
      }
      if (pair_.is_lone()) hunk.side = side;
    }
    if (!pair_.is_lone()) hunk.whereabouts = "to " + Printable(pair_.names[kRight]);
    if (hunk.side == kLeft) return;
    // Nothing else can see the names in a new function, and its own is given with its place.
    Terms& terms = hunk.instance.terms[kRight];
    AddTerms(PageOn(kRight), hunk.lines[kRight], terms);
    NodeSet defined;
    std::vector<uint32_t> locals;
    for (const Page::Name& name : PageOn(kRight).names()) {
      if (name.is_definition && name.variable.is_node()) defined.Insert(name.variable);
      if (name.variable.is_node() && defined.Contains(name.variable))
        locals.push_back(name.range.begin);
    }
    const std::string& own_name = pair_.subjects[kRight]->symbol->name;
    bool is_named = false;
    for (Term& term : terms) {
      const std::string_view text = PageOn(kRight).TextOf(term.range);
      const bool is_own_name = !is_named && (text == own_name || text == '@' + own_name);
      is_named = is_named || is_own_name;
      if (is_own_name) term.key = 0;
      if (is_own_name || (term.kind == Term::Kind::kVariable &&
                          std::ranges::binary_search(locals, term.range.begin)))
        term.kind = Term::Kind::kLocal;
    }
  }

  void AddHunks(RowClaims claims) {
    std::map<uint32_t, std::vector<const Claim*>> groups;
    for (uint32_t i = 0; i < claims.claims().size(); ++i)
      groups[claims.GroupOf(i)].push_back(&claims.claims()[i]);
    const size_t first = hunks_.size();
    for (const auto& [group, members] : groups) AddHunk(claims, members);
    // A consequence is read where it stands, and not with its cause.
    const auto position = [&](const Hunk& hunk) {
      if (hunk.extent.empty()) return std::pair(0U, kLeft);
      const uint32_t line = hunk.extent.first;
      return std::pair(hunk.side == kLeft ? (2 * line) + 1 : 2 * gaps_[kRight][line], hunk.side);
    };
    std::ranges::stable_sort(std::span(hunks_).subspan(first), {}, position);
  }

  void AddHunk(RowClaims& claims, std::span<const Claim* const> members) {
    Hunk& hunk = AddHunk(members[0]->change);
    std::vector<uint32_t> rows;
    for (const Claim* claim : members) {
      rows.insert(rows.end(), claim->rows.begin(), claim->rows.end());
      if (!claim->is_consequence) hunk.changes.push_back(claim->change);
    }
    if (!hunk.changes.empty()) hunk.cause = hunk.changes[0];
    SortUnique(rows);
    for (const uint32_t row : rows) {
      const Both<uint32_t> lines = spread_.rows()[row].lines;
      for (const Side side : kSides) {
        if (lines[side] == kNoIndex) continue;
        hunk.lines[side].push_back(lines[side]);
        if (lines[Other(side)] == kNoIndex) continue;
        for (const TextRange range : claims.RangesOf(row)[side])
          hunk.marks[side].push_back(PageOn(side).MarkOf(range));
      }
    }
    hunk.is_moved = rows.size() == 1 && !spread_.rows()[rows[0]].differs;
    if (hunk.is_moved) hunk.lines[kRight].clear();
    for (const Side side : kSides) {
      std::ranges::sort(hunk.lines[side]);
      std::ranges::stable_sort(hunk.marks[side], {}, &Mark::line);
      AddTerms(PageOn(side), hunk.lines[side], hunk.instance.terms[side]);
    }
    SetExtent(*members[0], hunk);
    AddReplacements(members, hunk);
    for (const Claim* claim : members) {
      AddNotes(*claim, hunk);
      if (claim->is_consequence) continue;
      AddWhereabouts(result_.changes[claim->change], hunk);
      locations_[claim->change] = Locate(*claim, hunk, members.size() == 1);
    }
    SortUnique(hunk.notes);
  }

  void SetExtent(const Claim& claim, Hunk& hunk) const {
    const Both<StatementId> ids = claim.edit->statement;
    const bool is_new =
        hunk.lines[kRight].empty() ? ids[kLeft] == kNoIndex : hunk.lines[kLeft].empty();
    const Side side = hunk.side = is_new ? kRight : kLeft;
    const std::vector<uint32_t>& lines = hunk.lines[side];
    if (!lines.empty()) {
      hunk.extent = {lines.front(), lines.back()};
      return;
    }
    // It has no lines to show, so it is named by where its first difference or its statement is.
    uint32_t line = 0;
    if (!claim.sightings.empty() && claim.sightings[0].ranges[side].end > 0) {
      line = PageOn(side).LineOf(claim.sightings[0].ranges[side].begin);
    } else {
      const StatementTree& tree = pair_.matching.trees[side];
      const StatementId id =
          ids[side] + 1 < tree[ids[side]].end && spread_.ExtentOf(side, ids[side]).empty()
              ? ids[side] + 1
              : ids[side];
      if (!spread_.ExtentOf(side, id).empty()) line = spread_.ExtentOf(side, id).first;
    }
    hunk.extent = {line, line};
  }

  // The two values of a difference, if each is a short part of one line.
  [[nodiscard]] std::optional<Both<Terms>> ReplacementOf(const Sighting& sighting) const {
    Both<Terms> terms;
    for (const Side side : kSides) {
      const TextRange range = sighting.ranges[side];
      const LineRange lines = PageOn(side).LinesOf(range);
      if (range.end == range.begin || range.end - range.begin > kLongestReplacement ||
          lines.first != lines.last)
        return std::nullopt;
      terms[side] = PageOn(side).TermsOf(range);
    }
    return terms;
  }

  void AddReplacements(std::span<const Claim* const> members, Hunk& hunk) const {
    std::vector<Both<Terms>> found;
    for (const Claim* claim : members) {
      if (claim->sightings.empty()) return;
      for (const Sighting& sighting : claim->sightings) {
        // What is not written is found at the whole expression or statement around it.
        const bool is_written = sighting.is_shown[kLeft] || sighting.is_shown[kRight];
        if (!sighting.is_visible || (!is_written && claim->sightings.size() > 1)) continue;
        // `#map` → `#map` would say nothing.
        if (!AliasIn(PageOn(kLeft), sighting.differing[kLeft]).empty() &&
            PageOn(kLeft).TextOf(sighting.ranges[kLeft]) ==
                PageOn(kRight).TextOf(sighting.ranges[kRight]))
          return;
        std::optional<Both<Terms>> terms = ReplacementOf(sighting);
        if (!terms) return;
        const auto& [from, to] = *terms;
        const auto is_same = [&](const Both<Terms>& known) {
          return SameKeys(known[kLeft], from) && SameKeys(known[kRight], to);
        };
        if (from.empty() || to.empty() || SameKeys(from, to) || std::ranges::any_of(found, is_same))
          continue;
        if (found.size() == kMostReplacements) return;
        found.push_back(*std::move(terms));
      }
    }
    hunk.instance.replacements = std::move(found);
  }

  void AddNotes(const Claim& claim, Hunk& hunk) const {
    const size_t before = hunk.notes.size();
    for (size_t i = 0; i < claim.sightings.size(); ++i) {
      const Difference& difference = claim.edit->differences[i];
      const Sighting& sighting = claim.sightings[i];
      const bool are_namesakes = difference.kind == Difference::Kind::kVariables &&
                                 PageOn(kLeft).TextOf(sighting.ranges[kLeft]) ==
                                     PageOn(kRight).TextOf(sighting.ranges[kRight]);
      if (difference.kind == Difference::Kind::kRepeat || difference.reason.empty()) continue;
      std::string_view alias = AliasIn(PageOn(kLeft), sighting.differing[kLeft]);
      if (alias.empty()) alias = AliasIn(PageOn(kRight), sighting.differing[kRight]);
      if (!alias.empty()) {
        hunk.notes.push_back(Concat("in ", alias, ", ", difference.reason));
      } else if (!sighting.is_visible || are_namesakes) {
        hunk.notes.push_back(difference.reason);
      }
    }
    if (!claim.is_consequence && claim.rows.empty() && hunk.notes.size() == before)
      hunk.notes.push_back(claim.edit->reason);
  }

  // Lines alone do not say which of several blocks that end together a statement is the last of.
  [[nodiscard]] std::string Nesting(StatementId id) const {
    const Page& page = PageOn(kRight);
    const LineRange lines = spread_.ExtentOf(kRight, id);
    const LineRange outer = spread_.ExtentOf(kRight, pair_.matching.trees[kRight][id].parent);
    if (lines.empty() || lines.first == 0 || outer.empty() || outer.first == lines.first) return "";
    const uint32_t after = lines.last + 1 < page.line_count() ? page.IndentOf(lines.last + 1) : 0;
    const uint32_t least = std::max(after, page.IndentOf(0) + 1);
    const uint32_t before = page.IndentOf(lines.first - 1);
    const bool is_open = before > least && lines.first - 1 != outer.first &&
                         (before > page.IndentOf(lines.first) || outer.first > 0);
    return is_open ? "under " + Numbers(page, {outer.first, outer.first}) : "";
  }

  void AddWhereabouts(const Change& change, Hunk& hunk) const {
    std::string text;
    const Side side = change.statement[kRight] == kNoIndex ? kLeft : kRight;
    const StatementId id = change.statement[side];
    const Statement& statement = pair_.matching.trees[side][id];
    const LineRange lines = spread_.ExtentOf(side, id);
    if (lines.empty()) return;
    if (statement.is_wrapper && lines.last > lines.first) {
      text = "around " + Numbers(PageOn(side), {lines.first + 1, lines.last});
    } else if (change.kind == Change::Kind::kMoved && statement.placement == Placement::kMoved) {
      const LineRange from = spread_.ExtentOf(kLeft, change.statement[kLeft]);
      const std::string nesting = Nesting(id);
      text =
          Concat("moved to ", Numbers(PageOn(kRight), lines), nesting.empty() ? "" : ", ", nesting);
      if (!from.empty() && hunk.side == kLeft) hunk.extent = from;
    } else if (statement.is_lone() && side == kRight) {
      text = Nesting(id);
    }
    // A line with counterparts on both sides shows its own nesting.
    const bool is_plain =
        !hunk.lines[kLeft].empty() && !hunk.lines[kRight].empty() && statement.is_lone();
    if (text.empty() || is_plain || hunk.whereabouts.ends_with(text)) return;
    hunk.whereabouts += Concat(hunk.whereabouts.empty() ? "" : "; ", text);
  }

  [[nodiscard]] std::vector<Mark> MarksOf(const Claim& claim, Side side) const {
    const Page& page = PageOn(side);
    std::vector<Mark> marks;
    for (const Sighting& sighting : claim.sightings) {
      const bool is_alone = sighting.ranges[Other(side)].end == 0;
      const LineRange lines = page.LinesOf(sighting.ranges[side]);
      if (sighting.is_visible && is_alone && sighting.is_shown[side] && lines.first == lines.last) {
        marks.push_back(page.MarkOf(sighting.ranges[side]));
        continue;
      }
      for (const TextRange range : sighting.differing[side]) marks.push_back(page.MarkOf(range));
    }
    const auto position = [](const Mark& mark) {
      return std::tuple(mark.line, mark.start, ~mark.end);
    };
    std::ranges::sort(marks, {}, position);
    const auto overlaps = [](const Mark& a, const Mark& b) {
      return a.line == b.line && b.start < a.end;
    };
    marks.erase(std::unique(marks.begin(), marks.end(), overlaps), marks.end());
    return marks;
  }

  [[nodiscard]] std::vector<uint32_t> LinesOf(const Claim& claim, Side side) const {
    std::vector<uint32_t> lines;
    const StatementId id = claim.edit->statement[side];
    if (id == kNoIndex) return lines;
    for (const uint32_t row : claim.rows) lines.push_back(spread_.rows()[row].lines[side]);
    const Statement& statement = pair_.matching.trees[side][id];
    const LineRange extent = spread_.ExtentOf(side, id);
    if (statement.placement == Placement::kMoved && !extent.empty()) {
      for (uint32_t line = extent.first; line <= extent.last; ++line) lines.push_back(line);
    }
    if (claim.rows.empty() && !claim.sightings.empty()) {
      const TextRange range = claim.sightings[0].ranges[side];
      if (range.end > 0) lines.push_back(PageOn(side).LineOf(range.begin));
    }
    std::erase(lines, kNoIndex);
    SortUnique(lines);
    return lines;
  }

  [[nodiscard]] Location Locate(const Claim& claim, const Hunk& hunk, bool is_alone) const {
    Location location;
    for (const Side side : kSides) {
      Site& site = location.sites[side].emplace();
      site.lines = LinesOf(claim, side);
      site.marks = MarksOf(claim, side);
      if (site.marks.empty() && is_alone &&
          result_.changes[claim.change].kind == Change::Kind::kChanged)
        site.marks = hunk.marks[side];
    }
    for (const Side side : kSides) {
      Site& site = *location.sites[side];
      const std::vector<uint32_t>& other = location.sites[Other(side)]->lines;
      site.line = !site.lines.empty() ? site.lines[0]
                  : !other.empty()    ? gaps_[Other(side)][other[0]]
                  : side == hunk.side ? hunk.extent.first
                                      : gaps_[hunk.side][hunk.extent.first];
    }
    const Side named =
        location.sites[kLeft]->lines.empty() && !location.sites[kRight]->lines.empty() ? kRight
                                                                                       : kLeft;
    if (location.sites[named]->line < PageOn(named).line_count())
      location.label =
          LabelAt(PageOn(named), PageOn(named).Line(location.sites[named]->line).begin);
    const bool is_sure = std::ranges::all_of(claim.sightings, &Sighting::is_sure);
    location.hidden = (claim.rows.empty() && is_sure) || are_texts_equal_;
    return location;
  }

  const DiffResult& result_;
  uint32_t function_;
  const FunctionPair& pair_;
  Spread& spread_;
  bool are_texts_equal_ = !pair_.is_lone() && PageOn(kLeft).text() == PageOn(kRight).text();
  // For each line of a side, the line of the other that it stands beside or before.
  Both<std::vector<uint32_t>> gaps_;
  std::vector<Hunk> hunks_;
  std::map<uint32_t, Location> locations_;
};

}  // namespace

HunksOfPair FindHunks(const DiffResult& result, Spread& spread, std::span<const Row> rows,
                      std::span<const uint32_t> changes, bool with_consequences) {
  return HunkFinder(result, spread, rows, result.changes[changes[0]].function)
      .Run(changes, with_consequences);
}

}  // namespace irlens
