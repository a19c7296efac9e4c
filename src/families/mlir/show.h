#pragma once

#include <optional>

#include "families/mlir/nodes.h"
#include "family/family.h"

namespace irlens::mlir {

// A statement's own lines of the file that it was read from; for the root, all the file. In the
// explicit form, aliases are written out. Nothing for any other value.
std::optional<Listing> OwnText(const Graph& graph, const NodeTypes& types, Value statement,
                               const ShowOptions& options);

}  // namespace irlens::mlir
