#pragma once

#include <memory>

#include "family/call_rules.h"
#include "graph/graph.h"

namespace irlens {

// For Relax, Relay and TIR, as graphs or as text. `graph` must outlive the result.
std::unique_ptr<CallRules> MakeTvmCallRules(const Graph& graph);

}  // namespace irlens
