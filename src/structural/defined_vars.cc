#include "structural/defined_vars.h"

#include <utility>
#include <vector>

#include "graph/module.h"

namespace irlens {

NodeSet DefinedVars(ComparedView& view, Value root) {
  const Graph& graph = view.graph();
  NodeSet defined;
  // One more than the strongest mode that each node has been reached in.
  NodeTable reached;
  std::vector<std::pair<Value, DefMode>> pending;
  const auto reach = [&](Value value, DefMode def_mode) {
    value = view.Unwrapped(value);
    if (!HasChildren(graph.TagOf(value))) return;
    uint32_t& strongest = reached[value];
    if (strongest > static_cast<uint32_t>(def_mode)) return;
    strongest = static_cast<uint32_t>(def_mode) + 1;
    pending.emplace_back(value, def_mode);
  };

  reach(root, view.RootDefMode());
  while (!pending.empty()) {
    const auto [node, def_mode] = pending.back();
    pending.pop_back();
    if (const Type* type = graph.FindType(node)) {
      if (type->kind == NodeKind::kVar && def_mode != DefMode::kNone) defined.Insert(node);
      for (const Child child : view.Children(node, *type)) {
        reach(graph.FieldOf(node, child.field), DefModeOfChild(*type, child.role, def_mode));
      }
      if (!type->module) continue;
      for (const Member& member : MembersByName(graph, node)) {
        reach(member.global, DefMode::kRecursive);
        reach(member.function, def_mode);
      }
    } else if (IsSequence(graph.TagOf(node))) {
      for (const Value item : graph.ItemsOf(node)) reach(item, def_mode);
    } else {
      for (uint32_t i = 0; i < graph.EntryCount(node); ++i) {
        const Value key = graph.KeyAt(node, i);
        if (view.options().map_key_vars) reach(key, DefMode::kRecursive);
        if (!view.IgnoresKey(key)) reach(graph.ValueAt(node, i), def_mode);
      }
    }
  }
  return defined;
}

}  // namespace irlens
