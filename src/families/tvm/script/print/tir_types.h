#pragma once

#include <dlpack/dlpack.h>

#include <string>

#include "families/tvm/script/print/translator.h"

namespace irlens::tir {

// The dict that makes a target, with its host's inside.
SyntaxId TargetConfig(Translator& t, Value target);
std::string Spell(DLDataType dtype);
// "float32", for a dtype or a PrimType.
SyntaxId DataTypeString(Translator& t, Value type);
// The type of a variable, or its dtype where it has no other.
Value DeclaredTypeOf(const Translator& t, Value var);
// `T.int32` or `T.handle("float32")`, for a type or a dtype.
SyntaxId Annotation(Translator& t, Value type);
// `T.int32()` or `T.handle("float32")`: a new variable of that type.
SyntaxId Instance(Translator& t, Value type);
// The same for the type of a variable, as its declaration has it.
SyntaxId Declared(Translator& t, Value var);

}  // namespace irlens::tir
