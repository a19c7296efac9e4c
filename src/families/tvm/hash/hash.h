#pragma once

#include <cstdint>

#include "graph/graph.h"
#include "graph/schema.h"
#include "structural/options.h"

namespace irlens {

// TVM's structural hash, bit for bit, as its Linux builds compute it. Where TVM would use the
// address of a free variable, this uses its name and the order in which it was met. `schema` is
// the build's, or null for the newest.
uint64_t StructuralHash(const Graph& graph, Value value, const CompareOptions& options,
                        const Schema* schema = nullptr);

}  // namespace irlens
