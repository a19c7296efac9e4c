#include "families/tvm/script/print/tir_exprs.h"

#include <array>

#include "families/tvm/script/print/tir.h"
#include "families/tvm/script/print/tir_nodes.h"
#include "families/tvm/script/print/tir_types.h"

namespace irlens::tir {
namespace {

SyntaxId IntImm(Translator& t, Value literal) {
  const auto dtype = DataTypeOf(t, literal);
  if (!dtype) return kNoSyntax;
  const Value value = t.Get(literal, "value");
  const auto number = t.IntOf(value);
  const bool is_bool = dtype->code == kDLBool || (dtype->code == kDLUInt && dtype->bits == 1);
  const bool is_truth = is_bool && number && (*number == 0 || *number == 1);
  const SyntaxId digits =
      number ? t.From(value, is_truth ? t.Bool(*number == 1) : t.Int(*number)) : t.Expr(value);
  if (SameDataType(dtype, kInt32)) return digits;
  return t.Call(t.From(TypeOf(t, literal), t.T(Spell(*dtype))), {digits});
}

SyntaxId FloatImm(Translator& t, Value literal) {
  const auto dtype = DataTypeOf(t, literal);
  if (!dtype) return kNoSyntax;
  return t.Call(t.From(TypeOf(t, literal), t.T(Spell(*dtype))), {Field(t, literal, "value")});
}

SyntaxId StringImm(Translator& t, Value literal) {
  const Value text = t.Get(literal, "value");
  return t.StringOf(text).find('\n') == std::string_view::npos ? t.Expr(text) : t.Metadata(literal);
}

SyntaxId Cast(Translator& t, Value cast) {
  return t.Call(t.T("Cast"), {DataTypeString(t, TypeOf(t, cast)), Field(t, cast, "value")});
}

// `T.Kind(field, ...)`
SyntaxId Constructor(Translator& t, Value node, Names fields) {
  const SyntaxId call = t.Call(t.T(KindOf(t, node)));
  for (const std::string_view field : fields) t.Append(call, Field(t, node, field));
  return call;
}

SyntaxId Let(Translator& t, Value let) {
  const SyntaxId value = Field(t, let, "value");
  const SyntaxId where = t.Dict({Field(t, let, "var"), value});
  return t.Call(t.T("Let"), {Field(t, let, "body"), t.Keyword("where", where)});
}

SyntaxId Range(Translator& t, Value range) {
  const Value start = t.Get(range, "min");
  const Value extent = t.Get(range, "extent");
  // Here TVM adds the start to the extent.
  const SyntaxId callee = t.dialect() == Dialect::kTir ? t.T("Range") : t.I("Range");
  // NOLINTNEXTLINE(readability-suspicious-call-argument)
  return t.Call(callee, {t.Expr(start), t.From(extent, EndOf(t, extent, start))});
}

SyntaxId IterVar(Translator& t, Value iter_var) {
  static constexpr std::array<std::string_view, 9> kKinds = {
      "DataPar",  "ThreadIndex", "CommReduce",   "Ordered",   "Opaque",
      "Unrolled", "Vectorized",  "Parallelized", "Tensorized"};
  const Value kind = t.Get(iter_var, "iter_type");
  const auto index = static_cast<uint64_t>(t.IntOf(kind).value_or(-1));
  if (index >= kKinds.size()) return kNoSyntax;
  return t.Call(t.T("iter_var"),
                {Field(t, iter_var, "var"), t.Expr(t.Get(iter_var, "dom"), Dialect::kTir),
                 t.From(kind, t.String(kKinds[index])), Field(t, iter_var, "thread_tag")});
}

// Opens a frame for the parameters that `fields` list. The caller closes it.
std::vector<SyntaxId> OpenLambda(Translator& t, Value node, Names fields) {
  if (t.dialect() == Dialect::kAny) t.SetDialect(Dialect::kTir);
  t.Open(node);
  std::vector<SyntaxId> parameters;
  for (const std::string_view field : fields) {
    for (const Value var : ListOf(t, node, field)) parameters.push_back(t.Define(var));
  }
  return parameters;
}

SyntaxId Reducer(Translator& t, Value reducer) {
  const std::vector<SyntaxId> parameters = OpenLambda(t, reducer, {"lhs", "rhs"});
  const Value results = t.Get(reducer, "result");
  const SyntaxId body =
      t.ItemsOf(results).size() == 1 ? t.Expr(t.ItemsOf(results)[0]) : TupleOf(t, results);
  t.Close();
  return t.Call(t.T("comm_reducer"),
                {t.Lambda(parameters, body), Field(t, reducer, "identity_element")});
}

SyntaxId Mapping(Translator& t, Value map) {
  const std::vector<SyntaxId> parameters = OpenLambda(t, map, {"initial_indices"});
  const SyntaxId body = TupleOf(t, t.Get(map, "final_indices"));
  t.Close();
  return t.Lambda(parameters, body);
}

SyntaxId IndexMap(Translator& t, Value map) {
  const SyntaxId call = t.Call(t.T("index_map"), {Mapping(t, map)});
  const Value inverse = t.Get(map, "inverse_index_map");
  if (IsKind(t, inverse, "IndexMap")) {
    t.Append(call, t.Keyword("inverse_index_map", t.From(inverse, Mapping(t, inverse))));
  }
  return call;
}

SyntaxId Predicate(Translator& t, Value predicate) {
  const std::vector<SyntaxId> parameters = OpenLambda(t, predicate, {"vars"});
  const SyntaxId body = Field(t, predicate, "pred");
  t.Close();
  return t.Lambda(parameters, body);
}

SyntaxId Reduce(Translator& t, Value reduce) {
  const SyntaxId call = t.Call(t.T("reduce"), {Field(t, reduce, "combiner")});
  for (const std::string_view field : {"source", "init", "axis", "condition", "value_index"}) {
    t.Append(call, t.Keyword(field, Field(t, reduce, field)));
  }
  return call;
}

DLDataType Wider(const Translator& t, Value lhs, Value rhs) {
  const DLDataType left = DataTypeOf(t, lhs).value_or(kInt32);
  const DLDataType right = DataTypeOf(t, rhs).value_or(kInt32);
  return right.bits > left.bits ? right : left;
}

SyntaxId Number(Translator& t, int64_t number, DLDataType dtype) {
  return SameDataType(dtype, kInt32) ? t.Int(number) : t.Call(t.T(Spell(dtype)), {t.Int(number)});
}

SyntaxId Widened(Translator& t, Value value, DLDataType dtype) {
  const auto own = DataTypeOf(t, value);
  if (!own || SameDataType(own, dtype)) return t.Expr(value);
  if (const auto number = ConstantOf(t, value)) return t.From(value, Number(t, *number, dtype));
  return t.Call(t.T("Cast"), {t.String(Spell(dtype)), t.Expr(value)});
}

// `origin` is the value that `step` comes from.
SyntaxId PlusConstant(Translator& t, Value start, int64_t step, Value origin, DLDataType dtype) {
  int64_t end = 0;
  const auto first = ConstantOf(t, start);
  if (first && !__builtin_add_overflow(*first, step, &end)) {
    return t.From(origin, Number(t, end, dtype));
  }
  if (step == 0) return Widened(t, start, dtype);
  return t.Operation(Operator::kAdd,
                     {Widened(t, start, dtype), t.From(origin, Number(t, step, dtype))});
}

}  // namespace

SyntaxId EndOf(Translator& t, Value start, Value extent) {
  const DLDataType dtype = Wider(t, start, extent);
  if (ConstantOf(t, start) == 0) return Widened(t, extent, dtype);
  if (const auto step = ConstantOf(t, extent)) return PlusConstant(t, start, *step, extent, dtype);
  return t.Operation(Operator::kAdd, {Widened(t, start, dtype), Widened(t, extent, dtype)});
}

SyntaxId EndOfRamp(Translator& t, Value ramp) {
  const Value base = t.Get(ramp, "base");
  const Value stride = t.Get(ramp, "stride");
  const Value lanes = t.Get(ramp, "lanes");
  const DLDataType dtype = Wider(t, base, stride);
  const auto count = t.IntOf(lanes) ? t.IntOf(lanes) : ConstantOf(t, lanes);
  if (const auto step = Times(count, ConstantOf(t, stride))) {
    return PlusConstant(t, base, *step, lanes, dtype);
  }
  if (ConstantOf(t, stride) == 1) return EndOf(t, base, lanes);
  const SyntaxId start = ConstantOf(t, base) == 0 ? kNoSyntax : t.Expr(base);
  const SyntaxId length =
      t.Operation(Operator::kMultiply, {Widened(t, lanes, dtype), t.Expr(stride)});
  return start == kNoSyntax ? length : t.Operation(Operator::kAdd, {start, length});
}

SyntaxId Dotted(Translator& t, std::string_view name) {
  size_t dot = name.find('.');
  SyntaxId result = t.T(name.substr(0, dot));
  while (dot != std::string_view::npos) {
    name.remove_prefix(dot + 1);
    dot = name.find('.');
    result = t.Attr(result, name.substr(0, dot));
  }
  return result;
}

void AddExprRules(Rules& rules) {
  AddExpr(rules, {"IntImm"}, IntImm);
  AddExpr(rules, {"FloatImm"}, FloatImm);
  AddExpr(rules, {"StringImm"}, StringImm, Dialect::kTir);
  AddExpr(rules, {"Cast"}, Cast);
  AddExpr(rules, {"Select"}, [](Translator& t, Value select) {
    return Constructor(t, select, {"condition", "true_value", "false_value"});
  });
  AddExpr(rules, {"Ramp"}, [](Translator& t, Value ramp) {
    return Constructor(t, ramp, {"base", "stride", "lanes"});
  });
  AddExpr(rules, {"Broadcast"}, [](Translator& t, Value broadcast) {
    return Constructor(t, broadcast, {"value", "lanes"});
  });
  AddExpr(rules, {"Shuffle"}, [](Translator& t, Value shuffle) {
    return Constructor(t, shuffle, {"vectors", "indices"});
  });
  AddExpr(rules, {"Let"}, Let);
  AddExpr(rules, {"Range"}, Range, Dialect::kTir);
  AddExpr(rules, {"IterVar"}, IterVar);
  AddExpr(rules, {"CommReducer"}, Reducer);
  AddExpr(rules, {"IndexMap"}, IndexMap);
  AddExpr(rules, {"LambdaExpr", "Predicate"}, Predicate);
  AddExpr(rules, {"Reduce"}, Reduce);
}

}  // namespace irlens::tir
