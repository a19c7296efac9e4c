#pragma once

#include <vector>

#include "analysis/read_calls.h"
#include "api/workspace.h"

namespace irlens {

inline CallGraph CallGraphOf(const Workspace& workspace, Value module, CallScope scope) {
  return ReadCalls(workspace.graph, workspace.FamilyOf(module), module, scope);
}

// The groups of functions that are equal but for their own names. It adds scratch nodes.
std::vector<std::vector<Symbol>> DuplicateFunctions(Workspace& workspace, Value module,
                                                    CompareOptions options);

}  // namespace irlens
