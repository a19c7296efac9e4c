#pragma once

#include <cstdint>

#include "graph/graph.h"
#include "graph/schema.h"
#include "structural/options.h"

namespace irlens {

// The C++ library of a build. Its std::hash of each type key goes into the hash.
enum class StringHash : uint8_t { kLibstdcxx, kLibcxx };

// The hash of TVM 0.12 to 0.20, bit for bit. A free variable counts as in StructuralHash.
uint64_t LegacyHash(const Graph& graph, Value value, const CompareOptions& options,
                    const Schema& schema, StringHash string_hash);

}  // namespace irlens
