#pragma once

#include "families/tvm/script/print/tir_buffers.h"

namespace irlens::tir {

// `A.view(...)`, `A.local(...)` or `A.permute(...)`, when `data` is that of a buffer in scope and
// the method would give `buffer`. Otherwise kNoSyntax.
SyntaxId View(Translator& t, const Buffer& buffer, Value data);

}  // namespace irlens::tir
