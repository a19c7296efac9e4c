// The nodes of TIR that TVM had dropped by 0.25. Those with no syntax today keep their last.

#include <algorithm>

#include "families/tvm/script/print/tir.h"
#include "families/tvm/script/print/tir_buffers.h"
#include "families/tvm/script/print/tir_exprs.h"
#include "families/tvm/script/print/tir_nodes.h"
#include "families/tvm/script/print/tir_scope.h"
#include "families/tvm/script/print/tir_types.h"

namespace irlens::tir {
namespace {

// Nothing for a condition that always holds, in every lane.
SyntaxId Condition(Translator& t, Value node, std::string_view field) {
  const Value condition = t.Get(node, field);
  const Value lane = IsKind(t, condition, "Broadcast") ? t.Get(condition, "value") : condition;
  if (condition.is_none() || ConstantOf(t, lane) == 1) return kNoSyntax;
  return t.Keyword(field, t.Expr(condition));
}

SyntaxId Annotations(Translator& t, Value node) {
  const Value annotations = t.Get(node, "annotations");
  if (t.EntriesOf(annotations).empty()) return kNoSyntax;
  return t.Keyword("annotations", t.Expr(annotations));
}

// Whether the allocation and the declaration in it are together what AllocBuffer is today.
bool AllocatesItsBuffer(Translator& t, Value allocation, Value declaration) {
  if (!IsKind(t, declaration, "DeclBuffer")) return false;
  const Buffer buffer(t, t.Get(declaration, "buffer"));
  return IsBuffer(t, buffer.node) && buffer.data == t.Get(allocation, "buffer_var") &&
         !t.IsDefined(buffer.data) && ConstantOf(t, t.Get(allocation, "condition")) == 1 &&
         SameDataType(DataTypeOf(t, allocation), DataTypeOf(t, buffer.fields)) &&
         std::ranges::equal(buffer.shape, ListOf(t, allocation, "extents"),
                            [&](Value a, Value b) { return SameExpr(t, a, b); });
}

bool Allocate(Translator& t, Value allocation) {
  t.SetDialect(Dialect::kTir);
  if (const Value inner = t.Get(allocation, "body"); AllocatesItsBuffer(t, allocation, inner)) {
    const Value annotations = t.Get(allocation, "annotations");
    t.Emit(t.From(inner, Allocation(t, t.Get(inner, "buffer"), annotations)));
    if (ScopeOf(t).sole_statement == allocation) ScopeOf(t).sole_statement = inner;
    ContinueWithBody(t, inner);
    return true;
  }
  const Value var = t.Get(allocation, "buffer_var");
  const Value scope = t.Get(DeclaredTypeOf(t, var), "storage_scope");
  const SyntaxId call = t.Call(
      t.T("allocate"), {Field(t, allocation, "extents"), DataTypeString(t, TypeOf(t, allocation)),
                        t.StringOf(scope).empty() ? t.String("global") : t.Expr(scope),
                        Condition(t, allocation, "condition"), Annotations(t, allocation)});
  t.Emit(t.Assign(t.Define(var), call));
  ContinueWithBody(t, allocation);
  return true;
}

bool AllocateConst(Translator& t, Value allocation) {
  t.SetDialect(Dialect::kTir);
  const Value stored_at = t.Get(allocation, "irmod_storage_idx");
  const SyntaxId call =
      t.Call(t.T("allocate_const"),
             {Field(t, allocation, "data"), DataTypeString(t, TypeOf(t, allocation)),
              Field(t, allocation, "extents"), Annotations(t, allocation),
              stored_at.is_none() ? kNoSyntax : t.Keyword("irmod_storage_idx", t.Expr(stored_at))});
  t.Emit(t.Assign(t.Define(t.Get(allocation, "buffer_var")), call));
  ContinueWithBody(t, allocation);
  return true;
}

bool Realize(Translator& t, Value realize) {
  t.SetDialect(Dialect::kTir);
  const SyntaxId region =
      Sliced(t, t.GetAny(realize, {"buffer", "producer"}), t.Get(realize, "bounds"));
  const Value scope = t.Get(realize, "storage_scope");
  t.Emit(t.ExprStmt(
      t.Call(t.T("realize"), {region, t.StringOf(scope).empty() ? kNoSyntax : t.Expr(scope),
                              Condition(t, realize, "condition")})));
  ContinueWithBody(t, realize);
  return true;
}

bool Prefetch(Translator& t, Value prefetch) {
  t.SetDialect(Dialect::kTir);
  t.Emit(t.ExprStmt(
      t.Call(t.T("prefetch"), {Field(t, prefetch, "buffer"), Field(t, prefetch, "bounds")})));
  return true;
}

// Up to 0.8, flat memory is reached through its pointer, which may be read as another type.
SyntaxId PointerLoad(Translator& t, Value load) {
  t.SetDialect(Dialect::kTir);
  const Value var = t.Get(load, "buffer_var");
  const auto element = DataTypeOf(t, t.Get(DeclaredTypeOf(t, var), "element_type"));
  const auto loaded = DataTypeOf(t, load);
  const bool is_retyped =
      element && loaded && (element->code != loaded->code || element->bits != loaded->bits);
  const SyntaxId pointer = t.Expr(var);
  const SyntaxId index = Field(t, load, "index");
  const SyntaxId mask = Condition(t, load, "predicate");
  if (mask == kNoSyntax && !is_retyped) return t.Index(pointer, {index});
  return t.Call(t.T("load"), {DataTypeString(t, TypeOf(t, load)), pointer, index, mask});
}

bool PointerStore(Translator& t, Value store) {
  t.SetDialect(Dialect::kTir);
  const SyntaxId pointer = Field(t, store, "buffer_var");
  const SyntaxId index = Field(t, store, "index");
  const SyntaxId value = Field(t, store, "value");
  const SyntaxId mask = Condition(t, store, "predicate");
  t.Emit(mask == kNoSyntax ? t.Assign(t.Index(pointer, {index}), value)
                           : t.ExprStmt(t.Call(t.T("store"), {pointer, index, value, mask})));
  return true;
}

}  // namespace

void AddOlderRules(Rules& rules) {
  AddStmt(rules, {"Allocate"}, Allocate);
  AddStmt(rules, {"AllocateConst"}, AllocateConst);
  AddStmt(rules, {"BufferRealize", "ProducerRealize"}, Realize);
  AddStmt(rules, {"Prefetch"}, Prefetch);
  AddStmt(rules, {"Store"}, PointerStore);
  AddExpr(rules, {"Load"}, PointerLoad);
  AddExpr(rules, {"Any"}, [](Translator& t, Value /*any*/) { return t.Call(t.T("Any")); });
  rules.Expr({"runtime.BoxInt", "runtime.BoxFloat", "runtime.BoxBool"},
             [](Translator& t, Value box) { return Field(t, box, "value"); });
}

}  // namespace irlens::tir
