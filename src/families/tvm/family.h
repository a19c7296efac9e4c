#pragma once

#include <memory>

#include "families/tvm/schemas/catalog.h"
#include "family/family.h"

namespace irlens {

// Relax, TIR and Relay as JSON graphs of any release. It can show and hash any value at all.
std::unique_ptr<Family> MakeTvmFamily(Catalog& catalog);

// TVMScript that was read as text. Python has no mark to know it by, so this family takes any text
// that is not a JSON graph. A family that is registered later is asked before it.
std::unique_ptr<Family> MakeScriptFamily(Catalog& catalog);

}  // namespace irlens
