#pragma once

#include <string_view>

#include "graph/graph.h"
#include "graph/schema.h"

namespace irlens {

// Reads TVMScript, without running it, as nodes of the script schema. The result is a module, a
// lone function, or a block of loose statements.
Value ReadScript(Graph& graph, const Schema& script_schema, std::string_view text);

// The same for the text that `value` prints as. The new nodes point only at each other.
Value ReadPrinted(Graph& graph, const Schema& script_schema, Value value);

}  // namespace irlens
