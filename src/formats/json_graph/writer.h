#pragma once

#include <string>
#include <string_view>

#include "graph/graph.h"

namespace irlens {

// The layout that ReadJsonGraph and TVM read: children first, one node for each object, and one
// for each distinct scalar. `version` goes in the metadata.
std::string WriteJsonGraph(const Graph& graph, Value root, std::string_view version);

}  // namespace irlens
