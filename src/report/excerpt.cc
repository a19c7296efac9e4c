#include "report/excerpt.h"

#include <algorithm>

#include "graph/describe.h"
#include "graph/node_table.h"
#include "report/spread.h"

namespace irlens {
namespace {

// In slots.
constexpr size_t kLargestFunction = 2'000'000;
constexpr size_t kLargestValue = 15'000;
constexpr size_t kBytesPerSlot = 16;
// In bytes. A longer value is narrowed to the terms that differ.
constexpr uint32_t kWidestExactMark = 24;

size_t OwnSize(const Graph& graph, Value node) {
  const Tag tag = graph.TagOf(node);
  const bool is_spelled_out = !HasChildren(tag) && tag != Tag::kTensor;
  return is_spelled_out ? graph.BytesOf(node).size() / kBytesPerSlot : graph.SlotsOf(node).size();
}

// Counts what is shared once, and stops at the limit.
bool IsQuickToPrint(const Graph& graph, Value function) {
  NodeSet seen;
  size_t size = 0;
  for (std::vector<Value> pending{function}; !pending.empty();) {
    const Value value = pending.back();
    pending.pop_back();
    if (!value.is_node() || !seen.Insert(value)) continue;
    size += OwnSize(graph, value);
    if (size > kLargestFunction) return false;
    pending.insert(pending.end(), graph.SlotsOf(value).begin(), graph.SlotsOf(value).end());
  }
  return true;
}

// Measures ever larger values, each around the last, as they are written out: only variables are
// shared. So the printer never needs to set a part of one aside under a name.
class GrowingScope {
 public:
  explicit GrowingScope(const Graph& graph) : graph_(graph) {}

  bool GrowTo(Value root) {
    size_t size = 0;
    for (std::vector<Value> pending{root}; !pending.empty();) {
      const Value value = pending.back();
      pending.pop_back();
      if (!value.is_node()) continue;
      const Type* type = graph_.FindType(value);
      if (type != nullptr && type->kind == NodeKind::kVar && !variables_.Insert(value)) continue;
      size += value == last_ ? last_size_ : OwnSize(graph_, value);
      if (size > kLargestValue) return false;
      if (value == last_) continue;
      pending.insert(pending.end(), graph_.SlotsOf(value).begin(), graph_.SlotsOf(value).end());
    }
    last_ = root;
    last_size_ = size;
    return true;
  }

 private:
  const Graph& graph_;
  NodeSet variables_;
  Value last_;
  size_t last_size_ = 0;
};

struct Trail {
  const Path& path;
  std::vector<Value> values;

