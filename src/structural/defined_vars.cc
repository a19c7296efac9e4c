#include "structural/defined_vars.h"

#include <utility>
#include <vector>

#include "graph/module.h"

namespace irlens {

NodeSet DefinedVars(ComparedView& view, Value root) {
  const Graph& graph = view.graph();
  NodeSet defined;
  // One more than the strongest region that each node has been reached in.
  NodeTable reached;
  std::vector<std::pair<Value, Region>> pending;
  const auto reach = [&](Value value, Region region) {
    value = view.Unwrapped(value);
    if (!HasChildren(graph.TagOf(value))) return;
    uint32_t& strongest = reached[value];
    if (strongest > static_cast<uint32_t>(region)) return;
    strongest = static_cast<uint32_t>(region) + 1;
    pending.emplace_back(value, region);
  };

  reach(root, view.RootRegion());
  while (!pending.empty()) {
    const auto [node, region] = pending.back();
    pending.pop_back();
    if (const Type* type = graph.FindType(node)) {
      if (type->kind == NodeKind::kVar && region != Region::kNone) defined.Insert(node);
      for (const Child child : view.Children(node, *type)) {
        reach(graph.FieldOf(node, child.field), RegionOfChild(*type, child.role, region));
      }
      if (!type->module) continue;
      for (const Member& member : MembersByName(graph, node)) {
        reach(member.global, Region::kRecursive);
        reach(member.function, region);
      }
    } else if (IsSequence(graph.TagOf(node))) {
      for (const Value item : graph.ItemsOf(node)) reach(item, region);
    } else {
      for (uint32_t i = 0; i < graph.EntryCount(node); ++i) {
        const Value key = graph.KeyAt(node, i);
        if (view.options().map_key_vars) reach(key, Region::kRecursive);
        if (!view.IgnoresKey(key)) reach(graph.ValueAt(node, i), region);
      }
    }
  }
  return defined;
}

}  // namespace irlens
