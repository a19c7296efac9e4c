#include <emscripten/bind.h>

#include "api/load.h"
#include "api/programs.h"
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

std::string LoadPiece(int32_t schema, uint32_t first_line) {
  const PaddedText text = TakeInput();
  return Report(ReaderOf(TheSession(), text.view())
                    .LoadPiece(TheSession().graph, text, SchemaOrNull(schema), first_line));
}

std::string LoadPickOfInput(int32_t schema, const std::string& pick) {
  return Report(LoadPick(TheSession(), TakeInput(), SchemaOrNull(schema), pick));
}

std::string LoadAllOfInput(int32_t schema) {
  Emitter out;
  out.Open('[');
  for (const LoadedProgram& program : LoadAll(TheSession(), TakeInput(), SchemaOrNull(schema))) {
    EmitLoaded(out, program.loaded).Key("begin").Int(program.begin).Key("end").Int(program.end);
    out.Key("name").String(program.name).Key("line").Int(program.line).Close('}');
  }
  return out.Close(']').Take();
}

std::string SplitInput() {
  Emitter out;
  out.Open('[');
  for (const LogEntry& dump : SplitLog(TheSession(), TakeInput().view())) {
    out.Open('{').Key("pass").String(dump.pass).Key("before").Bool(dump.is_before);
    out.Key("failed").Bool(dump.has_failed).Key("scope");
    dump.scope.empty() ? out.Null() : out.String(dump.scope);
    out.Key("appendix").Open('[').Int(dump.appendix.begin).Int(dump.appendix.end).Close(']');
    out.Key("line")
        .Int(dump.line)
        .Key("begin")
        .Int(dump.range.begin)
        .Key("end")
        .Int(dump.range.end)
        .Close('}');
  }
  return out.Close(']').Take();
}

// A bit each for converting the left, converting the right, and being approximate.
uint32_t ChooseForm(int32_t lhs, int32_t rhs, bool share_a_release) {
  const auto [converts, is_approximate] =
      ChooseCommonForm(TheSession(), {SchemaOrNull(lhs), SchemaOrNull(rhs)}, share_a_release);
  return (converts[0] ? 1 : 0) | (converts[1] ? 2 : 0) | (is_approximate ? 4 : 0);
}

std::string CommonForm(uint32_t value, int32_t schema, uint32_t other) {
  Session& session = TheSession();
  return Report(session.families.Of(SchemaOrNull(schema))
                    .CommonForm(session.graph, Value::FromBits(value), Value::FromBits(other)));
}

std::string AlignedWith(uint32_t bits, uint32_t other) {
  Session& session = TheSession();
  const Value value = Value::FromBits(bits);
  const std::optional<Loaded> copy =
      session.FamilyOf(value).AlignedWith(session.graph, value, Value::FromBits(other));
  return copy ? Report(*copy) : "null";
}

std::string FunctionName(uint32_t bits) {
  const Value value = Value::FromBits(bits);
  return Emitter()
      .String(TheSession().FamilyOf(value).FunctionName(TheSession().graph, value))
      .Take();
}

std::string NotCompared(uint32_t lhs, uint32_t rhs) {
  Session& session = TheSession();
  const Value left = Value::FromBits(lhs);
  Emitter out;
  out.Open('[');
  for (const std::string& phrase :
       session.FamilyOf(left).NotCompared(session.graph, left, Value::FromBits(rhs)))
    out.String(phrase);
  return out.Close(']').Take();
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
  emscripten::function("loadPiece", kGuarded<LoadPiece>);
  emscripten::function("loadPick", kGuarded<LoadPickOfInput>);
  emscripten::function("loadAll", kGuarded<LoadAllOfInput>);
  emscripten::function("splitLog", kGuarded<SplitInput>);
  emscripten::function("alignedWith", kGuarded<AlignedWith>);
  emscripten::function("functionName", kGuarded<FunctionName>);
  emscripten::function("notCompared", kGuarded<NotCompared>);
  emscripten::function("chooseForm", kGuarded<ChooseForm>);
  emscripten::function("commonForm", kGuarded<CommonForm>);
  emscripten::function("save", kGuarded<SaveToOutput>);
}

}  // namespace irlens::bindings