  [[nodiscard]] bool ends_missing() const { return values.size() == path.size(); }
  [[nodiscard]] Path From(size_t depth) const {
    return {path.begin() + static_cast<ptrdiff_t>(depth), path.end()};
  }
};

// What to print of each side, and how many steps of its path lead there.
struct Scope {
  Both<std::optional<Subject>> subjects;
  Both<size_t> depths{0, 0};
};

std::optional<Scope> ScopeInModule(Graph& graph, const Both<Trail>& trails) {
  Scope scope;
  for (const int side : {0, 1}) {
    const auto& [path, values] = trails[side];
    const Type* type = graph.FindType(values[0]);
    if (type == nullptr || !type->module || path.size() < 2) return std::nullopt;
    if (path[0].position != type->module->members) {
      if (!IsQuickToPrint(graph, values[1])) return std::nullopt;
      return Scope{{Subject{WithoutMembers(graph, trails[0].values[0])},
                    Subject{WithoutMembers(graph, trails[1].values[0])}}};
    }
    scope.depths[side] = 2;
    if (path[1].kind != StepKind::kMapItem) continue;
    if (!IsQuickToPrint(graph, values[2])) return std::nullopt;
    scope.subjects[side] = Subject{values[0], SymbolAt(graph, values[0], path[1].position)};
  }
  return scope;
}

// A side has no subject if even its differing value is too large, or is missing from something
// too large.
Scope LargestSmallScope(const Graph& graph, const Both<Trail>& trails) {
  Scope scope;
  Both<GrowingScope> sizes{GrowingScope(graph), GrowingScope(graph)};
  for (size_t up = 0; up <= std::min(trails[0].path.size(), trails[1].path.size()); ++up) {
    Scope wider;
    bool fits = true;
    for (const int side : {0, 1}) {
      const auto& [path, values] = trails[side];
      const size_t depth = wider.depths[side] = path.size() - up;
      if (depth == values.size()) continue;
      if (sizes[side].GrowTo(values[depth])) {
        wider.subjects[side] = Subject{values[depth], {}};
      } else {
        fits = false;
      }
    }
    if (fits || up == 0) scope = wider;
    if (!fits) break;
  }
  return scope;
}

// The two values themselves if they are short and read differently, or else what differs in their
// statements. Nothing if the text does not show the difference.
Both<Ranges> Contrast(Both<const Page*> pages, Both<Document::Occurrence> found,
                      bool of_variables) {
  Both<Ranges> spans;
  Both<std::vector<uint32_t>> lines;
  bool is_exact = true;
  for (const Side side : kSides) {
    const Document& document = pages[side]->document();
    SpanIndex span = document.SpanOf(found[side]);
    const SpanIndex definition = document.SharedDefinitionOf(document.span(span).value);
    if (definition != kNoSpan && !of_variables) span = definition;
    TextRange range = pages[side]->RangeOf(span);
    is_exact = is_exact && found[side].is_shown &&
               (of_variables || range.end - range.begin <= kWidestExactMark);
    range.end = std::min(range.end, pages[side]->Line(pages[side]->LineOf(range.begin)).end);
    spans[side] = {range};
    for (const TextRange line : document.OwnLines(document.StatementOf(span)))
      lines[side].push_back(pages[side]->LineOf(line.begin));
  }
  if (is_exact && (of_variables || !std::ranges::equal(pages[kLeft]->TermsOf(spans[kLeft][0]),
                                                       pages[kRight]->TermsOf(spans[kRight][0]), {},
                                                       &Term::key, &Term::key)))
    return spans;
  std::vector<Row> rows;
  AlignLines(pages, {lines[kLeft], lines[kRight]}, rows);
  Both<Ranges> differing;
  for (const Row& row : rows) {
    const Both<Ranges> ranges = DifferingRanges(pages, row);
    for (const Side side : kSides)
      std::ranges::copy(ranges[side], std::back_inserter(differing[side]));
  }
  return differing;
}

Excerpt Print(const Graph& graph, const Families& families, const Scope& scope,
              const Both<Trail>& trails, bool of_variables, bool is_explicit) {
  Excerpt excerpt;
  Both<std::optional<Page>> pages;
  Both<Document::Occurrence> found;
  for (const Side side : kSides) {
    const Trail& trail = trails[side];
    if (!scope.subjects[side]) {
      excerpt.texts[side] =
          trail.ends_missing() ? "(missing)" : Describe(graph, trail.values.back());
      continue;
    }
    // Nothing has paired the variables here, so they all look alike.
    const Page& page = pages[side].emplace(
        families.Show(graph, *scope.subjects[side], {is_explicit}), [](Value) { return 1; });
    excerpt.texts[side] = page.text();
    found[side] = page.document().Find(trail.From(scope.depths[side]));
    const uint32_t begin = page.RangeOf(page.document().SpanOf(found[side])).begin;
    excerpt.location.sites[side].emplace().line = page.LineOf(begin);
  }
  if (!pages[kLeft] || !pages[kRight]) return excerpt;
  const Both<Ranges> ranges = Contrast({&*pages[kLeft], &*pages[kRight]}, found, of_variables);
  for (const Side side : kSides) {
    for (const TextRange range : ranges[side])
      excerpt.location.sites[side]->marks.push_back(pages[side]->MarkOf(range));
  }
  const bool is_marked = !ranges[kLeft].empty() || !ranges[kRight].empty();
  excerpt.location.hidden = excerpt.texts[kLeft] == excerpt.texts[kRight] ||
                            (!is_marked && found[kLeft].is_sure && found[kRight].is_sure);
  return excerpt;
}

}  // namespace

Excerpt ExcerptOf(Graph& graph, const Families& families, Both<Value> roots,
                  const Mismatch& mismatch) {
  const Both<Trail> trails{
      Trail{mismatch.lhs_path, ValuesAlong(graph, roots[0], mismatch.lhs_path)},
      Trail{mismatch.rhs_path, ValuesAlong(graph, roots[1], mismatch.rhs_path)}};
  const std::optional<Scope> in_module = ScopeInModule(graph, trails);
  const Scope scope = in_module ? *in_module : LargestSmallScope(graph, trails);
  const Type* type = graph.FindType(mismatch.lhs);
  const bool of_variables = mismatch.cause != Mismatch::Cause::kValues &&
                            mismatch.cause != Mismatch::Cause::kKeys && type != nullptr &&
                            type->is_paired();
  Excerpt plain = Print(graph, families, scope, trails, of_variables, false);
  if (!plain.location.hidden) return plain;
  Excerpt spelled_out = Print(graph, families, scope, trails, of_variables, true);
  if (spelled_out.location.hidden) return plain;
  spelled_out.location.hidden = true;
  return spelled_out;
}

}  // namespace irlens
