#include <algorithm>
#include <utility>

#include "families/tvm/script/print/tir.h"
#include "families/tvm/script/print/tir_buffers.h"
#include "families/tvm/script/print/tir_exprs.h"
#include "families/tvm/script/print/tir_nodes.h"
#include "families/tvm/script/print/tir_scope.h"
#include "families/tvm/script/print/tir_types.h"

namespace irlens::tir {
namespace {

// Whether `store` gives the scalar that `allocation` makes its first value.
bool Initializes(const Translator& t, Value allocation, Value store) {
  if (!IsKind(t, allocation, "AllocBuffer") || !IsKind(t, store, "BufferStore")) return false;
  const Value buffer = t.Get(allocation, "buffer");
  const std::span<const Value> indices = ListOf(t, store, "indices");
  if (t.Get(store, "buffer") != buffer || !IsScalarBuffer(t, buffer) ||
      ConstantOf(t, Buffer(t, buffer).offset) != 0 || !t.Get(store, "predicate").is_none() ||
      indices.size() != 1 || ConstantOf(t, indices[0]) != 0) {
    return false;
  }
  const auto used = VarsIn(t, t.Get(store, "value"));
  return used && std::ranges::find(*used, buffer) == used->end();
}

bool Sequence(Translator& t, Value sequence) {
  t.SetDialect(Dialect::kTir);
  const SyntaxId block = t.Open(sequence);
  const std::span<const Value> items = ListOf(t, sequence, "seq");
  for (size_t i = 0; i < items.size(); ++i) {
    if (i + 1 == items.size() || !Initializes(t, items[i], items[i + 1])) {
      t.Stmt(items[i]);
      continue;
    }
    t.Then([&t, allocation = items[i], store = items[i + 1]] {
      t.Emit(t.From(allocation, ScalarDeclaration(t, t.Get(allocation, "buffer"), store)));
    });
    ++i;
  }
  t.Close();
  t.Emit(block);
  return true;
}

SyntaxId Branch(Translator& t, Value body) {
  if (body.is_none()) return kNoSyntax;
  const SyntaxId block = t.Open(body);
  CloseWithBody(t, body);
  return block;
}

bool IfThenElse(Translator& t, Value branch) {
  if (t.Get(branch, "then_case").is_none()) return false;
  t.SetDialect(Dialect::kTir);
  const SyntaxId condition = Field(t, branch, "condition");
  const SyntaxId then_body = Branch(t, t.Get(branch, "then_case"));
  t.Emit(t.If(condition, then_body, Branch(t, t.Get(branch, "else_case"))));
  return true;
}

bool Evaluate(Translator& t, Value statement) {
  t.SetDialect(Dialect::kTir);
  const Value value = t.Get(statement, "value");
  const std::string_view intrinsic = OperatorOf(t, value);
  const std::span<const Value> arguments = ListOf(t, value, "args");
  if (intrinsic == "ret" && arguments.size() == 1) {
    t.Emit(t.Return(t.From(value, t.Expr(arguments[0]))));
    return true;
  }
  const bool reads_as_call = IsKind(t, value, "Call") && intrinsic != "buffer_data" &&
                             !intrinsic.starts_with("bitwise_") && !intrinsic.starts_with("shift_");
  t.Emit(t.ExprStmt(reads_as_call ? t.Expr(value) : t.Call(t.T("evaluate"), {t.Expr(value)})));
  return true;
}

bool Return(Translator& t, Value statement) {
  t.Emit(t.Return(t.Expr(t.Get(statement, "value"), Dialect::kTir)));
  return true;
}

bool Bind(Translator& t, Value binding) {
  t.SetDialect(Dialect::kTir);
  const Value var = t.Get(binding, "var");
  const SyntaxId value = Field(t, binding, "value");
  t.Then([&t, binding, var, value] {
    if (t.IsDefined(var)) {
      t.Emit(t.From(binding, t.Assign(t.Expr(var), value)));
      return;
    }
    const Value type = DeclaredTypeOf(t, var);
    const bool is_unit = IsKind(t, type, "TupleType") && ListOf(t, type, "fields").empty();
    const SyntaxId let = is_unit ? t.T("let") : t.Index(t.T("let"), {Annotation(t, type)});
    t.Emit(t.From(binding, t.Assign(t.Define(var), value, let)));
  });
  ContinueWithBody(t, binding);
  return true;
}

bool Assert(Translator& t, Value assertion) {
  t.SetDialect(Dialect::kTir);
  const SyntaxId condition = Field(t, assertion, "condition");
  const SyntaxId message =
      t.Get(assertion, "error_kind").is_none()
          ? Field(t, assertion, "message")
          : t.Tuple({Field(t, assertion, "error_kind"), Field(t, assertion, "message_parts")});
  t.Emit(t.Assert(condition, message));
  // An old assertion that guards nothing still needs a body.
  const Value body = t.Get(assertion, "body");
  if (!IsKind(t, body, "Evaluate") || ConstantOf(t, t.Get(body, "value")) != 0) {
    ContinueWithBody(t, assertion);
  }
  return true;
}

// The first line of an attribute statement.
struct Context {
  SyntaxId call = kNoSyntax;
  Value defines;
  Value body;
};

Context LaunchThread(Translator& t, Value attribute) {
  const Value axis = t.Get(attribute, "node");
  const Value var = t.Get(axis, "var");
  const bool is_free = !t.IsDefined(var);
  const bool defines = is_free && OccurrencesOf(t).Encloses(attribute, var);
  if (is_free && !defines) {
    const size_t frame = FrameFor(t, var);
    const SyntaxId name = t.DefineNow(frame, var);
    t.Hoist(frame, t.Assign(name, t.Call(t.T("env_thread"), {Field(t, axis, "thread_tag")})));
  }
  const SyntaxId thread = t.From(axis, Field(t, axis, defines ? "thread_tag" : "var"));
  const SyntaxId function = t.From(t.Get(attribute, "attr_key"), t.T("launch_thread"));
  return {t.Call(function, {thread, Field(t, attribute, "value")}), defines ? var : Value::None(),
          t.Get(attribute, "body")};
}

Context Hint(Translator& t, Value attribute) {
  const std::span<const Value> entries = t.EntriesOf(t.Get(attribute, "node"));
  const SyntaxId call = t.Call(t.From(t.Get(attribute, "attr_key"), t.T("hint")));
  for (const bool wants_message : {true, false}) {
    for (size_t i = 0; i + 1 < entries.size(); i += 2) {
      const std::string_view key = t.StringOf(entries[i]);
      if ((key == "message") != wants_message) continue;
      const SyntaxId value = t.Expr(entries[i + 1]);
      t.Append(call, wants_message ? value : t.Keyword(key, value));
    }
  }
  return {call, Value::None(), t.Get(attribute, "body")};
}

// An attribute of nothing in particular has 0 for its node.
bool IsLoose(const Translator& t, Value attribute) {
  const Value node = t.Get(attribute, "node");
  return IsKind(t, attribute, "AttrStmt") && (t.IntOf(node) == 0 || ConstantOf(t, node) == 0);
}

Context LooseAttributes(Translator& t, Value attribute) {
  const SyntaxId entries = t.Dict();
  for (; IsLoose(t, attribute); attribute = t.Get(attribute, "body")) {
    t.Append(entries, Field(t, attribute, "attr_key"));
    t.Append(entries, Field(t, attribute, "value"));
  }
  return {t.Call(t.T("attr"), {entries}), Value::None(), attribute};
}

Context ContextOf(Translator& t, Value attribute) {
  const std::string_view key = t.StringOf(t.Get(attribute, "attr_key"));
  const Value node = t.Get(attribute, "node");
  if ((key == "thread_extent" || key == "virtual_thread") && IsKind(t, node, "IterVar")) {
    return LaunchThread(t, attribute);
  }
  if (key == "tirx_hint" && IsMapping(t.graph().TagOf(node))) return Hint(t, attribute);
  if (IsLoose(t, attribute)) return LooseAttributes(t, attribute);
  return {t.Call(t.T("attr"),
                 {t.Expr(node), Field(t, attribute, "attr_key"), Field(t, attribute, "value")}),
          Value::None(), t.Get(attribute, "body")};
}

bool Attribute(Translator& t, Value attribute) {
  t.SetDialect(Dialect::kTir);
  // Nothing can follow the only statement of a body, so it needs no indentation to show its reach.
  const bool is_flat = std::exchange(ScopeOf(t).sole_statement, Value::None()) == attribute;
  const Context context = ContextOf(t, attribute);
  const SyntaxId body = t.Open(attribute);
  const SyntaxId var = context.defines.is_none() ? kNoSyntax : t.Define(context.defines);
  if (is_flat) t.Emit(var == kNoSyntax ? t.ExprStmt(context.call) : t.Assign(var, context.call));
  CloseWithBody(t, context.body);
  t.Emit(is_flat ? body : t.With(context.call, var, body));
  return true;
}

}  // namespace

void AddStmtRules(Rules& rules) {
  AddStmt(rules, {"SeqStmt"}, Sequence);
  AddStmt(rules, {"IfThenElse"}, IfThenElse);
  AddStmt(rules, {"Evaluate"}, Evaluate);
  AddStmt(rules, {"Return"}, Return);
  AddStmt(rules, {"Bind"}, Bind);
  AddStmt(rules, {"AssertStmt"}, Assert);
  AddStmt(rules, {"AttrStmt"}, Attribute);
}

}  // namespace irlens::tir
