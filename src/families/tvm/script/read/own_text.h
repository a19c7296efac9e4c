#pragma once

#include <optional>

#include "family/source_map.h"
#include "graph/graph.h"

namespace irlens {

// For a node that was read from text: the lines that it was read from, as they were written, with
// their source map. Nothing for any other value.
std::optional<Script> OwnText(const Graph& graph, Value root);

// The text that a node was read from, or empty.
std::string_view SourceOf(const Graph& graph, Value value);

}  // namespace irlens
