#include "families/tvm/script/print/tir.h"
#include "families/tvm/script/print/tir_buffers.h"
#include "families/tvm/script/print/tir_exprs.h"
#include "families/tvm/script/print/tir_nodes.h"

// Loads, stores and regions.

namespace irlens::tir {
namespace {

Value BufferOf(const Translator& t, Value access) {
  return t.GetAny(access, {"source", "buffer", "producer"});
}

bool NamesScalar(const Translator& t, Value access) {
  return ListOf(t, access, "indices").size() == 1 && IsScalarBuffer(t, BufferOf(t, access));
}

SyntaxId SlicedIndex(Translator& t, Value index) {
  if (!IsKind(t, index, "Ramp")) return t.Expr(index);
  const Value stride = t.Get(index, "stride");
  const auto step = ConstantOf(t, stride);
  if (!step) return t.Expr(index);
  const SyntaxId start = Field(t, index, "base");
  const SyntaxId stop = EndOfRamp(t, index);
  return t.From(index, t.Slice(start, stop, step == 1 ? kNoSyntax : t.Expr(stride)));
}

std::vector<SyntaxId> SlicedIndices(Translator& t, Value access) {
  std::vector<SyntaxId> indices;
  for (const Value index : ListOf(t, access, "indices")) indices.push_back(SlicedIndex(t, index));
  return indices;
}

SyntaxId Load(Translator& t, Value load) {
  t.SetDialect(Dialect::kTir);
  const Value buffer = BufferOf(t, load);
  if (const Value mask = t.Get(load, "predicate"); !mask.is_none()) {
    const SyntaxId method = t.Attr(BufferObject(t, buffer), "vload");
    return t.Call(method, {Field(t, load, "indices"), t.Keyword("predicate", t.Expr(mask))});
  }
  const SyntaxId name = t.Expr(buffer);
  if (NamesScalar(t, load)) return name;
  return t.Index(
      name, t.habits().slices_loads ? SlicedIndices(t, load) : t.Exprs(ListOf(t, load, "indices")));
}

bool Store(Translator& t, Value store) {
  t.SetDialect(Dialect::kTir);
  const SyntaxId name = t.Expr(BufferOf(t, store));
  const SyntaxId value = Field(t, store, "value");
  if (const Value mask = t.Get(store, "predicate"); !mask.is_none()) {
    t.Emit(t.ExprStmt(t.Call(t.Attr(name, "vstore"), {Field(t, store, "indices"), value,
                                                      t.Keyword("predicate", t.Expr(mask))})));
  } else if (NamesScalar(t, store)) {
    t.Emit(t.Assign(name, value));
  } else {
    t.Emit(t.Assign(t.Index(name, SlicedIndices(t, store)), value));
  }
  return true;
}

SyntaxId Region(Translator& t, Value region) {
  t.SetDialect(Dialect::kTir);
  return Sliced(t, BufferOf(t, region), t.Get(region, "region"));
}

}  // namespace

SyntaxId Sliced(Translator& t, Value buffer, Value ranges) {
  const SyntaxId name = BufferObject(t, buffer);
  std::vector<SyntaxId> slices;
  for (const Value range : t.ItemsOf(ranges)) {
    const Value start = t.Get(range, "min");
    const Value extent = t.Get(range, "extent");
    const SyntaxId first = t.Expr(start);
    const bool is_point = ConstantOf(t, extent) == 1;
    slices.push_back(t.From(range, is_point ? first : t.Slice(first, EndOf(t, start, extent))));
  }
  return t.Index(name, slices);
}

void AddAccessRules(Rules& rules) {
  AddExpr(rules, {"TensorLoad", "BufferLoad", "ProducerLoad"}, Load);
  AddExpr(rules, {"TensorRegion", "BufferRegion"}, Region);
  AddStmt(rules, {"BufferStore", "ProducerStore"}, Store);
}

}  // namespace irlens::tir
