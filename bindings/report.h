#pragma once

#include "json/emitter.h"
#include "report/site.h"

namespace irlens::bindings {

// As `Sites` in npm/diff/site.ts.
void EmitSites(Emitter& out, const Location& location);

}  // namespace irlens::bindings
