#include <emscripten/bind.h>

#include "api/load.h"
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

std::string LoadInput(int32_t schema) {
  return std::visit([](const auto& found) { return Report(found); },
                    LoadFile(TheSession(), TakeInput(), SchemaOrNull(schema)));
}

// A bit each for converting the left, converting the right, and being approximate.
uint32_t ChooseForm(int32_t lhs, int32_t rhs, bool share_a_release) {
  const auto [converts, is_approximate] =
      ChooseCommonForm(TheSession(), {SchemaOrNull(lhs), SchemaOrNull(rhs)}, share_a_release);
  return (converts[0] ? 1 : 0) | (converts[1] ? 2 : 0) | (is_approximate ? 4 : 0);
}

std::string CommonForm(uint32_t value, int32_t schema) {
  Session& session = TheSession();
  return Report(
      session.families.Of(SchemaOrNull(schema)).CommonForm(session.graph, Value::FromBits(value)));
}

void SaveToOutput(uint32_t value, int32_t schema) {
  SetOutput(Save(TheSession(), Value::FromBits(value), SchemaOrNull(schema)));
}

// Turns the graph that was just saved into a line of a workload file.
void FrameOutput(uint64_t hash) { SetOutput(FrameWorkload(hash, TheSession().output)); }

}  // namespace

EMSCRIPTEN_BINDINGS(formats) {
  emscripten::function("addSchema", kGuarded<AddSchemaFromInput>);
  emscripten::function("builtInReleases", kGuarded<BuiltInReleases>);
  emscripten::function("schemaOfRelease", kGuarded<SchemaOfRelease>);
  emscripten::function("frameWorkload", kGuarded<FrameOutput>);
  emscripten::function("load", kGuarded<LoadInput>);
  emscripten::function("chooseForm", kGuarded<ChooseForm>);
  emscripten::function("commonForm", kGuarded<CommonForm>);
  emscripten::function("save", kGuarded<SaveToOutput>);
}

}  // namespace irlens::bindings
