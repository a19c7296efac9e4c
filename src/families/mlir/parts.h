#pragma once

#include "families/mlir/nodes.h"
#include "family/family.h"

namespace irlens::mlir {

// A nested pass prints only its own operation, and does not name the parent. So the operation is
// looked for by its kind and its symbol and, among several such, by likeness.
// O(symbols of `whole`, and the size of those several).
std::optional<PartPlaces> FindPlaces(const Graph& graph, const NodeTypes& types, Value whole,
                                     Value dump);

}  // namespace irlens::mlir
