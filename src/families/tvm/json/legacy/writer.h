#pragma once

#include <string>

#include "graph/graph.h"
#include "graph/schema.h"

namespace irlens {

// The JSON graph of TVM 0.7 to 0.21. Refuses a value that the schema's layout has no node for.
std::string WriteLegacyGraph(const Graph& graph, Value root, const Schema& schema);

}  // namespace irlens
