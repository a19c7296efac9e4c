#pragma once

#include "families/mlir/nodes.h"
#include "json/padded_text.h"

namespace irlens::mlir {

// The module that a text holds, in the custom or the generic form of any dialect. O(text).
// `first_line` is the number of its first line in the file that it comes from.
Value ReadModule(Graph& graph, const NodeTypes& types, const PaddedText& text, uint32_t first_line);

}  // namespace irlens::mlir
