#include <emscripten/bind.h>

#include <vector>

#include "families/tvm/schemas/schema_file.h"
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

std::string DescribeType(uint32_t id) {
  const Type& type = TheSession().types[static_cast<TypeId>(id)];
  Emitter out;
  out.Open('{').Key("key").String(type.key).Key("kind").String(NodeKindName(type.kind));
  if (type.parent != nullptr) out.Key("parent").Int(static_cast<uint32_t>(type.parent->id));
  if (type.complete != nullptr) {
    out.Key("complete")
        .Int(static_cast<uint32_t>(type.complete->id))
        .Key("variantFields")
        .Open('[');
    for (const FieldIndex field : VariantFields(type)) out.Int(field);
    out.Close(']');
  }
  if (type.schema != nullptr) out.Key("schema").Int(type.schema->id);
  if (type.name_field) out.Key("nameField").Int(*type.name_field);
  if (type.module) out.Key("membersField").Int(type.module->members);
  out.Key("fields").Open('[');
  for (const Field& field : type.fields) {
    out.Open('{').Key("name").String(field.name).Key("role").String(RoleName(field.role));
    out.Key("type").String(field.type.spelling);
    if (field.default_json) out.Key("default").String(*field.default_json);
    out.Close('}');
  }
  return out.Close(']').Close('}').Take();
}

std::string DescribeSchema(uint32_t id) {
  const Schema& schema = TheSession().catalog[id];
  Emitter out;
  out.Open('{').Key("version").String(schema.version).Key("release").String(schema.release);
  return out.Close('}').Take();
}

}  // namespace

EMSCRIPTEN_BINDINGS(values) {
  emscripten::function("parseDataType", kGuarded<ParseDataTypeName>);
  emscripten::function("dataTypeName", kGuarded<NameOfDataType>);
  emscripten::function("distinctEntries", kGuarded<DistinctEntries>);
  emscripten::function("describeType", kGuarded<DescribeType>);
  emscripten::function("describeSchema", kGuarded<DescribeSchema>);
}

}  // namespace irlens::bindings
