#include <algorithm>
#include <string>

#include "families/tvm/script/print/tir.h"
#include "families/tvm/script/print/tir_buffers.h"
#include "families/tvm/script/print/tir_exprs.h"
#include "families/tvm/script/print/tir_nodes.h"
#include "families/tvm/script/print/tir_scope.h"

namespace irlens::tir {
namespace {

// Empty for a kind that a block cannot have.
std::string_view AxisKind(const Translator& t, Value axis) {
  switch (t.IntOf(t.Get(axis, "iter_type")).value_or(-1)) {
    case 0:
      return "spatial";
    case 2:
      return "reduce";
    case 3:
      return "scan";
    case 4:
      return "opaque";
    default:
      return {};
  }
}

// Whether the axis just takes over an enclosing loop.
bool IsRemap(Translator& t, Value axis, Value binding) {
  const std::string_view kind = AxisKind(t, axis);
  if (kind != "spatial" && kind != "reduce") return false;
  const auto& loops = ScopeOf(t).loops;
  const auto loop = loops.find(binding.bits());
  if (loop == loops.end() || !t.IsDefined(binding)) return false;
  const Value domain = t.Get(axis, "dom");
  return SameExpr(t, t.Get(loop->second, "min"), t.Get(domain, "min")) &&
         SameExpr(t, t.Get(loop->second, "extent"), t.Get(domain, "extent"));
}

void EmitAxis(Translator& t, Value axis, Value binding) {
  const Value domain = t.Get(axis, "dom");
  const Value start = t.Get(domain, "min");
  const Value extent = t.Get(domain, "extent");
  const SyntaxId bounds = ConstantOf(t, start) == 0
                              ? t.Expr(extent)
                              : t.Tuple({t.Expr(start), EndOf(t, start, extent)});
  const SyntaxId kind = t.From(t.Get(axis, "iter_type"), t.Attr(t.T("axis"), AxisKind(t, axis)));
  const SyntaxId call =
      t.Call(kind, {t.From(domain, bounds), binding.is_none() ? kNoSyntax : t.Expr(binding)});
  t.Emit(t.From(axis, t.Assign(t.Define(t.Get(axis, "var")), call)));
}

void EmitRemap(Translator& t, std::span<const Value> axes, std::span<const Value> bindings) {
  const SyntaxId vars = t.Tuple();
  std::string kinds;
  for (const Value axis : axes) {
    t.Append(vars, t.From(axis, t.Define(t.Get(axis, "var"))));
    kinds += AxisKind(t, axis) == "spatial" ? 'S' : 'R';
  }
  t.Emit(t.Assign(vars,
                  t.Call(Dotted(t, "axis.remap"), {t.String(kinds), t.List(t.Exprs(bindings))})));
}

// `bindings` is empty or has one for each axis.
void EmitAxes(Translator& t, std::span<const Value> axes, std::span<const Value> bindings) {
  for (size_t first = 0; first < axes.size();) {
    size_t end = first;
    while (end < bindings.size() && IsRemap(t, axes[end], bindings[end])) ++end;
    if (end - first > 1) {
      EmitRemap(t, axes.subspan(first, end - first), bindings.subspan(first, end - first));
      first = end;
    } else {
      EmitAxis(t, axes[first], bindings.empty() ? Value::None() : bindings[first]);
      ++first;
    }
  }
}

void EmitCall(Translator& t, Value origin, std::string_view function, SyntaxTree::Items arguments) {
  t.Emit(t.From(origin, t.ExprStmt(t.Call(t.T(function), arguments))));
}

// `realize` is None for a block by itself.
bool EmitBlock(Translator& t, Value block, Value realize) {
  const std::span<const Value> axes = ListOf(t, block, "iter_vars");
  const std::span<const Value> bindings = ListOf(t, realize, "iter_values");
  if (!KindOf(t, block).ends_with("Block") ||
      (!realize.is_none() && bindings.size() != axes.size()) ||
      std::ranges::any_of(axes, [&](Value axis) { return AxisKind(t, axis).empty(); })) {
    return false;
  }
  t.SetDialect(Dialect::kTir);
  const SyntaxId header = t.Call(
      t.T("sblock"), {Field(t, block, "name_hint"),
                      realize.is_none() ? t.Keyword("no_realize", t.Bool(true)) : kNoSyntax});
  const SyntaxId body = t.Open(block);
  EmitAxes(t, axes, bindings);
  const Value predicate = t.Get(realize, "predicate");
  if (!predicate.is_none() && ConstantOf(t, predicate) != 1) {
    EmitCall(t, predicate, "where", {t.Expr(predicate)});
  }
  for (const std::string_view access : {"reads", "writes"}) {
    EmitCall(t, t.Get(block, access), access, t.Exprs(ListOf(t, block, access)));
  }
  if (const Value annotations = t.Get(block, "annotations"); !t.EntriesOf(annotations).empty()) {
    EmitCall(t, annotations, "sblock_attr", {t.Expr(annotations)});
  }
  for (const Value buffer : ListOf(t, block, "alloc_buffers")) EmitBlockBuffer(t, buffer);
  for (const Value match : ListOf(t, block, "match_buffers")) t.Stmt(match);
  if (const Value init = t.Get(block, "init"); !init.is_none()) {
    const SyntaxId init_body = t.Open(init);
    CloseWithBody(t, init);
    t.Emit(t.With(t.Call(t.T("init")), kNoSyntax, init_body));
  }
  CloseWithBody(t, t.Get(block, "body"));
  t.Emit(t.With(header, kNoSyntax, body));
  return true;
}

}  // namespace

void AddBlockRules(Rules& rules) {
  AddStmt(rules, {"SBlockRealize"}, [](Translator& t, Value realize) {
    return EmitBlock(t, t.Get(realize, "block"), realize);
  });
  AddStmt(rules, {"SBlock"},
          [](Translator& t, Value block) { return EmitBlock(t, block, Value::None()); });
}

}  // namespace irlens::tir
