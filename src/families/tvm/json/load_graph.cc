#include "families/tvm/json/load_graph.h"

#include "families/tvm/json/graph/reader.h"
#include "families/tvm/json/legacy/reader.h"
#include "families/tvm/schemas/schema_chooser.h"

namespace irlens {
namespace {

Loaded Read(Graph& graph, Catalog& catalog, const Dump& dump, const Schema* schema) {
  return schema != nullptr ? ReadWithSchema(dump, *schema)
                           : ReadWithBuiltInSchema(graph, catalog, dump);
}

}  // namespace

Loaded LoadGraph(Graph& graph, Catalog& catalog, const PaddedText& text, const Schema* schema) {
  const GraphMetadata metadata = ReadGraphMetadata(text);
  if (metadata.is_legacy) {
    const LegacyFile file(text);
    const auto read = [&](const Schema& tried, UnknownFields) {
      return ReadLegacyGraph(graph, file, tried);
    };
    return Read(graph, catalog, {text.view(), file.version, true, read}, schema);
  }
  const TypesByKey own_types =
      metadata.own_types.empty() ? TypesByKey() : catalog.own_types().DefineAll(metadata.own_types);
  const auto read = [&](const Schema& tried, UnknownFields unknown_fields) {
    return ReadJsonGraph(graph, text, tried, unknown_fields, own_types);
  };
  return Read(graph, catalog, {text.view(), metadata.version, false, read}, schema);
}

}  // namespace irlens
