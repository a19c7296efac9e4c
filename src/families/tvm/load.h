#pragma once

#include <vector>

#include "families/tvm/schemas/catalog.h"
#include "graph/graph.h"
#include "json/padded_text.h"

namespace irlens {

struct Loaded {
  Value root;
  // The schema that it was read with, then any others that would read it alike. Empty when it
  // holds no objects, and so belongs to every release.
  std::vector<const Schema*> schemas;
};

// Reads a dump with `schema`, or else with the one that its version proposes and its content
// confirms. The new nodes are the last in the graph, and point only at each other.
Loaded Load(Graph& graph, Catalog& catalog, const PaddedText& text, const Schema* schema);

}  // namespace irlens
