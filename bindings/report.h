#pragma once

#include <string_view>

#include "api/compare.h"
#include "json/emitter.h"

// npm/ops/diff/core.ts describes what these write.

namespace irlens::bindings {

inline constexpr Both<std::string_view> kSideNames{"lhs", "rhs"};

// Adds its keys to an open object.
void EmitExplanation(Emitter& out, const Explanation& explanation);

void EmitSideBySide(Emitter& out, const SideBySide& both);

}  // namespace irlens::bindings
