#pragma once

#include <optional>
#include <string>
#include <vector>

#include "families/tvm/json/graph/node_decoder.h"
#include "graph/graph.h"
#include "graph/schema.h"
#include "json/padded_text.h"

namespace irlens {

// A JSON graph as one schema reads it.
struct GraphReading {
  Value root;
  std::vector<const Type*> types_used;
  // Some node is neither the root nor referred to. TVM writes no such node, so this suggests that
  // the schema took an index for a number.
  bool has_orphans = false;
};

// What a JSON graph says about itself.
struct GraphMetadata {
  std::optional<std::string> version;
  // The text of its own types' definitions, if it has any.
  std::string_view own_types;
  // It is in the format that json/legacy/ reads, and the rest is not filled in.
  bool is_legacy = false;
};

// Reads the object that holds "tvm_version".
GraphMetadata ReadMetadataObject(Scanner& in);

// O(1) for a file as TVM wrote it. Refuses text that is not a JSON graph.
GraphMetadata ReadGraphMetadata(const PaddedText& text);

// Reads the layout of tvm-ffi's to_json_graph. Like TVM, it passes over faults in nodes that the
// root does not reach. On failure the graph is as it was.
GraphReading ReadJsonGraph(Graph& graph, const PaddedText& text, const Schema& schema,
                           UnknownFields unknown_fields, const TypesByKey& own_types = {});

}  // namespace irlens
