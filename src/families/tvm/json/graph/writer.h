#pragma once

#include <string>

#include "graph/graph.h"
#include "graph/schema.h"

namespace irlens {

// The layout that ReadJsonGraph and TVM read: children first, one node for each object, and one
// for each distinct scalar. A schema with a legacy layout gets that instead.
std::string WriteJsonGraph(const Graph& graph, Value root, const Schema& schema);

}  // namespace irlens
