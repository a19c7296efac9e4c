#include "api/modules.h"

#include <emscripten/bind.h>

#include <algorithm>

#include "session.h"

namespace irlens::bindings {
namespace {

std::string Duplicates(uint32_t module, uint32_t flags, uint32_t ignore_attrs) {
  Emitter out;
  out.Open('[');
  for (const auto& group : DuplicateFunctions(TheSession(), Value::FromBits(module),
                                              OptionsFrom(flags, ignore_attrs))) {
    out.Open('[');
    for (const Symbol& symbol : group) out.String(symbol.name);
    out.Close(']');
  }
  return out.Close(']').Take();
}

// The positions in Graph::SlotsOf that a path takes.
void EmitSlots(Emitter& out, const Path& path) {
  out.Open('[');
  for (const Step& step : path) {
    out.Int(step.kind == StepKind::kMapItem ? (2 * step.position) + 1 : step.position);
  }
  out.Close(']');
}

// Each function's name and slots, in the module's order. Null if it is no module.
std::string FunctionRoutes(uint32_t bits) {
  const Session& session = TheSession();
  const Value module = Value::FromBits(bits);
  const Family& family = session.FamilyOf(module);
  if (!family.IsScope(session.graph, module)) return "null";
  std::vector<Symbol> functions = FunctionsOf(session.graph, family, module);
  std::ranges::sort(functions, [](const Symbol& lhs, const Symbol& rhs) {
    return std::ranges::lexicographical_compare(lhs.steps, rhs.steps, {}, &Step::position,
                                                &Step::position);
  });
  Emitter out;
  out.Open('[');
  for (const Symbol& function : functions) {
    EmitSlots(out.Open('[').String(function.name), function.steps);
    out.Close(']');
  }
  return out.Close(']').Take();
}

std::string PlacesOfPart(uint32_t whole, uint32_t bits) {
  const Session& session = TheSession();
  const Value dump = Value::FromBits(bits);
  const std::optional<PartPlaces> places =
      session.FamilyOf(dump).PlacesOfPart(session.graph, Value::FromBits(whole), dump);
  if (!places) return "null";
  Emitter out;
  EmitSlots(out.Open('{').Key("inDump"), places->in_dump);
  EmitSlots(out.Key("end"), places->end);
  out.Key("inWhole").Open('[');
  for (const Path& path : places->in_whole) EmitSlots(out, path);
  out.Close(']').Key("inherited").Open('[');
  for (const FieldIndex field : places->inherited) out.Int(field);
  return out.Close(']').Close('}').Take();
}

}  // namespace

EMSCRIPTEN_BINDINGS(modules) {
  emscripten::function("duplicates", kGuarded<Duplicates>);
  emscripten::function("functionRoutes", kGuarded<FunctionRoutes>);
  emscripten::function("placesOfPart", kGuarded<PlacesOfPart>);
}

}  // namespace irlens::bindings
