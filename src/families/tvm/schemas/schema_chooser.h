#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "families/tvm/json/graph/reader.h"
#include "families/tvm/json/load_graph.h"
#include "families/tvm/schemas/catalog.h"

namespace irlens {

// A JSON graph of either format, whose schema is not settled.
struct Dump {
  std::string_view text;
  std::optional<std::string> version;
  bool is_legacy;
  // Adds its nodes to the graph, or throws and adds none.
  std::function<GraphReading(const Schema&, UnknownFields)> read;
};

// Reads it with the built-in schema that its version proposes and its content confirms.
Loaded ReadWithBuiltInSchema(Graph& graph, Catalog& catalog, const Dump& dump);

// Refuses a schema that is plainly of another release.
Loaded ReadWithSchema(const Dump& dump, const Schema& schema);

}  // namespace irlens
