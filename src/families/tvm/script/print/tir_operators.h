#pragma once

#include <span>
#include <string_view>

#include "families/tvm/script/print/translator.h"

namespace irlens::tir {

// The bit operators were intrinsics before 0.27. kNoSyntax for any other intrinsic.
SyntaxId BitIntrinsic(Translator& t, std::string_view name, std::span<const Value> arguments);

}  // namespace irlens::tir
