#pragma once

#include <vector>

#include "family/family.h"
#include "graph/graph.h"
#include "structural/options.h"

namespace irlens {

// The groups of a module's functions that are equal once their references to themselves are set
// aside. Groups and their members are in name order. Linear in the total size of the functions.
// It adds scratch nodes to `graph`.
std::vector<std::vector<Symbol>> FindDuplicates(Graph& graph, const Family& family, Value module,
                                                const CompareOptions& options);

}  // namespace irlens
