#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"

namespace irlens {

// What a comparison of these two scripts leaves out, as phrases such as "the contents of 3 entries
// of metadata". It looks at each node once.
std::vector<std::string> NotComparedInScripts(const Graph& graph, Value lhs, Value rhs);

}  // namespace irlens
