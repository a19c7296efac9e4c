#include "report/spread.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "diff/match/alignment.h"
#include "diff/match/sketch.h"
#include "graph/node_table.h"

namespace irlens {
namespace {

// Partners get one key, and a variable that a statement defines on one side only gets its own.
NodeMap<uint64_t> KeysOfVariables(const Matching& matching, Side side) {
  NodeMap<uint64_t> keys;
  for (const Variable& variable : matching.trees[side].variables) {
    if (variable.definer != kNoIndex) keys.Set(variable.node, Blend(variable.node.bits(), side));
  }
  for (const auto& [lhs, rhs] : matching.variables)
    keys.Set(side == kLeft ? lhs : rhs, Blend(lhs.bits(), kLeft));
  return keys;
}

}  // namespace

Value WithoutMembers(Graph& graph, Value module) {
  const Type* type = graph.FindType(module);
  if (type == nullptr || !type->module) return module;
  std::vector<Value> fields(graph.FieldsOf(module).begin(), graph.FieldsOf(module).end());
  fields[type->module->members] = graph.AddContainer(Tag::kMap, {});
  return graph.AddObject(*type, fields);
}

Spread::Spread(Graph& graph, const Families& families, const DiffResult& result,
               const FunctionPair& pair, const ShowOptions& options)
    : graph_(graph),
      result_(result),
      pair_(pair),
      trees_(pair.matching.trees),
      is_explicit_(options.is_explicit) {
  for (const Side side : kSides) {
    if (!pair.subjects[side]) continue;
    Subject subject = *pair.subjects[side];
    if (pair.is_scope && !subject.symbol) subject.root = WithoutMembers(graph, subject.root);
    const NodeMap<uint64_t> keys = KeysOfVariables(pair.matching, side);
    const auto key_of = [&](Value variable) -> uint64_t {
      if (!variable.is_node()) return 0;
      if (const uint64_t* key = keys.Find(variable)) return *key;
      const Bindings& globals = result.globals;
      const auto lhs = globals.PartnerOfRhs(variable);
      if (side == kLeft) return globals.PartnerOfLhs(variable) ? Blend(variable.bits(), kLeft) : 0;
      return lhs ? Blend(lhs->bits(), kLeft) : 0;
    };
    pages_[side] = std::make_unique<Page>(families.Show(graph, subject, options), key_of);
  }
  if (pair.is_lone()) return;
  Groups groups(trees_[kLeft].size() + trees_[kRight].size());
  for (const Side side : kSides) {
    FindExtents(side);
    AssignLines(side, groups);
  }
  for (StatementId id = 0; id < trees_[kLeft].size(); ++id) {
    if (!trees_[kLeft][id].is_lone()) groups.Join(id, Member(kRight, trees_[kLeft][id].partner));
  }
  AlignGroups(groups);
}

uint32_t Spread::Member(Side side, StatementId id) const {
  return side == kLeft ? id : trees_[kLeft].size() + id;
}

Document::Occurrence Spread::Find(Side side, Place place) {
  const Document& document = pages_[side]->document();
  const PlaceTree& places = result_.places[side];
  const Place first = pair_.first_place[side];
  if (place < first) return document.Root();
  const auto index_of = [&](Place of) {
    return static_cast<size_t>(of) - static_cast<size_t>(first);
  };
  auto& known = occurrences_[side];
  if (index_of(place) >= known.size()) known.resize(index_of(place) + 1);
  std::vector<Place> way;
  for (; place >= first && !known[index_of(place)]; place = places[place].parent)
    way.push_back(place);
  Document::Occurrence at = place >= first ? *known[index_of(place)] : document.Root();
  for (; !way.empty(); way.pop_back())
    known[index_of(way.back())] = at = document.Descend(at, places[way.back()].step);
  return at;
}

void Spread::FindExtents(Side side) {
  const Page& page = *pages_[side];
  const Document& document = page.document();
  const StatementTree& tree = trees_[side];
  NodeMap<uint32_t> definitions;
  for (const Page::Name& name : std::views::reverse(page.names())) {
    if (name.is_definition && name.variable.is_node())
      definitions.Set(name.variable, name.range.begin);
  }
  std::vector<LineRange>& extents = extents_[side];
  extents.resize(tree.size());
  extents[0] = {0, page.line_count() - 1};
  for (StatementId id = 1; id < tree.size(); ++id) {
    const Document::Occurrence found = Find(side, tree[id].place);
    const std::span<const VariableId> defined = tree.DefinedBy(id);
    const uint32_t* definition =
        defined.empty() ? nullptr : definitions.Find(tree.variables[defined[0]].node);
    // An operation is a name where its user mentions it, and is written out before.
    const bool is_name =
        found.is_shown && document.span(document.SpanOf(found)).Has(span_flag::kUse);
    const SpanIndex shared = document.SharedDefinitionOf(found.value);
    if (found.is_shown && shared != kNoSpan) {
      extents[id] = page.LinesOf(page.RangeOf(shared));
    } else if (definition != nullptr && (!found.is_shown || is_name)) {
      extents[id] = page.LinesOf({*definition, *definition});
    } else if (found.is_shown) {
      extents[id] = page.LinesOf(page.RangeOf(found.span));
    }
  }
  for (StatementId id = tree.size(); id-- > 1;) {
    LineRange& outer = extents[tree[id].parent];
    if (!outer.empty() && !extents[id].empty()) outer.last = std::max(outer.last, extents[id].last);
  }
}

void Spread::AssignLines(Side side, Groups& groups) {
  const Page& page = *pages_[side];
  const std::vector<LineRange>& extents = extents_[side];
  StatementList starting;
  for (StatementId id = 1; id < extents.size(); ++id) {
    if (!extents[id].empty()) starting.push_back(id);
  }
  std::ranges::stable_sort(starting, {}, [&](StatementId id) { return extents[id].first; });
  StatementList open{0};
  auto next = starting.begin();
  for (uint32_t line = 0; line < page.line_count(); ++line) {
    for (; next != starting.end() && extents[*next].first == line; ++next) {
      if (extents[open.back()].first == line)
        groups.Join(Member(side, open.back()), Member(side, *next));
      open.push_back(*next);
    }
    while (extents[open.back()].last < line) open.pop_back();
    owners_[side].push_back(open.back());
    if (!page.IsBlank(line)) lines_by_owner_[side].push_back(line);
  }
  std::ranges::stable_sort(lines_by_owner_[side], {},
                           [&](uint32_t line) { return owners_[side][line]; });
}

void Spread::AlignGroups(Groups& groups) {
  Both<std::vector<uint32_t>> lines;
  Both<std::vector<uint32_t>> group_of_line;
  for (const Side side : kSides) {
    for (const StatementId owner : owners_[side])
      group_of_line[side].push_back(groups.Of(Member(side, owner)));
    lines[side] = lines_by_owner_[side];
    std::ranges::sort(lines[side], {},
                      [&](uint32_t line) { return std::pair(group_of_line[side][line], line); });
    row_of_[side].assign(owners_[side].size(), kNoIndex);
  }
  Both<std::span<const uint32_t>> rest{lines[kLeft], lines[kRight]};
  const auto next_group = [&](Side side) {
    return rest[side].empty() ? kNoIndex : group_of_line[side][rest[side][0]];
  };
  while (!rest[kLeft].empty() || !rest[kRight].empty()) {
    const uint32_t group = std::min(next_group(kLeft), next_group(kRight));
    Both<std::span<const uint32_t>> taken = rest;
    for (const Side side : kSides) {
      while (next_group(side) == group) rest[side] = rest[side].subspan(1);
      taken[side] = taken[side].first(taken[side].size() - rest[side].size());
    }
    AlignLines(pages(), taken, rows_);
    group_of_row_.resize(rows_.size(), group);
  }
  for (uint32_t row = 0; row < rows_.size(); ++row) {
    for (const Side side : kSides) {
      if (rows_[row].lines[side] != kNoIndex) row_of_[side][rows_[row].lines[side]] = row;
    }
  }
}

std::vector<uint32_t> Spread::OwnLines(Side side, StatementId id) const {
  const auto owned = std::ranges::equal_range(lines_by_owner_[side], id, {},
                                              [&](uint32_t line) { return owners_[side][line]; });
  std::vector<uint32_t> lines(owned.begin(), owned.end());
  const LineRange extent = extents_[side][id];
  if (!extent.empty() && owners_[side][extent.first] != id && !pages_[side]->IsBlank(extent.first))
    lines.insert(lines.begin(), extent.first);
  return lines;
}

PairText Spread::Text() const {
  PairText text;
  Both<uint32_t> counts{0, 0};
  for (const Side side : kSides) {
    if (!pages_[side]) continue;
    text.texts[side] = pages_[side]->text();
    text.first_lines[side] = pages_[side]->document().first_line();
    counts[side] = pages_[side]->line_count();
  }
  std::vector<bool> has_moved(trees_[kLeft].size());
  for (StatementId id = 1; id < has_moved.size(); ++id) {
    const Statement& statement = trees_[kLeft][id];
    has_moved[id] = statement.placement == Placement::kMoved || has_moved[statement.parent];
  }
  std::vector<IndexPair> beside;
  for (const auto& [lines, differs] : rows_) {
    if (lines[kLeft] != kNoIndex && lines[kRight] != kNoIndex &&
        !has_moved[owners_[kLeft][lines[kLeft]]])
      beside.emplace_back(lines[kLeft], lines[kRight]);
  }
  std::ranges::sort(beside);
  beside = LongestRisingRun(beside);
  beside.emplace_back(counts[kLeft], counts[kRight]);
  Both<uint32_t> next{0, 0};
  for (const auto& [lhs, rhs] : beside) {
    const Both<uint32_t> end{lhs, rhs};
    const auto is_blank = [&](Side side) {
      return next[side] < end[side] && pages_[side]->IsBlank(next[side]);
    };
    while (next != end) {
      Row& row = text.rows.emplace_back(Row{{kNoIndex, kNoIndex}});
      if (is_blank(kLeft) && is_blank(kRight)) {
        row.lines = {next[kLeft]++, next[kRight]++};
        continue;
      }
      const Side side = next[kLeft] < lhs ? kLeft : kRight;
      row.differs = !is_blank(side);
      row.lines[side] = next[side]++;
    }
    if (lhs == counts[kLeft]) break;
    text.rows.push_back({end, rows_[row_of_[kLeft][lhs]].differs});
    next = {lhs + 1, rhs + 1};
  }
  return text;
}

}  // namespace irlens
