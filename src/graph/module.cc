#include "graph/module.h"

#include <algorithm>

#include "graph/describe.h"
#include "graph/error.h"
#include "graph/text.h"

namespace irlens {

std::vector<Member> MembersByName(const Graph& graph, Value module) {
  const Type* type = graph.FindType(module);
  if (type == nullptr || !type->module) {
    throw Error(errc::kBadValue, Concat("expected a module, but got ", Describe(graph, module)));
  }
  return MembersByName(graph, graph.FieldOf(module, type->module->members),
                       type->module->name_field);
}

Member MemberAt(const Graph& graph, Value map, uint32_t entry, std::string_view name_field) {
  const Value global = graph.KeyAt(map, entry);
  if (name_field.empty() && graph.TagOf(global) == Tag::kString) {
    return {global, global, graph.ValueAt(map, entry), entry};
  }
  const Type* global_type = graph.FindType(global);
  const auto field = global_type != nullptr ? global_type->FindField(name_field) : std::nullopt;
  const Value name = field ? graph.FieldOf(global, *field) : Value::None();
  if (graph.TagOf(name) != Tag::kString) {
    throw Error(errc::kBadField, Concat("a module's function is keyed by ", Describe(graph, global),
                                        ", which has no name"));
  }
  return {global, name, graph.ValueAt(map, entry), entry};
}

std::vector<Member> MembersByName(const Graph& graph, Value map, std::string_view name_field) {
  std::vector<Member> members;
  if (!IsMapping(graph.TagOf(map))) return members;
  for (uint32_t i = 0; i < graph.EntryCount(map); ++i) {
    members.push_back(MemberAt(graph, map, i, name_field));
  }
  std::ranges::stable_sort(members, {},
                           [&](const Member& member) { return graph.BytesOf(member.name); });
  return members;
}

std::optional<std::string_view> MemberNameOn(const Graph& graph, Value root, const Path& path) {
  const std::vector<Value> values = ValuesAlong(graph, root, path);
  for (size_t i = 0; i + 1 < path.size(); ++i) {
    const Type* type = graph.FindType(values[i]);
    if (type == nullptr || !type->module || path[i].position != type->module->members) continue;
    const Step& entry = path[i + 1];
    if (entry.kind != StepKind::kMapItem && entry.kind != StepKind::kMapItemMissing) continue;
    const Value key = entry.kind == StepKind::kMapItem ? graph.KeyAt(values[i + 1], entry.position)
                                                       : entry.missing_key;
    return graph.TagOf(key) == Tag::kString ? graph.BytesOf(key) : NameOf(graph, key);
  }
  return std::nullopt;
}

}  // namespace irlens
