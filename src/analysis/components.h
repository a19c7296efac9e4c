#pragma once

#include <vector>

#include "analysis/digraph.h"

namespace irlens {

// Ascending, so members come before junctions.
using Component = std::vector<Vertex>;

// The strongly connected components that hold a cycle, by their first vertex. O(vertices + arcs).
std::vector<Component> CyclicComponents(const Digraph& graph);

}  // namespace irlens
