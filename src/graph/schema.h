#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "graph/type.h"

namespace irlens {

using TypesByKey = std::map<std::string, const Type*, std::less<>>;

class Graph;

// What ignore_int_width means for types that spell a width out, as text does.
struct WidthRules {
  // The integer that a node stands for, or else the node.
  Value (*bare_integer)(const Graph& graph, Value node);
  // The data type, such as "int32", that a field of `owner` names with `child`. Empty if none.
  std::string_view (*named_type)(const Graph& graph, const Type& owner, Value child);
};

// The node types of one build of a compiler.
struct Schema {
  [[nodiscard]] const Type* Find(std::string_view key) const {
    const auto found = types.find(key);
    return found == types.end() ? nullptr : found->second;
  }

  uint32_t id = 0;
  std::string version;  // "0.27.0.post1"
  std::string release;  // "0.27", "0.25-tilelang"
  // The name of the Family that its types belong to.
  std::string_view family;
  std::shared_ptr<FamilyData> family_data;
  const WidthRules* widths = nullptr;
  TypesByKey types;
};

}  // namespace irlens
