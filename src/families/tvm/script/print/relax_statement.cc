// Relax functions, blocks, bindings and branches.

#include <algorithm>
#include <functional>

#include "families/tvm/script/print/relax.h"
#include "graph/error.h"
#include "structural/equal.h"

namespace irlens {
namespace {

constexpr std::string_view kIf = "relax.expr.If";

// Makes the statement that takes a sequence's result.
using Ending = std::function<SyntaxId(SyntaxId)>;

// The statements of a SeqExpr, in a scope of their own.
SyntaxId Sequence(Translator& t, Value sequence, const Ending& ending) {
  const bool has_blocks = t.Is(sequence, Concept::kSeqExpr);
  const Value result = has_blocks ? t.Get(sequence, Part::kBody) : sequence;
  const SyntaxId block = t.Open(sequence);
  if (has_blocks) {
    for (const Value bindings : t.ItemsOf(t.Get(sequence, "blocks"))) t.Stmt(bindings);
  }
  t.Emit(t.From(result, ending(t.Expr(result))));
  t.Close();
  return t.From(sequence, block);
}

SyntaxId Branches(Translator& t, Value branch, const Ending& ending) {
  const SyntaxId condition = t.Expr(t.Get(branch, "cond"));
  const SyntaxId if_true = Sequence(t, t.Get(branch, "true_branch"), ending);
  return t.If(condition, if_true, Sequence(t, t.Get(branch, "false_branch"), ending));
}

bool LoneSequenceOrIf(Translator& t, Value node) {
  t.SetDialect(Dialect::kRelax);
  const Ending discard = [&t](SyntaxId result) { return t.ExprStmt(result); };
  t.Emit(t.Is(node, kIf) ? Branches(t, node, discard) : Sequence(t, node, discard));
  return true;
}

bool BindingBlock(Translator& t, Value block) {
  t.SetDialect(Dialect::kRelax);
  const std::span<const Value> bindings = t.ItemsOf(t.Get(block, "bindings"));
  const SyntaxId body = t.Open(block);
  for (const Value binding : bindings) t.Stmt(binding);
  if (!t.Is(block, Concept::kDataflowBlock)) {
    t.Close();
    t.Emit(body);
    return true;
  }
  const SyntaxId outputs = t.Call(t.R("output"));
  for (const Value binding : bindings) {
    const Value var = t.Get(binding, Part::kVar);
    if (!t.Is(var, Concept::kDataflowVar)) t.Append(outputs, t.Expr(var));
  }
  t.Emit(t.ExprStmt(outputs));
  t.Close();
  t.Emit(t.With(t.Call(t.R("dataflow")), kNoSyntax, body));
  return true;
}

SyntaxId Annotation(Translator& t, Value var) {
  const Value type = t.Get(var, Part::kTypeOf);
  return IsKnownType(t, type) ? t.Expr(type) : kNoSyntax;
}

// Whether the `out_ty` of a call already spells `type`.
bool StatesItsType(Translator& t, Value call, Value type) {
  const std::string_view op = OpName(t, t.Get(call, Part::kCallee));
  if (op != "relax.call_tir" && op != "relax.call_dps_packed") return false;
  const std::span<const Value> stated = t.ItemsOf(t.GetAny(call, {"ty_args", "sinfo_args"}));
  if (stated.size() != 1) return false;
  try {
    return stated[0] == type || StructuralEqual(t.graph(), stated[0], type, {});
  } catch (const Error& error) {
    if (!IsRefusalToCompare(error)) throw;
    // Types that cannot be compared are both shown.
    return false;
  }
}

bool IsVoid(Translator& t, Value expr) {
  const Value type = t.Get(expr, Part::kTypeOf);
  return t.Is(type, Concept::kTupleType) && t.ItemsOf(t.Get(type, Part::kFields)).empty();
}

bool VarBinding(Translator& t, Value binding) {
  t.SetDialect(Dialect::kRelax);
  const Value var = t.Get(binding, Part::kVar);
  const Value value = t.Get(binding, Part::kValue);
  if (t.Is(value, kIf)) {
    const SyntaxId annotation = Annotation(t, var);
    const SyntaxId name = DefineRelaxVar(t, var);
    t.Emit(Branches(t, value, [&](SyntaxId result) { return t.Assign(name, result, annotation); }));
  } else if (t.Is(value, Concept::kRelaxFunction) || t.Is(value, Concept::kPrimFunc)) {
    t.Stmt(value, Dialect::kAny, DefineRelaxVar(t, var));
  } else if (IsVoid(t, var) && IsVoid(t, value)) {
    t.Emit(t.ExprStmt(t.Expr(value)));
  } else {
    const SyntaxId spelled = t.Expr(value);
    const bool is_stated = StatesItsType(t, value, t.Get(var, Part::kTypeOf));
    const SyntaxId annotation = is_stated ? kNoSyntax : Annotation(t, var);
    t.Emit(t.Assign(DefineRelaxVar(t, var), spelled, annotation));
  }
  return true;
}

bool MatchCast(Translator& t, Value cast) {
  t.SetDialect(Dialect::kRelax);
  const Value var = t.Get(cast, Part::kVar);
  const SyntaxId annotation = Annotation(t, var);
  const SyntaxId call = t.Call(t.R("match_cast"), {t.Expr(t.Get(cast, Part::kValue)),
                                                   t.Expr(t.GetAny(cast, {"ty", "struct_info"}))});
  t.Emit(t.Assign(DefineRelaxVar(t, var), call, annotation));
  return true;
}

SyntaxId Decorator(Translator& t, Value function, bool is_private) {
  const Value purity = t.Get(function, "is_pure");
  // Early Unity does not track purity.
  const bool is_pure = purity.is_true() || purity.is_none();
  if (is_pure && !is_private) return t.R("function");
  return t.Call(t.R("function"), {is_pure ? kNoSyntax : t.Keyword("pure", t.Expr(purity)),
                                  is_private ? t.Keyword("private", t.Bool(true)) : kNoSyntax});
}

void EmitAttrs(Translator& t, Value attrs, const MapEntries& entries) {
  if (entries.empty()) return;
  const SyntaxId dict = t.Dict();
  for (const auto& [key, value] : entries) {
    t.Append(dict, t.Expr(key));
    t.Append(dict, t.Expr(value));
  }
  t.Emit(t.From(attrs, t.ExprStmt(t.Call(t.R("func_attr"), {dict}))));
}

bool Function(Translator& t, Value function) {
  t.SetDialect(Dialect::kRelax);
  const Value attrs = t.Get(function, Part::kAttrs);
  MapEntries entries = AttrEntries(t, attrs);
  const auto symbol = std::ranges::find_if(
      entries, [&](const auto& entry) { return t.StringOf(entry.first) == "global_symbol"; });
  const bool is_outermost = !InRelaxFunction(t);
  const bool is_private = is_outermost && symbol == entries.end();
  const std::string_view public_name = symbol == entries.end() ? "" : t.StringOf(symbol->second);
  SyntaxId name = t.given_name();
  if (name == kNoSyntax) name = t.Name(public_name.empty() ? "main" : public_name);
  if (is_outermost && !public_name.empty() && public_name == t.TextOf(t.Resolve(name))) {
    name = t.From(symbol->second, name);
    entries.erase(symbol);
  }

  const SyntaxId body = t.Open(function);
  BeginFunction(t, function);
  std::vector<SyntaxId> params;
  for (const Value param : t.ItemsOf(t.Get(function, Part::kParams))) {
    const SyntaxId param_name = DefineRelaxVar(t, param);
    params.push_back(t.From(param, t.Parameter(param_name, Annotation(t, param))));
  }
  const Value result_type = t.GetAny(function, {"ret_ty", "ret_struct_info"});
  const SyntaxId returns = IsKnownType(t, result_type) ? t.Expr(result_type) : kNoSyntax;
  EndSignature(t);
  EmitAttrs(t, attrs, entries);
  t.Emit(Sequence(t, t.Get(function, Part::kBody),
                  [&t](SyntaxId result) { return t.Return(result); }));
  EndFunction(t);
  t.Close();
  t.Emit(t.Def(name, {Decorator(t, function, is_private)}, params, returns, body));
  return true;
}

bool ExternMember(Translator& t, Value function) {
  const SyntaxId name = t.given_name();
  if (name == kNoSyntax) return false;
  t.Emit(t.Assign(name, t.Expr(function)));
  return true;
}

}  // namespace

void AddRelaxStatementRules(Rules& rules) {
  rules.Stmt(Concept::kRelaxFunction, Function);
  rules.Stmt(Concept::kExternFunc, ExternMember);
  rules.Stmt(Concept::kSeqExpr, LoneSequenceOrIf);
  rules.Stmt({kIf}, LoneSequenceOrIf);
  rules.Stmt(Concept::kBindingBlock, BindingBlock);
  rules.Stmt(Concept::kDataflowBlock, BindingBlock);
  rules.Stmt(Concept::kVarBinding, VarBinding);
  rules.Stmt(Concept::kMatchCast, MatchCast);
}

}  // namespace irlens
