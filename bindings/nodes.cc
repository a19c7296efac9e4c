#include <emscripten/bind.h>

#include "graph/field_check.h"
#include "session.h"

namespace irlens::bindings {
namespace {

// Here and below, a negative id stands for none.
uint32_t DefineType(const std::string& definition, int32_t parent) {
  Session& session = TheSession();
  const PaddedText text(definition);
  const Type* base = parent < 0 ? nullptr : &session.types[static_cast<TypeId>(parent)];
  return static_cast<uint32_t>(session.own_types.Define(ParseJson(text), base).id);
}

uint32_t StructuralKeyType() {
  return static_cast<uint32_t>(TheSession().catalog.StructuralKeyType().id);
}

int32_t FindType(uint32_t schema, const std::string& key) {
  const Type* type = TheSession().types.schema(schema).Find(key);
  return type == nullptr ? -1 : static_cast<int32_t>(type->id);
}

// The first field that does not fit its declared type, as {"field", "message"}, or null.
std::string FindMisfit(uint32_t bits) {
  const Graph& graph = TheSession().graph;
  const Value node = Value::FromBits(bits);
  FieldChecker checker(graph);
  const std::vector<Field>& fields = graph.TypeOf(node).fields;
  for (size_t i = 0; i < fields.size(); ++i) {
    try {
      checker.Check(fields[i], graph.FieldsOf(node)[i]);
    } catch (const Error& error) {
      Emitter out;
      out.Open('{').Key("field").Int(static_cast<int64_t>(i)).Key("message").String(error.what());
      return out.Close('}').Take();
    }
  }
  return "null";
}

}  // namespace

EMSCRIPTEN_BINDINGS(nodes) {
  emscripten::function("defineType", kGuarded<DefineType>);
  emscripten::function("structuralKeyType", kGuarded<StructuralKeyType>);
  emscripten::function("findType", kGuarded<FindType>);
  emscripten::function("findMisfit", kGuarded<FindMisfit>);
}

}  // namespace irlens::bindings
