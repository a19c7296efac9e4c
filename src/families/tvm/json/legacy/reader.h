#pragma once

#include "families/tvm/json/graph/reader.h"
#include "families/tvm/json/legacy/file.h"

namespace irlens {

// Reads the JSON graph of TVM 0.7 to 0.21. Every field is text there, and only `schema` says which
// are node indices, so a field that it does not know is refused. On failure the graph is as it was.
GraphReading ReadLegacyGraph(Graph& graph, const LegacyFile& file, const Schema& schema);

}  // namespace irlens
