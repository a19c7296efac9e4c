#pragma once

#include "analysis/call_graph.h"
#include "graph/graph.h"

namespace irlens {

struct CallScope {
  // Whether the bodies of PrimFuncs are searched.
  bool prim_funcs = false;
  // Whether local functions are listed, as `host.name`, with their mentions of each other. Their
  // mentions of the module's functions count towards the host either way.
  bool local_functions = false;
};

// The module's functions come first, by name. Linear in the module's nodes, shared or not.
// Throws if a function mentions one that the module lacks.
CallGraph CallGraphOf(const Graph& graph, Value module, CallScope scope);

}  // namespace irlens
