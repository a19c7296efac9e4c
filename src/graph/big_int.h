#pragma once

#include <string>
#include <string_view>

#include "graph/graph.h"

// A big int is stored as the fewest two's-complement 64-bit words, low first. One that fits in
// a single word is an int.

namespace irlens {

Value AddDecimalInt(Graph& graph, std::string_view decimal);

// Takes an int or a big int.
std::string DecimalOf(const Graph& graph, Value integer);

}  // namespace irlens
