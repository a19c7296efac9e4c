#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "api/workspace.h"
#include "diff/match/alignment.h"
#include "graph/graph.h"
#include "structural/options.h"

// MetaSchedule databases. These take the workloads' modules, and add scratch nodes to the graph.

namespace irlens {

// One line that says what a workload computes.
std::string DescribeWorkload(Workspace& workspace, Value module);

// The groups of two or more workloads that are equal but for their names, in file order.
std::vector<std::vector<uint32_t>> FindRepeatedWorkloads(Workspace& workspace,
                                                         std::span<const Value> modules,
                                                         const CompareOptions& options);

// Which workloads of two databases stand for each other, by left index. Equal ones pair first,
// then those with the same blocks, then any that are much alike. Two releases are matched as
// TVMScript.
std::vector<IndexPair> MatchWorkloads(Workspace& workspace, std::span<const Value> lhs,
                                      std::span<const Value> rhs, const CompareOptions& options);

}  // namespace irlens
