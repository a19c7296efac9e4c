#pragma once

#include <optional>

#include "family/listing.h"
#include "graph/graph.h"

namespace irlens {

// For a node that was read from text: the lines that it was read from, as they were written, with
// their spans. Nothing for any other value.
std::optional<Listing> OwnText(const Graph& graph, Value root, bool with_surroundings);

// The text that a node was read from, or empty.
std::string_view SourceOf(const Graph& graph, Value value);

}  // namespace irlens
