#pragma once

#include <vector>

#include "graph/graph.h"
#include "graph/module.h"
#include "structural/options.h"

namespace irlens {

// The groups of a module's functions that are equal once their references to themselves are set
// aside. Groups and their members are in name order. Linear in the total size of the functions.
// It adds scratch nodes to `graph`.
std::vector<std::vector<Member>> FindDuplicates(Graph& graph, Value module,
                                                const CompareOptions& options);

}  // namespace irlens
