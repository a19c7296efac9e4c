#pragma once

#include "families/tvm/schemas/catalog.h"
#include "family/family.h"
#include "json/padded_text.h"

namespace irlens {

// Reads a JSON graph with `schema`, or else with the one that its version proposes and its content
// confirms. The new nodes are the last in the graph, and point only at each other.
Loaded LoadGraph(Graph& graph, Catalog& catalog, const PaddedText& text, const Schema* schema);

}  // namespace irlens
