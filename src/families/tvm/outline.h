#pragma once

#include "family/outline.h"

namespace irlens {

// The statements of Relax and TIR, in any release. Other types are outlined by inference.
Outline TvmOutline(const Graph& graph, Value lhs, Value rhs);

}  // namespace irlens
