#pragma once

#include <cstdint>
#include <span>

#include "graph/graph.h"

// The one definition of a node's children and where they define variables, which every traversal
// shares.

namespace irlens {

// Whether a variable met here is being defined. Each mode defines more than the one before.
enum class DefMode : uint8_t { kNone, kNonRecursive, kRecursive };

// The mode of a child with `role`, in a node of `type` that was met in `outer`.
inline DefMode DefModeOfChild(const Type& type, Role role, DefMode outer) {
  if (outer == DefMode::kNonRecursive && type.kind == NodeKind::kVar) outer = DefMode::kNone;
  if (role == Role::kDef) return DefMode::kRecursive;
  if (role != Role::kDefNonRecursive) return outer;
  return outer == DefMode::kRecursive && type.sticky_recursive ? outer : DefMode::kNonRecursive;
}

// A module's members come after these; see ModuleRule.
inline std::span<const Child> ChildrenOf(const Graph& graph, Value object, const Type& type) {
  if (const auto& rule = type.children_if) {
    const Type* held = graph.FindType(graph.FieldOf(object, rule->field));
    if (held != nullptr && held->key == rule->type_key) return rule->children;
  }
  return type.children;
}

}  // namespace irlens
