#pragma once

#include <string>
#include <vector>

#include "families/mlir/nodes.h"

namespace irlens::mlir {

// Why the verdict on two statements is not the last word, as phrases. Usually there is none.
// O(the constants that their files leave out).
std::vector<std::string> Caveats(const Graph& graph, const NodeTypes& types, Value lhs, Value rhs);

}  // namespace irlens::mlir
