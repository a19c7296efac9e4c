#pragma once

#include <cstdint>

#include "families/tvm/hash/legacy_hash.h"
#include "graph/graph.h"
#include "graph/schema.h"
#include "structural/options.h"

namespace irlens {

// TVM's hash as the build of `schema` computes it, or as the newest does when that is null.
// Refuses a build whose hash is not known.
uint64_t HashAsRelease(const Graph& graph, Value value, const CompareOptions& options,
                       const Schema* schema, StringHash string_hash);

}  // namespace irlens
