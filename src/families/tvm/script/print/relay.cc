// Relay, which never had a TVMScript. It is written like Relax, with a number for each operation.

#include <algorithm>
#include <functional>

#include "families/tvm/script/print/relax.h"
#include "families/tvm/script/print/relay_scopes.h"
#include "graph/describe.h"
#include "graph/dtype.h"
#include "graph/text.h"

namespace irlens {
namespace {

// About the outermost function or expression in progress.
struct Dataflow {
  NodeMap<RelayPlacement> placements;
  // The frames of the open bodies, branches and clauses.
  std::vector<size_t> frames;
  uint32_t next_number = 0;
};

// Makes the statement that takes a scope's result.
using Ending = std::function<SyntaxId(SyntaxId)>;

SyntaxId Relay(Translator& t, std::string_view name) {
  t.Import("from tvm import relay");
  return t.Attr(t.Name("relay"), name);
}

// Every rule for an operation starts with this.
void Begin(Translator& t, Value operation) {
  t.SetDialect(Dialect::kRelay);
  auto& flow = t.State<Dataflow>();
  if (flow.frames.empty() && flow.placements.Find(operation) == nullptr) {
    flow.placements = PlaceRelayNodes(t, operation);
  }
}

RelayPlacement PlacementOf(Translator& t, Value node) {
  const RelayPlacement* placement = t.State<Dataflow>().placements.Find(node);
  return placement != nullptr ? *placement : RelayPlacement{UINT32_MAX, 0};
}

size_t FrameOf(Translator& t, Value node) {
  const std::vector<size_t>& frames = t.State<Dataflow>().frames;
  const size_t depth = std::min<size_t>(PlacementOf(t, node).depth, frames.size());
  return depth == 0 ? 0 : frames[depth - 1];
}

bool IsUsedOnce(Translator& t, Value node) {
  return node.is_node() && PlacementOf(t, node).uses == 1;
}

// Queued. Numbers `operation` after all that it reads. `statement` defines `name`, an empty alias.
SyntaxId Numbered(Translator& t, Value operation, SyntaxId name, SyntaxId statement) {
  return t.Later([&t, operation, name, statement] {
    const size_t frame = FrameOf(t, operation);
    const std::string_view stem = t.Is(operation, Concept::kRelayFunction) ? "fn" : "v";
    t.Append(name, t.DefineNow(frame, operation, Concat(stem, t.State<Dataflow>().next_number++)));
    t.AddDefinition(frame, operation, statement);
    return t.Use(operation);
  });
}

SyntaxId Bound(Translator& t, Value operation, SyntaxId value) {
  const SyntaxId name = t.Add(SyntaxKind::kAlias);
  return Numbered(t, operation, name, t.Assign(name, value));
}

SyntaxId TypeOrNothing(Translator& t, Value type) {
  return type.is_none() || t.Is(type, "ir.IncompleteType") ? kNoSyntax : t.Expr(type);
}

// An attribute that is None, empty or void was never set.
bool IsUnset(const Translator& t, Value value) {
  const Graph& graph = t.graph();
  if (graph.TagOf(value) == Tag::kDataType) return graph.BlobAs<DLDataType>(value).bits == 0;
  return value.is_none() || (graph.TagOf(value) == Tag::kString && t.StringOf(value).empty());
}

void AppendAttrs(Translator& t, SyntaxId call, Value attrs) {
  const Type* type = t.graph().FindType(attrs);
  if (type == nullptr) return;
  if (t.Is(attrs, "ir.DictAttrs")) {
    for (const auto& [key, value] : AttrEntries(t, attrs)) {
      t.Append(call, t.Keyword(t.StringOf(key), t.Expr(value)));
    }
    return;
  }
  const std::span<const Value> values = t.graph().FieldsOf(attrs);
  for (size_t i = 0; i < values.size(); ++i) {
    if (!IsUnset(t, values[i])) t.Append(call, t.Keyword(type->fields[i].name, t.Expr(values[i])));
  }
}

// What a call or a tuple computes.
SyntaxId Computation(Translator& t, Value operation) {
  if (t.Is(operation, "relay.Tuple")) {
    return t.Tuple(t.Exprs(t.ItemsOf(t.Get(operation, Part::kFields))));
  }
  const Value callee = t.Get(operation, Part::kCallee);
  const std::string_view op = OpName(t, callee);
  // The arguments come first, so that a fused function is written just before its call.
  const std::vector<SyntaxId> arguments = t.Exprs(t.ItemsOf(t.Get(operation, Part::kArguments)));
  const SyntaxId call =
      t.Call(op.empty() ? t.Expr(callee) : t.From(callee, Relay(t, op)), arguments);
  AppendAttrs(t, call, t.Get(operation, Part::kAttrs));
  return call;
}

// Queues one binding, and gives what follows it.
Value EmitLet(Translator& t, Value let) {
  const Value var = t.Get(let, Part::kVar);
  const Value value = t.Get(let, Part::kValue);
  const bool is_own = IsUsedOnce(t, value);
  // A function may call itself by this name.
  const SyntaxId name = t.Define(var);
  if (is_own && t.Is(value, Concept::kRelayFunction)) {
    t.Stmt(value, Dialect::kRelay, name);
  } else {
    const SyntaxId spelled = is_own && t.IsAny(value, {"relay.Call", "relay.Tuple"})
                                 ? t.From(value, Computation(t, value))
                                 : t.Expr(value);
    const SyntaxId type = TypeOrNothing(t, t.Get(var, "type_annotation"));
    const SyntaxId marker = Relay(t, "let");
    t.Emit(
        t.From(let, t.Assign(name, spelled, type == kNoSyntax ? marker : t.Index(marker, {type}))));
  }
  return t.Get(let, Part::kBody);
}

// Queues the bindings that `expression` starts with, and gives its result.
SyntaxId AfterLets(Translator& t, Value expression) {
  while (t.Is(expression, Concept::kRelayLet) && IsUsedOnce(t, expression)) {
    expression = EmitLet(t, expression);
  }
  return t.Expr(expression);
}

// Queued. Fills the innermost frame with `body`, and closes it.
void CloseWithScope(Translator& t, Value body, const Ending& ending) {
  t.Then([&t] { t.State<Dataflow>().frames.push_back(t.frames().size() - 1); });
  t.Emit(ending(AfterLets(t, body)));
  t.Then([&t] { t.State<Dataflow>().frames.pop_back(); });
  t.Close();
}

SyntaxId Branch(Translator& t, Value body, SyntaxId name) {
  const SyntaxId block = t.Open(body);
  CloseWithScope(t, body, [&](SyntaxId result) { return t.Assign(name, result); });
  return block;
}

SyntaxId Definition(Translator& t, Value function, SyntaxId name) {
  const SyntaxId body = t.Open(function);
  // No variable may hide the import.
  t.Then([&t] { t.ReserveName(t.frames().size() - 1, "relay"); });
  std::vector<SyntaxId> params;
  for (const Value param : t.ItemsOf(t.Get(function, Part::kParams))) {
    const SyntaxId param_name = t.Define(param);
    params.push_back(
        t.From(param, t.Parameter(param_name, TypeOrNothing(t, t.Get(param, "type_annotation")))));
  }
  const SyntaxId returns = TypeOrNothing(t, t.Get(function, "ret_type"));
  if (const Value attrs = t.Get(function, Part::kAttrs); !AttrEntries(t, attrs).empty()) {
    t.Emit(t.From(attrs, t.ExprStmt(t.Call(Relay(t, "func_attr"), {t.Expr(attrs)}))));
  }
  CloseWithScope(t, t.Get(function, Part::kBody),
                 [&](SyntaxId result) { return t.Return(result); });
  return t.Def(name, {Relay(t, "function")}, params, returns, body);
}

bool NamedFunction(Translator& t, Value function) {
  if (auto& flow = t.State<Dataflow>(); flow.frames.empty()) flow = {};
  Begin(t, function);
  t.Emit(Definition(t, function, t.given_name() == kNoSyntax ? t.Name("main") : t.given_name()));
  return true;
}

SyntaxId LocalFunction(Translator& t, Value function) {
  Begin(t, function);
  const SyntaxId name = t.Add(SyntaxKind::kAlias);
  return Numbered(t, function, name, Definition(t, function, name));
}

SyntaxId Call(Translator& t, Value call) {
  Begin(t, call);
  return Bound(t, call, Computation(t, call));
}

SyntaxId Tuple(Translator& t, Value tuple) {
  // An empty one has no identity.
  return t.ItemsOf(t.Get(tuple, Part::kFields)).empty() ? t.Tuple() : Call(t, tuple);
}

SyntaxId Let(Translator& t, Value let) {
  Begin(t, let);
  t.Open(let, t.frames()[FrameOf(t, let)].block);
  const SyntaxId result = AfterLets(t, EmitLet(t, let));
  t.Close();
  return Bound(t, let, result);
}

SyntaxId If(Translator& t, Value branch) {
  Begin(t, branch);
  const SyntaxId name = t.Add(SyntaxKind::kAlias);
  const SyntaxId condition = t.Expr(t.Get(branch, "cond"));
  const SyntaxId if_true = Branch(t, t.Get(branch, "true_branch"), name);
  const SyntaxId if_false = Branch(t, t.Get(branch, "false_branch"), name);
  return Numbered(t, branch, name, t.If(condition, if_true, if_false));
}

SyntaxId Match(Translator& t, Value match) {
  Begin(t, match);
  const SyntaxId name = t.Add(SyntaxKind::kAlias);
  const SyntaxId subject = t.Call(Relay(t, "match"), {t.Expr(t.Get(match, "data"))});
  const SyntaxId cases = t.Block();
  for (const Value clause : t.ItemsOf(t.Get(match, "clauses"))) {
    t.Open(clause);
    const SyntaxId pattern = t.Call(Relay(t, "case"), {t.Expr(t.Get(clause, "lhs"))});
    const SyntaxId body = Branch(t, t.Get(clause, "rhs"), name);
    t.Close();
    t.Append(cases, t.From(clause, t.With(pattern, kNoSyntax, body)));
  }
  return Numbered(t, match, name, t.With(subject, kNoSyntax, cases));
}

SyntaxId Reference(Translator& t, Value operation) {
  Begin(t, operation);
  return Bound(t, operation, t.Generic(operation));
}

SyntaxId TupleGetItem(Translator& t, Value item) {
  Begin(t, item);
  const SyntaxId tuple = t.Expr(t.Get(item, Part::kTuple));
  return t.Index(tuple, {t.Expr(t.Get(item, Part::kIndex))});
}

SyntaxId FreeVar(Translator& t, Value var) {
  t.SetDialect(Dialect::kRelay);
  const size_t frame = FrameOf(t, var);
  const SyntaxId name = t.DefineNow(frame, var);
  const SyntaxId type = TypeOrNothing(t, t.Get(var, "type_annotation"));
  t.Hoist(frame, t.From(var, t.Assign(name, t.Call(Relay(t, "var"), {type}))));
  return t.Use(var);
}

SyntaxId Constant(Translator& t, Value constant) {
  const Value data = t.Get(constant, "data");
  if (t.graph().TagOf(data) != Tag::kTensor) return kNoSyntax;
  const TensorView tensor = TensorOf(t.graph(), data);
  const SyntaxId scalar = ScalarIn(t, tensor);
  if (scalar == kNoSyntax) return t.Call(Relay(t, "const"), {t.Expr(data)});
  return t.Call(Relay(t, "const"),
                {t.From(data, scalar), t.From(data, t.String(DataTypeName(tensor.dtype)))});
}

SyntaxId TensorType(Translator& t, Value type) {
  t.SetDialect(Dialect::kRelay);
  const Value shape = t.Get(type, "shape");
  return t.Call(Relay(t, "TensorType"),
                {t.From(shape, t.Tuple(t.Exprs(t.ItemsOf(shape)))), t.Expr(t.Get(type, "dtype"))});
}

SyntaxId TupleType(Translator& t, Value type) {
  if (t.dialect() != Dialect::kRelay) return kNoSyntax;
  return t.Call(Relay(t, "TupleType"), {t.Expr(t.Get(type, Part::kFields))});
}

}  // namespace

void AddRelayRules(Rules& rules) {
  rules.Stmt(Concept::kRelayFunction, NamedFunction);
  rules.Expr(Concept::kRelayFunction, LocalFunction);
  rules.Expr(Concept::kRelayLet, Let);
  rules.Expr({"relay.Call"}, Call);
  rules.Expr({"relay.Tuple"}, Tuple);
  rules.Expr({"relay.TupleGetItem"}, TupleGetItem);
  rules.Expr({"relay.If"}, If);
  rules.Expr({"relay.Match"}, Match);
  rules.Expr({"relay.RefCreate", "relay.RefRead", "relay.RefWrite"}, Reference);
  rules.Expr({"relay.Var"}, FreeVar);
  rules.Expr({"relay.Constant"}, Constant);
  rules.Expr({"relay.TensorType"}, TensorType);
  rules.Expr({"ir.TupleType"}, TupleType, Dialect::kRelay);
  AddRelayDataTypeRules(rules);
}

}  // namespace irlens
