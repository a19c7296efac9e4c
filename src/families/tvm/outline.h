#pragma once

#include "family/type_outline.h"

namespace irlens {

// The statements of Relax, Relay and TIR, in any release. `type` must be one of TVM's.
TypeOutline TvmOutlineOf(const Type& type);

}  // namespace irlens
