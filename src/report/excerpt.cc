#include "report/excerpt.h"

#include <algorithm>

#include "graph/describe.h"
#include "graph/node_table.h"
#include "report/printed_pair.h"

namespace irlens {
namespace {

// In slots.
constexpr size_t kLargestFunction = 2'000'000;
constexpr size_t kLargestValue = 15'000;
constexpr size_t kBytesPerSlot = 16;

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
  [[nodiscard]] Target From(size_t depth) const {
    return {{path.begin() + static_cast<ptrdiff_t>(depth), path.end()}, {}};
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
    const std::optional<Value> members = MembersOf(graph, values[0]);
    if (!members || path.size() < 2) return std::nullopt;
    if (values[1] != *members) {
      if (!IsQuickToPrint(graph, values[1])) return std::nullopt;
      return Scope{OutsideFunctions(graph, {trails[0].values[0], trails[1].values[0]})};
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

Query QueryFor(const Graph& graph, const Scope& scope, const Both<Trail>& trails,
               const Mismatch& mismatch) {
  const Both<Target> targets{trails[0].From(scope.depths[0]), trails[1].From(scope.depths[1])};
  const auto is_variable = [&](Value value) {
    const Type* type = graph.FindType(value);
    return type != nullptr && type->is_paired();
  };
  const bool of_variables = mismatch.cause != Mismatch::Cause::kValues &&
                            mismatch.cause != Mismatch::Cause::kKeys && is_variable(mismatch.lhs);
  return {{{targets, of_variables}}, {targets[0], targets[1]}, {}};
}

Excerpt Print(const Graph& graph, const Families& families, const Scope& scope,
              const Both<Trail>& trails, const Query& query, bool is_explicit) {
  PrintedPair pair(graph, families, scope.subjects, is_explicit);
  Excerpt excerpt{{}, pair.Locate(query)};
  for (const int side : {0, 1}) {
    if (const std::optional<std::string_view> text = pair.TextOf(side)) {
      excerpt.texts[side] = *text;
    } else {
      const Trail& trail = trails[side];
      excerpt.texts[side] =
          trail.ends_missing() ? "(missing)" : Describe(graph, trail.values.back());
      excerpt.location.hidden = false;
    }
  }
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
  const Query query = QueryFor(graph, scope, trails, mismatch);
  Excerpt plain = Print(graph, families, scope, trails, query, false);
  if (!plain.location.hidden) return plain;
  Excerpt spelled_out = Print(graph, families, scope, trails, query, true);
  if (spelled_out.location.hidden) return plain;
  spelled_out.location.hidden = true;
  return spelled_out;
}

}  // namespace irlens
