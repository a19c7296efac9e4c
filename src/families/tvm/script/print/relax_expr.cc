// Relax's constants, tuples and shapes.

#include "families/tvm/script/print/relax.h"
#include "graph/describe.h"
#include "graph/dtype.h"
#include "graph/tensor.h"
#include "graph/tensor_elements.h"

namespace irlens {
namespace {

SyntaxId Constant(Translator& t, Value constant) {
  const Value data = t.GetAny(constant, {"value", "data"});
  const Tag tag = t.graph().TagOf(data);
  if (tag == Tag::kDataType) return t.Call(t.R("dtype"), {t.Expr(data)});
  if (tag != Tag::kTensor) return kNoSyntax;
  const TensorView tensor = TensorOf(t.graph(), data);
  const SyntaxId scalar = ScalarIn(t, tensor);
  if (scalar == kNoSyntax) return t.Metadata(constant, "ir.GenericConst");
  const Value type = t.Get(constant, Part::kTypeOf);
  if (IsDTensorType(t, type))
    return t.Call(t.R("dist.const"), {t.From(data, scalar), t.Expr(type)});
  return t.Call(t.R("const"),
                {t.From(data, scalar), t.From(data, t.String(DataTypeName(tensor.dtype)))});
}

SyntaxId StringImm(Translator& t, Value string) {
  if (t.dialect() != Dialect::kRelax && t.Is(string, "ir.StringImm")) return kNoSyntax;
  return t.Call(t.R("str"), {t.Expr(t.Get(string, Part::kValue))});
}

// Relax and Relay write integers of every width bare.
SyntaxId IntImm(Translator& t, Value literal) {
  const Value value = t.Get(literal, Part::kValue);
  const std::optional<int64_t> number = t.IntOf(value);
  const bool is_graph_level = t.dialect() == Dialect::kRelax || t.dialect() == Dialect::kRelay;
  if (!is_graph_level || !number) return kNoSyntax;
  const auto dtype = ScalarTypeOf(t.graph(), t.GetAny(literal, {"ty", "dtype"}));
  return t.From(value, dtype && dtype->code == kDLBool ? t.Bool(*number != 0) : t.Int(*number));
}

SyntaxId PrimValue(Translator& t, Value wrapper) {
  return t.Expr(t.Get(wrapper, Part::kValue), Dialect::kRelax);
}

SyntaxId Tuple(Translator& t, Value tuple) {
  const std::span<const Value> fields = t.ItemsOf(t.Get(tuple, Part::kFields));
  if (t.dialect() == Dialect::kAny) t.SetDialect(Dialect::kRelax);
  return fields.empty() ? t.Call(t.R("tuple")) : t.Tuple(t.Exprs(fields));
}

SyntaxId TupleGetItem(Translator& t, Value item) {
  if (t.dialect() == Dialect::kAny) t.SetDialect(Dialect::kRelax);
  const SyntaxId tuple = t.Expr(t.Get(item, Part::kTuple));
  return t.Index(tuple, {t.Expr(t.Get(item, Part::kIndex))});
}

SyntaxId ShapeExpr(Translator& t, Value shape) {
  t.SetDialect(Dialect::kRelax);
  return t.Call(t.R("shape"), {WithDimensions(t, t.List(), t.Get(shape, "values"))});
}

SyntaxId ExternFunc(Translator& t, Value function) {
  t.SetDialect(Dialect::kRelax);
  const Value type = t.Get(function, Part::kTypeOf);
  const bool is_opaque = t.Get(type, Part::kParams).is_none() && !t.Get(type, "purity").is_true() &&
                         IsAnyType(t, t.Get(type, "ret"));
  return t.Call(t.R("ExternFunc"), {t.Expr(t.Get(function, "global_symbol")),
                                    is_opaque || !IsKnownType(t, type) ? kNoSyntax : t.Expr(type)});
}

}  // namespace

SyntaxId ScalarIn(Translator& t, const TensorView& tensor) {
  const DLDataType dtype = tensor.dtype;
  const bool is_whole_bytes = dtype.bits % 8 == 0 && dtype.bits > 0 && dtype.bits <= 64;
  if (!tensor.shape.empty() || dtype.lanes != 1 || !is_whole_bytes ||
      tensor.data.size() * 8 < dtype.bits) {
    return kNoSyntax;
  }
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is checked above.
  const uint64_t bits = ReadBits(tensor.data.data(), 0, dtype.bits);
  if (dtype.code == kDLBool) return t.Bool(bits != 0);
  if (dtype.code == kDLInt) return t.Int(DecodeSigned(dtype, bits));
  if (dtype.code == kDLFloat && NumberKindOf(dtype) == NumberKind::kFloat) {
    return t.Float(DecodeFloat(dtype, bits));
  }
  return kNoSyntax;
}

void AddRelaxExprRules(Rules& rules) {
  rules.Expr({"ir.GenericConst", "relax.expr.Constant", "relax.expr.DataTypeImm"}, Constant);
  rules.Expr({"ir.StringImm", "relax.expr.StringImm"}, StringImm, Dialect::kRelax);
  rules.Expr({"ir.IntImm"}, IntImm, Dialect::kRelax);
  rules.Expr({"ir.IntImm"}, IntImm, Dialect::kRelay);
  rules.Expr({"relax.expr.PrimValue"}, PrimValue);
  rules.Expr(Concept::kTuple, Tuple, Dialect::kRelax);
  rules.Expr(Concept::kTupleGetItem, TupleGetItem, Dialect::kRelax);
  rules.Expr({"relax.expr.ShapeExpr"}, ShapeExpr);
  rules.Expr(Concept::kExternFunc, ExternFunc);
}

}  // namespace irlens
