#pragma once

#include "families/mlir/nodes.h"
#include "families/mlir/read/draft.h"
#include "families/mlir/read/lexer.h"
#include "families/mlir/read/terms.h"

namespace irlens::mlir {

// Divides a text into statements, in one pass and with no recursion. Its terms go into the graph.
Draft Parse(Graph& graph, const NodeTypes& types, const Lexer& lexer, Terms& terms);

}  // namespace irlens::mlir
