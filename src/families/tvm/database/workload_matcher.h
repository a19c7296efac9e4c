#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "diff/alignment.h"
#include "families/tvm/schemas/catalog.h"
#include "graph/graph.h"
#include "structural/options.h"

// Both functions take the workloads' modules, and add scratch nodes to the graph.

namespace irlens {

// The groups of two or more equal workloads, in file order.
std::vector<std::vector<uint32_t>> FindRepeatedWorkloads(Graph& graph, Catalog& catalog,
                                                         std::span<const Value> modules,
                                                         const CompareOptions& options);

// Which workloads of two databases stand for each other, by left index. Equal ones pair first,
// then those with the same blocks, then any that are much alike. Two releases are matched as
// TVMScript.
std::vector<IndexPair> MatchWorkloads(Graph& graph, Catalog& catalog, std::span<const Value> lhs,
                                      std::span<const Value> rhs, const CompareOptions& options);

}  // namespace irlens
