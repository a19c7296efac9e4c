#include "families/tvm/load.h"

#include <string_view>

#include "families/tvm/json/graph/reader.h"
#include "families/tvm/json/legacy/reader.h"
#include "families/tvm/schemas/schema_chooser.h"
#include "families/tvm/script/read/node_maker.h"
#include "families/tvm/script/read/read_script.h"
#include "graph/error.h"
#include "graph/text.h"

namespace irlens {
namespace {

// These are often taken for dumps, and would otherwise fail as malformed TVMScript.
void RefuseLookalikes(std::string_view text) {
  const bool is_relay = text.starts_with("#[version") || text.starts_with("def @");
  if (!is_relay && !text.starts_with('\x80')) return;
  throw Error(errc::kUnknownFormat,
              Concat("it is ", is_relay ? "Relay text" : "a Python pickle",
                     ", which irlens does not read; write the module with tvm.ir.save_json"));
}

Loaded Read(Graph& graph, Catalog& catalog, const Dump& dump, const Schema* schema) {
  return schema != nullptr ? ReadWithSchema(dump, *schema)
                           : ReadWithBuiltInSchema(graph, catalog, dump);
}

}  // namespace

Loaded Load(Graph& graph, Catalog& catalog, const PaddedText& text, const Schema* schema) {
  const size_t first = text.view().find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) throw Error(errc::kUnknownFormat, "the file is empty");
  if (text.view()[first] != '{') {
    RefuseLookalikes(text.view().substr(first));
    const Schema& script = *catalog.ForRelease(kScriptRelease);
    return {ReadScript(graph, script, text.view()), {&script}};
  }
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
