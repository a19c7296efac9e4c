#pragma once

#include <string>

#include "family/embedded_types.h"
#include "graph/graph.h"
#include "graph/schema.h"

namespace irlens {

// The format that ReadJsonGraph and TVM read: children first, one node for each object, and one
// for each distinct scalar. A schema with a legacy format gets that instead.
std::string WriteJsonGraph(const Graph& graph, Value root, const Schema& schema,
                           const EmbeddedTypes& own_types);

}  // namespace irlens
