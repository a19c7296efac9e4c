// Relax's types, which TVM 0.25 called struct info.

#include <string>

#include "families/tvm/script/print/module.h"
#include "families/tvm/script/print/relax.h"
#include "graph/describe.h"
#include "graph/dtype.h"

namespace irlens {
namespace {

constexpr int64_t kUnknownRank = -1;
constexpr int64_t kShardingKind = 0;

// `R.name` alone where it would have no arguments.
SyntaxId CallIfNeeded(Translator& t, std::string_view name, SyntaxTree::Items arguments) {
  const SyntaxId callee = t.R(name);
  for (const SyntaxId argument : arguments) {
    if (argument != kNoSyntax) return t.Call(callee, arguments);
  }
  return callee;
}

// Each part of a tensor type is kNoSyntax when it is unknown.

SyntaxId TensorShape(Translator& t, Value tensor) {
  const Value shape = t.Get(tensor, "shape");
  if (shape.is_none()) return kNoSyntax;
  if (!t.Is(shape, "relax.expr.ShapeExpr") || t.IsHeavy(shape)) return t.Expr(shape);
  return t.From(shape, WithDimensions(t, t.Tuple(), t.Get(shape, "values")));
}

SyntaxId ElementType(Translator& t, Value tensor) {
  const Value dtype = t.Get(tensor, "dtype");
  const std::optional<DLDataType> scalar = ScalarTypeOf(t.graph(), dtype);
  const std::string name = scalar ? DataTypeName(*scalar) : "";
  if (name.empty()) return kNoSyntax;
  const SyntaxId spelled = t.String(name);
  const Value wrapped = t.Get(dtype, "dtype");
  return t.From(dtype, wrapped.is_none() ? spelled : t.From(wrapped, spelled));
}

// A shape says the rank too.
SyntaxId RankKeyword(Translator& t, Value tensor) {
  const Value rank = t.Get(tensor, "ndim");
  if (!t.Get(tensor, "shape").is_none() || t.IntOf(rank) == kUnknownRank) return kNoSyntax;
  return t.Keyword("ndim", t.Expr(rank));
}

SyntaxId TensorType(Translator& t, Value tensor) {
  t.SetDialect(Dialect::kRelax);
  return CallIfNeeded(
      t, "Tensor",
      {TensorShape(t, tensor), t.Keyword("dtype", ElementType(t, tensor)), RankKeyword(t, tensor),
       t.Keyword("vdevice", VDeviceString(t, t.Get(tensor, "vdevice")))});
}

SyntaxId DTensorType(Translator& t, Value type) {
  t.SetDialect(Dialect::kRelax);
  const Value tensor = t.GetAny(type, {"tensor_ty", "tensor_sinfo"});
  if (tensor.is_none()) return kNoSyntax;
  const SyntaxId shape = TensorShape(t, tensor);
  const SyntaxId dtype = ElementType(t, tensor);
  const SyntaxId mesh = t.Expr(t.Get(type, "device_mesh"));
  const SyntaxId placement = t.Expr(t.Get(type, "placement"));
  if (shape != kNoSyntax && dtype != kNoSyntax) {
    return t.Call(t.R("DTensor"), {shape, dtype, mesh, placement});
  }
  return t.Call(t.R("DTensor"), {shape, t.Keyword("dtype", dtype), t.Keyword("device_mesh", mesh),
                                 t.Keyword("placement", placement), RankKeyword(t, tensor)});
}

SyntaxId Placement(Translator& t, Value placement) {
  std::string text;
  for (const Value spec : t.ItemsOf(t.Get(placement, "dim_specs"))) {
    const std::optional<int64_t> axis = t.IntOf(t.Get(spec, "axis"));
    if (!axis) return kNoSyntax;
    if (!text.empty()) text += ", ";
    const bool is_sharded = t.IntOf(t.Get(spec, "kind")) == kShardingKind;
    text += is_sharded ? "S[" + std::to_string(*axis) + "]" : "R";
  }
  return t.String(text);
}

SyntaxId ShapeType(Translator& t, Value type) {
  t.SetDialect(Dialect::kRelax);
  const Value values = t.Get(type, "values");
  return t.Call(t.R("Shape"), {values.is_none() ? t.Keyword("ndim", t.Expr(t.Get(type, "ndim")))
                                                : WithDimensions(t, t.List(), values)});
}

SyntaxId TupleType(Translator& t, Value type) {
  if (t.dialect() != Dialect::kRelax && t.Is(type, "ir.TupleType")) return kNoSyntax;
  return CallIfNeeded(t, "Tuple", t.Exprs(t.ItemsOf(t.Get(type, Part::kFields)), Dialect::kRelax));
}

SyntaxId RelaxFuncType(Translator& t, Value type) {
  t.SetDialect(Dialect::kRelax);
  const Value params = t.Get(type, Part::kParams);
  const Value result = t.Get(type, "ret");
  const Value purity = t.Get(type, "purity");
  if (params.is_none()) {
    return CallIfNeeded(t, "Callable",
                        {IsAnyType(t, result) ? kNoSyntax : t.Keyword("ret", t.Expr(result)),
                         purity.is_true() ? t.Keyword("purity", t.Expr(purity)) : kNoSyntax});
  }
  const SyntaxId returns = t.Expr(result);
  return t.Call(t.R("Callable"),
                {t.From(params, t.Tuple(t.Exprs(t.ItemsOf(params)))), returns, t.Expr(purity)});
}

SyntaxId FuncType(Translator& t, Value type) {
  const Value params = t.Get(type, "arg_types");
  const Value result = t.Get(type, "ret_type");
  if (t.dialect() != Dialect::kRelax) {
    return t.Call(t.I("FuncType"), {t.Expr(params), t.Expr(result)});
  }
  return t.Call(t.R("Callable"),
                {t.From(params, t.Tuple(t.Exprs(t.ItemsOf(params)))), t.Expr(result)});
}

// Later releases keep only the dtype. A variable as the value is shown, since this may define it.
SyntaxId PrimStructInfo(Translator& t, Value info) {
  const Value value = t.Get(info, Part::kValue);
  if (t.Is(value, Concept::kVar) && !t.IsDefined(value)) {
    return t.Call(t.R("Prim"), {t.Keyword("value", t.Expr(value, Dialect::kRelax))});
  }
  const Value dtype = t.Get(info, "dtype");
  const std::optional<DLDataType> scalar = ScalarTypeOf(t.graph(), dtype);
  const std::string name = scalar ? DataTypeName(*scalar) : "";
  return name.empty() ? kNoSyntax : t.From(dtype, t.T(name));
}

SyntaxId AnyType(Translator& t, Value /*type*/) { return t.R("Any"); }
SyntaxId PackedFuncType(Translator& t, Value /*type*/) { return t.R("PackedFunc"); }
SyntaxId StringType(Translator& t, Value /*type*/) { return t.Call(t.I("StringType")); }

}  // namespace

void AddRelaxTypeRules(Rules& rules) {
  rules.Expr({"relax.TensorType", "relax.TensorStructInfo", "relax.DynTensorType"}, TensorType);
  rules.Expr({"relax.DTensorType", "relax.DTensorStructInfo"}, DTensorType);
  rules.Expr({"relax.distributed.Placement"}, Placement);
  rules.Expr({"relax.ShapeType", "relax.ShapeStructInfo"}, ShapeType);
  rules.Expr(Concept::kTupleType, TupleType, Dialect::kRelax);
  rules.Expr({"relax.FuncType", "relax.FuncStructInfo"}, RelaxFuncType);
  rules.Expr({"ir.FuncType"}, FuncType);
  rules.Expr({"relax.PrimStructInfo"}, PrimStructInfo);
  rules.Expr({"relax.AnyType", "relax.ObjectStructInfo", "relax.ObjectType"}, AnyType);
  rules.Expr({"relax.PackedFuncType"}, PackedFuncType);
  rules.Expr({"ir.StringType"}, StringType);
}

}  // namespace irlens
