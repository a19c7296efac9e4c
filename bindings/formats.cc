#include <emscripten/bind.h>

#include "families/tvm/database/load_workloads.h"
#include "families/tvm/database/workload_file.h"
#include "families/tvm/json/graph/writer.h"
#include "families/tvm/load.h"
#include "families/tvm/script/read/node_maker.h"
#include "families/tvm/script/read/read_script.h"
#include "session.h"

namespace irlens::bindings {
namespace {

uint32_t AddSchemaFromInput() { return TheSession().catalog.Add(TakeInput()).id; }

std::string BuiltInReleases() {
  Emitter out;
  out.Open('[');
  for (const std::string& release : Catalog::Releases()) out.String(release);
  return out.Close(']').Take();
}

// `position` is in BuiltInReleases.
uint32_t SchemaOfRelease(uint32_t position) {
  return TheSession().catalog.ForRelease(Catalog::Releases().at(position))->id;
}

// Leaves its object open.
Emitter& EmitLoaded(Emitter& out, const Loaded& loaded) {
  out.Open('{').Key("root").Int(loaded.root.bits()).Key("schemas").Open('[');
  for (const Schema* fitting : loaded.schemas) out.Int(fitting->id);
  return out.Close(']');
}

std::string Report(const Loaded& loaded) {
  Emitter out;
  return EmitLoaded(out, loaded).Close('}').Take();
}

std::string Report(const std::vector<Workload>& workloads) {
  Emitter out;
  out.Open('[');
  for (const Workload& workload : workloads) {
    EmitLoaded(out, workload.module).Key("begin").Int(workload.begin).Key("end").Int(workload.end);
    out.Key("line").Int(workload.line).Key("hash").String(std::to_string(workload.hash)).Close('}');
  }
  return out.Close(']').Take();
}

// A negative `schema` stands for none, here and below.
std::string LoadInput(int32_t schema) {
  Session& session = TheSession();
  const PaddedText text = TakeInput();
  const Schema* given = schema < 0 ? nullptr : &session.catalog[static_cast<uint32_t>(schema)];
  return IsDatabaseFile(text.view())
             ? Report(LoadWorkloads(session.graph, session.catalog, text, given))
             : Report(Load(session.graph, session.catalog, text, given));
}

std::string ReadPrintedValue(uint32_t value) {
  Session& session = TheSession();
  const Schema& script = *session.catalog.ForRelease(kScriptRelease);
  return Report(Loaded{ReadPrinted(session.graph, script, Value::FromBits(value)), {&script}});
}

void SaveToOutput(uint32_t value, int32_t schema) {
  Session& session = TheSession();
  const Schema& chosen = schema < 0 ? *session.catalog.ForRelease(Catalog::Releases().front())
                                    : session.catalog[static_cast<uint32_t>(schema)];
  SetOutput(WriteJsonGraph(session.graph, Value::FromBits(value), chosen));
}

// Turns the graph that was just saved into a line of a workload file.
void FrameOutput(uint64_t hash) { SetOutput(WriteWorkloadLine(hash, TheSession().output)); }

}  // namespace

EMSCRIPTEN_BINDINGS(formats) {
  emscripten::function("addSchema", kGuarded<AddSchemaFromInput>);
  emscripten::function("builtInReleases", kGuarded<BuiltInReleases>);
  emscripten::function("schemaOfRelease", kGuarded<SchemaOfRelease>);
  emscripten::function("frameWorkload", kGuarded<FrameOutput>);
  emscripten::function("load", kGuarded<LoadInput>);
  emscripten::function("readPrinted", kGuarded<ReadPrintedValue>);
  emscripten::function("save", kGuarded<SaveToOutput>);
}

}  // namespace irlens::bindings
