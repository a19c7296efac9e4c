#include <emscripten/bind.h>

#include <vector>

#include "api/types.h"
#include "graph/dtype.h"
#include "session.h"
#include "structural/map_keys.h"

namespace irlens::bindings {
namespace {

uint32_t ParseDataTypeName(const std::string& name) { return PackDataType(ParseDataType(name)); }

std::string NameOfDataType(uint32_t dtype) { return DataTypeName(UnpackDataType(dtype)); }

// For an array of keys and values in turn: the entries that remain once repeated keys collapse,
// as [slot of key, slot of value, ...].
std::string DistinctEntries(uint32_t array) {
  const Graph& graph = TheSession().graph;
  const std::span<const Value> slots = graph.ItemsOf(Value::FromBits(array));
  Emitter out;
  out.Open('[');
  for (const uint32_t slot : SlotsOfDistinctEntries(graph, slots)) out.Int(slot);
  return out.Close(']').Take();
}

std::string TypeFacts(uint32_t id) {
  return DescribeType(TheSession().types[static_cast<TypeId>(id)]);
}

std::string SchemaFacts(uint32_t id) {
  return DescribeSchema(TheSession(), TheSession().types.schema(id));
}

// An array of the keys that a schema's values may use for the attribute `name`.
std::string AttributeSpellings(int32_t schema, uint32_t name) {
  const Session& session = TheSession();
  Emitter out;
  out.Open('[');
  for (const std::string& key : session.families.Of(SchemaOrNull(schema))
                                    .SpellingsOf(session.graph.BytesOf(Value::FromBits(name)))) {
    out.String(key);
  }
  return out.Close(']').Take();
}

}  // namespace

EMSCRIPTEN_BINDINGS(values) {
  emscripten::function("parseDataType", kGuarded<ParseDataTypeName>);
  emscripten::function("dataTypeName", kGuarded<NameOfDataType>);
  emscripten::function("distinctEntries", kGuarded<DistinctEntries>);
  emscripten::function("describeType", kGuarded<TypeFacts>);
  emscripten::function("describeSchema", kGuarded<SchemaFacts>);
  emscripten::function("attributeSpellings", kGuarded<AttributeSpellings>);
}

}  // namespace irlens::bindings
