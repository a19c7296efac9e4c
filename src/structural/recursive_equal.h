#pragma once

#include "graph/graph.h"

namespace irlens {

// Equality of every field, ignored ones too, with no renaming. Map keys that are nodes and are not
// in both maps are compared in entry order. Alone among the algorithms, it accepts a graph with
// cycles: two values are equal unless some walk through both ends at a difference.
bool RecursiveEqual(const Graph& graph, Value lhs, Value rhs);

}  // namespace irlens
