#include <emscripten/bind.h>

#include "formats/json_graph/writer.h"
#include "session.h"
#include "tvm/load.h"
#include "tvm/text/node_maker.h"
#include "tvm/text/read_script.h"

namespace irlens::bindings {
namespace {

uint32_t AddSchemaFromInput() { return TheSession().catalog.Add(TakeInput()).id; }

std::string Report(const Loaded& loaded) {
  Emitter out;
  out.Open('{').Key("root").Int(loaded.root.bits()).Key("schemas").Open('[');
  for (const Schema* fitting : loaded.schemas) out.Int(fitting->id);
  return out.Close(']').Close('}').Take();
}

// A negative `schema` stands for none, here and below.
std::string LoadInput(int32_t schema) {
  Session& session = TheSession();
  const Loaded loaded =
      Load(session.graph, session.catalog, TakeInput(),
           schema < 0 ? nullptr : &session.catalog[static_cast<uint32_t>(schema)]);
  return Report(loaded);
}

std::string ReadPrintedValue(uint32_t value) {
  Session& session = TheSession();
  const Schema& script = *session.catalog.ForRelease(kScriptRelease);
  return Report({ReadPrinted(session.graph, script, Value::FromBits(value)), {&script}});
}

void SaveToOutput(uint32_t value, int32_t schema) {
  Session& session = TheSession();
  const Schema& chosen = schema < 0 ? *session.catalog.ForRelease(Catalog::Releases().front())
                                    : session.catalog[static_cast<uint32_t>(schema)];
  SetOutput(WriteJsonGraph(session.graph, Value::FromBits(value), chosen.version));
}

}  // namespace

EMSCRIPTEN_BINDINGS(formats) {
  emscripten::function("addSchema", kGuarded<AddSchemaFromInput>);
  emscripten::function("load", kGuarded<LoadInput>);
  emscripten::function("readPrinted", kGuarded<ReadPrintedValue>);
  emscripten::function("save", kGuarded<SaveToOutput>);
}

}  // namespace irlens::bindings
