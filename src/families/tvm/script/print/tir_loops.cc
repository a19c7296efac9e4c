#include <algorithm>
#include <unordered_set>

#include "families/tvm/script/print/tir.h"
#include "families/tvm/script/print/tir_exprs.h"
#include "families/tvm/script/print/tir_nodes.h"
#include "families/tvm/script/print/tir_scope.h"
#include "families/tvm/words.h"

namespace irlens::tir {
namespace {

bool HasStep(const Translator& t, Value loop) {
  const Value step = t.Get(loop, "step");
  return !step.is_none() && ConstantOf(t, step) != 1;
}

bool IsBareSerial(const Translator& t, Value loop) {
  return t.IntOf(t.Get(loop, Part::kLoopKind)) == 0 &&
         t.EntriesOf(t.Get(loop, "annotations")).empty();
}

bool CountsFromZero(const Translator& t, Value loop) {
  return ConstantOf(t, t.Get(loop, "min")) == 0 && !HasStep(t, loop);
}

// The loops from `loop` inwards that one T.grid can stand for.
std::vector<Value> GridAt(const Translator& t, Value loop) {
  std::vector<Value> grid;
  std::unordered_set<uint32_t> vars;
  for (; IsKind(t, loop, "For") && IsBareSerial(t, loop) && CountsFromZero(t, loop);
       loop = t.Get(loop, "body")) {
    const auto used = VarsIn(t, t.Get(loop, "extent"));
    if (!used) break;
    if (!used->empty()) {
      for (size_t i = vars.size(); i < grid.size(); ++i) {
        if (!vars.insert(t.Get(grid[i], "loop_var").bits()).second) return grid;
      }
      if (std::ranges::any_of(*used, [&](Value var) { return vars.contains(var.bits()); })) break;
    }
    grid.push_back(loop);
  }
  return grid;
}

SyntaxId DefineLoopVar(Translator& t, Value loop) {
  const Value var = t.Get(loop, "loop_var");
  ScopeOf(t).loops[var.bits()] = loop;
  return t.Define(var);
}

void EmitGrid(Translator& t, const std::vector<Value>& grid) {
  const SyntaxId body = t.Open(grid.front());
  const SyntaxId vars = t.Tuple();
  const SyntaxId extents = t.Call(t.T("grid"));
  for (const Value loop : grid) {
    t.Append(vars, DefineLoopVar(t, loop));
    t.Append(extents, Field(t, loop, "extent"));
  }
  CloseWithBody(t, t.Get(grid.back(), "body"));
  t.Emit(t.For(vars, extents, body));
}

SyntaxId AnnotationKeyword(Translator& t, Value annotations) {
  const std::span<const Value> entries = t.EntriesOf(annotations);
  if (entries.empty()) return kNoSyntax;
  const std::string_view only_key = entries.size() == 2 ? t.StringOf(entries[0]) : "";
  if (only_key == "disable_unroll") return t.Keyword("unroll", t.From(annotations, t.Bool(false)));
  if (only_key == "pragma_unroll") {
    return t.Keyword("unroll", t.From(annotations, t.Expr(entries[1])));
  }
  return t.Keyword("annotations", t.Expr(annotations));
}

SyntaxId Iterable(Translator& t, Value loop, std::string_view kind) {
  const bool is_range = IsBareSerial(t, loop);
  const SyntaxId call =
      t.Call(t.From(t.Get(loop, Part::kLoopKind), is_range ? t.Name("range") : t.T(kind)));
  if (CountsFromZero(t, loop)) {
    t.Append(call, Field(t, loop, "extent"));
  } else {
    t.Append(call, Field(t, loop, "min"));
    t.Append(call, EndOf(t, t.Get(loop, "min"), t.Get(loop, "extent")));
  }
  if (kind == "thread_binding") {
    const Value thread = t.Get(loop, "thread_binding");
    t.Append(call, t.Keyword("thread", t.From(thread, Field(t, thread, "thread_tag"))));
  }
  const SyntaxId annotations = AnnotationKeyword(t, t.Get(loop, "annotations"));
  if (annotations != kNoSyntax) t.Append(call, annotations);
  if (HasStep(t, loop)) {
    const SyntaxId step = Field(t, loop, "step");
    t.Append(call, is_range ? step : t.Keyword("step", step));
  }
  return call;
}

bool For(Translator& t, Value loop) {
  const auto kind = static_cast<uint64_t>(t.IntOf(t.Get(loop, Part::kLoopKind)).value_or(-1));
  if (kind >= kLoopKinds.size()) return false;
  t.SetDialect(Dialect::kTir);
  if (const std::vector<Value> grid = GridAt(t, loop); grid.size() > 1) {
    EmitGrid(t, grid);
    return true;
  }
  const SyntaxId body = t.Open(loop);
  const SyntaxId var = DefineLoopVar(t, loop);
  const SyntaxId iterable = Iterable(t, loop, kLoopKinds[kind]);
  CloseWithBody(t, t.Get(loop, "body"));
  t.Emit(t.For(var, iterable, body));
  return true;
}

bool While(Translator& t, Value loop) {
  t.SetDialect(Dialect::kTir);
  const SyntaxId condition = Field(t, loop, "condition");
  const SyntaxId body = t.Open(loop);
  CloseWithBody(t, t.Get(loop, "body"));
  t.Emit(t.While(condition, body));
  return true;
}

bool Jump(Translator& t, Value jump) {
  t.Emit(t.ExprStmt(t.Literal(IsKind(t, jump, "Break") ? "break" : "continue")));
  return true;
}

}  // namespace

void AddLoopRules(Rules& rules) {
  AddStmt(rules, {"For"}, For);
  AddStmt(rules, {"While"}, While);
  AddStmt(rules, {"Break", "Continue"}, Jump);
}

}  // namespace irlens::tir
