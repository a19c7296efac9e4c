#pragma once

#include <string>

#include "families/mlir/nodes.h"

namespace irlens::mlir {

// An item of a header as MLIR text, with its aliases written out. Aliases can share their way to
// any length, so after about `limit` bytes it ends with "...".
std::string Spell(const Graph& graph, const NodeTypes& types, Value item, size_t limit);

}  // namespace irlens::mlir
