#pragma once

#include "analysis/call_graph.h"
#include "family/family.h"

namespace irlens {

struct CallScope {
  // Whether the bodies of kernels, such as TVM's PrimFuncs, are searched.
  bool kernels = false;
  // Whether local functions are listed, as `host.name`, with their mentions of each other. Their
  // mentions of the module's functions count towards the host either way.
  bool local_functions = false;
};

// The module's functions come first, by name. Linear in the module's nodes, shared or not.
// Throws if a function mentions one that the module lacks.
CallGraph ReadCalls(const Graph& graph, const Family& family, Value module, CallScope scope);

}  // namespace irlens
