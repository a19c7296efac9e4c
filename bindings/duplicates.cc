#include <emscripten/bind.h>

#include "api/modules.h"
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

}  // namespace

EMSCRIPTEN_BINDINGS(duplicates) { emscripten::function("duplicates", kGuarded<Duplicates>); }

}  // namespace irlens::bindings
