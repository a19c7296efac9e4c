#pragma once

#include <cstdint>

#include "families/tvm/script/print/reader.h"
#include "graph/node_table.h"

namespace irlens {

// Relay's operations belong to no block. Each is written in the innermost function body, branch or
// clause that holds all its uses.
struct RelayPlacement {
  // How many of those lie around it, counted from the root.
  uint32_t depth = 0;
  uint32_t uses = 0;
};

// For every node under `root`, in O(n log n).
NodeMap<RelayPlacement> PlaceRelayNodes(const NodeReader& reader, Value root);

}  // namespace irlens
