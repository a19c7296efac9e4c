#pragma once

#include "json/emitter.h"
#include "report/site.h"

namespace irlens::bindings {

// As `Sites` in npm/ops/diff/site.ts.
void EmitSites(Emitter& out, const Location& location);

// Adds "lhs", "rhs" and "firstLines" to an open object.
void EmitTexts(Emitter& out, const PairText& pair);

}  // namespace irlens::bindings
