#pragma once

#include <string>

#include "graph/graph.h"
#include "structural/equal.h"

namespace irlens {

// How many steps of the way to a definition are enough to find it.
inline constexpr size_t kBindingSteps = 3;

// One line for people that names both values and their types.
std::string ReasonFor(const Graph& graph, Value lhs_root, Value rhs_root, const Mismatch& mismatch);

// The same for two values whose own types or contents differ.
std::string ContrastValues(const Graph& graph, Value lhs, Value rhs);

}  // namespace irlens
