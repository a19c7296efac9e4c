#pragma once

#include "families/tvm/script/print/translator.h"

namespace irlens::tir {

// `start + extent`, folded as TVM would. The IR holds extents and the text shows ends.
SyntaxId EndOf(Translator& t, Value start, Value extent);
// The same for the lanes of a ramp, whose stride is constant.
SyntaxId EndOfRamp(Translator& t, Value ramp);

// Queues a field of `node`.
inline SyntaxId Field(Translator& t, Value node, std::string_view name) {
  return t.Expr(t.Get(node, name));
}
// A sequence as a tuple.
inline SyntaxId TupleOf(Translator& t, Value sequence) {
  return t.From(sequence, t.Tuple(t.Exprs(t.ItemsOf(sequence))));
}
// `T.a.b` for "a.b".
SyntaxId Dotted(Translator& t, std::string_view name);

}  // namespace irlens::tir
