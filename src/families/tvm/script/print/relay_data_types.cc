// Relay's algebraic data types, and the patterns that take them apart.

#include "families/tvm/script/print/translator.h"

namespace irlens {
namespace {

// The module defines it, so within Relay its name is enough.
SyntaxId GlobalName(Translator& t, Value global) {
  const Value name = t.Get(global, "name_hint");
  if (t.dialect() != Dialect::kRelay || t.StringOf(name).empty()) return kNoSyntax;
  return t.From(name, t.Name(t.StringOf(name)));
}

SyntaxId TypeCall(Translator& t, Value call) {
  const SyntaxId type = t.Expr(t.Get(call, "func"));
  const std::span<const Value> arguments = t.ItemsOf(t.Get(call, Part::kArguments));
  return arguments.empty() ? t.Add(SyntaxKind::kAlias, {type}) : t.Index(type, t.Exprs(arguments));
}

SyntaxId CompoundPattern(Translator& t, Value pattern) {
  const Value constructor = t.Get(pattern, "constructor");
  const SyntaxId name = constructor.is_none() ? kNoSyntax : t.Expr(constructor);
  const std::vector<SyntaxId> parts = t.Exprs(t.ItemsOf(t.Get(pattern, "patterns")));
  return name == kNoSyntax ? t.Tuple(parts) : t.Call(name, parts);
}

}  // namespace

void AddRelayDataTypeRules(Rules& rules) {
  rules.Expr({"ir.GlobalTypeVar", "relay.Constructor"}, GlobalName);
  rules.Expr({"ir.TypeCall"}, TypeCall);
  rules.Expr({"relay.PatternConstructor", "relay.PatternTuple"}, CompoundPattern);
  rules.Expr({"relay.PatternVar"},
             [](Translator& t, Value pattern) { return t.Define(t.Get(pattern, Part::kVar)); });
  rules.Expr({"relay.PatternWildcard"},
             [](Translator& t, Value /*pattern*/) { return t.Literal("..."); });
}

}  // namespace irlens
