#pragma once

#include <string>
#include <string_view>

#include "graph/graph.h"
#include "graph/schema.h"

// The binary form in which TVM saves a tensor.

namespace irlens {

Value ReadTensorBytes(Graph& graph, std::string_view bytes, const Schema& schema);

std::string WriteTensorBytes(const Graph& graph, Value tensor, const Schema& schema);

}  // namespace irlens
