#include "families/tvm/script/print/relay_scopes.h"

#include <ranges>
#include <utility>
#include <vector>

namespace irlens {
namespace {

// A tree that grows at its leaves. Skew-binary jumps find an ancestor in logarithmic time.
class ScopeTree {
 public:
  static constexpr uint32_t kRoot = 0;

  uint32_t AddInside(uint32_t parent) {
    const Scope outer = scopes_[parent];
    const Scope far = scopes_[outer.jump];
    const bool doubles = outer.depth - far.depth == far.depth - DepthOf(far.jump);
    scopes_.push_back({parent, doubles ? far.jump : parent, outer.depth + 1});
    return static_cast<uint32_t>(scopes_.size() - 1);
  }

  [[nodiscard]] uint32_t DepthOf(uint32_t scope) const { return scopes_[scope].depth; }

  [[nodiscard]] uint32_t AroundBoth(uint32_t a, uint32_t b) const {
    if (DepthOf(a) < DepthOf(b)) std::swap(a, b);
    while (DepthOf(a) > DepthOf(b)) {
      a = DepthOf(scopes_[a].jump) >= DepthOf(b) ? scopes_[a].jump : scopes_[a].parent;
    }
    while (a != b) {
      const bool overshoots = scopes_[a].jump == scopes_[b].jump;
      a = overshoots ? scopes_[a].parent : scopes_[a].jump;
      b = overshoots ? scopes_[b].parent : scopes_[b].jump;
    }
    return a;
  }

 private:
  struct Scope {
    uint32_t parent = kRoot;
    uint32_t jump = kRoot;
    uint32_t depth = 0;
  };

  std::vector<Scope> scopes_{Scope{}};
};

bool IsComparedSlot(const Graph& graph, Value node, size_t slot) {
  const Type* type = graph.FindType(node);
  return HasChildren(graph.TagOf(graph.SlotsOf(node)[slot])) &&
         (type == nullptr || type->fields[slot].role != Role::kIgnore);
}

bool OpensScope(const NodeReader& reader, Value node, size_t slot) {
  if (!reader.IsAny(node, {"relay.Function", "relay.If", "relay.Clause"})) return false;
  const std::string& field = reader.graph().TypeOf(node).fields[slot].name;
  return field == "body" || field == "rhs" || field.ends_with("_branch");
}

std::vector<Value> ChildrenFirst(const Graph& graph, Value root) {
  std::vector<Value> order;
  NodeSet seen;
  std::vector<std::pair<Value, size_t>> stack{{root, 0}};
  while (!stack.empty()) {
    const Value node = stack.back().first;
    const size_t slot = stack.back().second++;
    const std::span<const Value> slots = graph.SlotsOf(node);
    if (slot == slots.size()) {
      order.push_back(node);
      stack.pop_back();
    } else if (IsComparedSlot(graph, node, slot) && seen.Insert(slots[slot])) {
      stack.emplace_back(slots[slot], 0);
    }
  }
  return order;
}

}  // namespace

NodeMap<RelayPlacement> PlaceRelayNodes(const NodeReader& reader, Value root) {
  struct Reach {
    uint32_t scope = ScopeTree::kRoot;
    uint32_t uses = 1;
  };
  const Graph& graph = reader.graph();
  ScopeTree scopes;
  NodeMap<Reach> reaches;
  NodeMap<RelayPlacement> placements;
  reaches.Set(root, {});
  const std::vector<Value> order = ChildrenFirst(graph, root);
  for (const Value node : std::views::reverse(order)) {
    const Reach own = *reaches.Find(node);
    placements.Set(node, {scopes.DepthOf(own.scope), own.uses});
    const std::span<const Value> slots = graph.SlotsOf(node);
    for (size_t slot = 0; slot < slots.size(); ++slot) {
      if (!IsComparedSlot(graph, node, slot)) continue;
      Reach reach{OpensScope(reader, node, slot) ? scopes.AddInside(own.scope) : own.scope};
      if (const Reach* known = reaches.Find(slots[slot])) {
        reach = {scopes.AroundBoth(known->scope, reach.scope), known->uses + 1};
      }
      reaches.Set(slots[slot], reach);
    }
  }
  return placements;
}

}  // namespace irlens
