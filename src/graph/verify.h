#pragma once

#include <optional>
#include <string>

#include "graph/graph.h"

namespace irlens {

// The first broken invariant among the graph's nodes, or nothing. Tests and fuzzers call it after
// whatever adds nodes, since the algorithms trust these without looking:
// - nodes follow each other without gaps, and each has a known tag, type and size;
// - a slot points at the start of an earlier node, so there are no cycles;
// - a node that two slots point at is marked as shared;
// - an int that fits in place is not stored, and a blob's padding is zero.
// O(words).
std::optional<std::string> FindFault(const Graph& graph);

}  // namespace irlens
