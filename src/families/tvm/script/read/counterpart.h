#pragma once

#include <optional>

#include "graph/graph.h"
#include "graph/schema.h"

// Two values of one program can differ by how each came to be text. These bring one side to what
// the other can be compared with, and never join what both sides tell apart.

namespace irlens {

// A JSON graph as TVMScript, written as the printer behind `other` would write it.
Value ScriptToMatch(Graph& graph, const Schema& script_schema, Value value, Value other);

// A copy of a script without the contents of its metadata, if `other` has left out its own. For a
// function of a module, it gets the name that `other`, a function on its own, is exported by.
// Nothing if neither applies. The new nodes point only at each other.
std::optional<Value> ScriptAlignedWith(Graph& graph, Value script, Value other);

}  // namespace irlens
