#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "graph/graph.h"
#include "graph/path.h"

namespace irlens {

struct Member {
  // Its key: a global variable, or else the name itself.
  Value global;
  Value name;
  Value function;
  // Its entry in the module's map of members.
  uint32_t position;
};

// The functions of a node whose type has a ModuleRule, sorted bytewise by name.
std::vector<Member> MembersByName(const Graph& graph, Value module);

// The same for any map whose keys have their names in `name_field`.
std::vector<Member> MembersByName(const Graph& graph, Value map, std::string_view name_field);

// One entry of such a map.
Member MemberAt(const Graph& graph, Value map, uint32_t entry, std::string_view name_field);

// The name of the outermost module member that `path` enters or ends at.
std::optional<std::string_view> MemberNameOn(const Graph& graph, Value root, const Path& path);

}  // namespace irlens
