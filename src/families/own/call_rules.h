#pragma once

#include <memory>

#include "family/call_rules.h"
#include "graph/graph.h"

namespace irlens {

// A call is a node whose `calls` field holds a string. All that is compared may hold calls.
std::unique_ptr<CallRules> MakeOwnCallRules(const Graph& graph);

}  // namespace irlens
