#include <algorithm>
#include <memory>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "families/tvm/script/print/module.h"
#include "families/tvm/script/print/tir.h"
#include "families/tvm/script/print/tir_buffers.h"
#include "families/tvm/script/print/tir_exprs.h"
#include "families/tvm/script/print/tir_nodes.h"
#include "families/tvm/script/print/tir_scope.h"
#include "families/tvm/script/print/tir_types.h"

namespace irlens::tir {
namespace {

using VarSet = std::unordered_set<uint32_t>;

// The attributes that the decorator states.
constexpr std::string_view kSymbol = "global_symbol";
constexpr std::string_view kSchedulable = "s_tir";
constexpr std::string_view kPersistent = "tirx.persistent_kernel";

Value AttributesOf(const Translator& t, Value function) {
  return t.Get(t.Get(function, "attrs"), "__dict__");
}

std::optional<Value> FindAttribute(const Translator& t, Value function, std::string_view key) {
  const std::span<const Value> entries = t.EntriesOf(AttributesOf(t, function));
  for (size_t i = 0; i + 1 < entries.size(); i += 2) {
    if (t.StringOf(entries[i]) == key) return entries[i + 1];
  }
  return std::nullopt;
}

struct Parameter {
  Value var;
  // What the text shows: `var`, or the buffer that a handle is mapped to.
  Value shown;
};

std::vector<Parameter> ParametersOf(const Translator& t, Value function,
                                    std::string_view map = "buffer_map") {
  std::unordered_map<uint32_t, Value> buffers;
  const std::span<const Value> entries = t.EntriesOf(t.Get(function, map));
  for (size_t i = 0; i + 1 < entries.size(); i += 2) buffers[entries[i].bits()] = entries[i + 1];
  std::vector<Parameter> parameters;
  for (const Value var : ListOf(t, function, "params")) {
    const auto buffer = buffers.find(var.bits());
    parameters.push_back({var, buffer == buffers.end() ? var : buffer->second});
  }
  return parameters;
}

// The int64 variables that only the buffer parameters define.
std::vector<Value> TypeVarsOf(const Translator& t, const std::vector<Parameter>& parameters) {
  VarSet seen;
  for (const Parameter& parameter : parameters) seen.insert(parameter.var.bits());
  std::vector<Value> type_vars;
  for (const Parameter& parameter : parameters) {
    if (!IsBuffer(t, parameter.shown)) continue;
    const Buffer buffer(t, parameter.shown);
    for (const auto exprs : {buffer.shape,
                             buffer.strides,
                             {&buffer.offset, 1},
                             ListOf(t, buffer.fields, "allocated_addr")}) {
      for (const Value expr : exprs) {
        for (const Value var : VarsIn(t, expr).value_or(std::vector<Value>())) {
          if (IsVar(t, var) && SameDataType(DataTypeOf(t, var), kInt64) &&
              seen.insert(var.bits()).second) {
            type_vars.push_back(var);
          }
        }
      }
    }
  }
  return type_vars;
}

// Python evaluates annotations, so it needs quotes around a dimension that uses a name not yet
// bound, or does arithmetic on a TypeVar. Adds the shape's variables to `bound`.
std::vector<bool> QuotedDimensions(const Translator& t, Value buffer, const VarSet& type_vars,
                                   VarSet& bound) {
  std::vector<bool> quoted;
  for (const Value extent : Buffer(t, buffer).shape) {
    const auto vars = VarsIn(t, extent);
    bool needs_quotes = !vars;
    for (const Value var : vars.value_or(std::vector<Value>())) {
      needs_quotes |=
          type_vars.contains(var.bits()) ? var != extent : bound.insert(var.bits()).second;
    }
    quoted.push_back(needs_quotes);
  }
  return quoted;
}

std::vector<SyntaxId> Signature(Translator& t, Value function) {
  const std::vector<Parameter> parameters = ParametersOf(t, function);
  const std::vector<Value> declared = TypeVarsOf(t, parameters);
  t.Then([&t, declared] {
    std::vector<SyntaxId> names;
    names.reserve(declared.size());
    for (const Value var : declared) names.push_back(t.DefineNow(InnermostFrame(t), var));
    DeclareTypeVars(t, 0, std::move(names));
  });
  VarSet type_vars;
  for (const Value var : declared) type_vars.insert(var.bits());

  // Scalars are named first, since any buffer's shape may use them.
  std::vector<SyntaxId> result(parameters.size());
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Value var = parameters[i].shown;
    if (!IsBuffer(t, var))
      result[i] = t.Parameter(t.Define(var), Annotation(t, DeclaredTypeOf(t, var)));
  }
  VarSet bound;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Value buffer = parameters[i].shown;
    if (result[i] != kNoSyntax) {
      bound.insert(buffer.bits());
      continue;
    }
    result[i] = t.Later([&t, buffer, quoted = QuotedDimensions(t, buffer, type_vars, bound)] {
      return t.From(buffer, BufferParameter(t, buffer, quoted));
    });
  }
  return result;
}

SyntaxId ReturnType(Translator& t, Value function) {
  const Value type = t.Get(function, "ret_type");
  const bool is_missing = type.is_none() || IsKind(t, type, "Type");
  const bool is_unit = IsKind(t, type, "TupleType") && ListOf(t, type, "fields").empty();
  return is_missing || is_unit ? kNoSyntax : t.Expr(type);
}

void EmitAttributes(Translator& t, Value function, std::string_view name) {
  const SyntaxId entries = t.Dict();
  for (const auto& [key, value] : t.SortedEntries(AttributesOf(t, function))) {
    const std::string_view text = t.StringOf(key);
    if (text == kSchedulable || text == kPersistent) continue;
    if (text == kSymbol && t.StringOf(value) == name) continue;
    t.Append(entries, t.Expr(key));
    t.Append(entries, t.Expr(value));
  }
  if (!t.HasChildren(entries)) return;
  t.Emit(t.From(t.Get(function, "attrs"), t.ExprStmt(t.Call(t.T("func_attr"), {entries}))));
}

void EmitPreflattenedBuffers(Translator& t, Value function) {
  constexpr std::string_view kMap = "preflattened_buffer_map";
  if (t.EntriesOf(t.Get(function, kMap)).empty()) return;
  const std::vector<Parameter> flat = ParametersOf(t, function);
  const std::vector<Parameter> original = ParametersOf(t, function, kMap);
  for (size_t i = 0; i < flat.size(); ++i) {
    if (IsBuffer(t, original[i].shown)) EmitPreflattenedBuffer(t, flat[i].shown, original[i].shown);
  }
}

SyntaxId Decorator(Translator& t, Value function) {
  const SyntaxId call = t.Call(t.T("prim_func"));
  const bool is_private = !FindAttribute(t, function, kSymbol);
  if (is_private) t.Append(call, t.Keyword("private", t.Bool(true)));
  bool has_arguments = is_private;
  for (const auto& [key, keyword] :
       {std::pair(kSchedulable, "s_tir"), {kPersistent, "persistent"}}) {
    if (const auto value = FindAttribute(t, function, key)) {
      t.Append(call, t.Keyword(keyword, t.From(*value, t.Bool(true))));
      has_arguments = true;
    }
  }
  return has_arguments ? call : t.T("prim_func");
}

bool IsRealize(const Translator& t, Value value) {
  return KindOf(t, value).ends_with("BlockRealize");
}

bool ContainsBlock(const Translator& t, Value body) {
  std::vector<Value> pending{body};
  VarSet seen;
  while (!pending.empty()) {
    const Value statement = pending.back();
    pending.pop_back();
    if (IsRealize(t, statement)) return true;
    if (!statement.is_node() || !seen.insert(statement.bits()).second) continue;
    const std::span<const Value> items = ListOf(t, statement, "seq");
    pending.insert(pending.end(), items.rbegin(), items.rend());
    for (const std::string_view field : {"body", "then_case", "else_case"}) {
      pending.push_back(t.Get(statement, field));
    }
  }
  return false;
}

// Whether TVM's parser would put this block around the body by itself.
bool IsImpliedRoot(const Translator& t, Value realize) {
  const Value block = t.Get(realize, "block");
  if (!IsRealize(t, realize) || !ListOf(t, realize, "iter_values").empty() ||
      ConstantOf(t, t.Get(realize, "predicate")) != 1 || !t.Get(block, "init").is_none() ||
      !t.EntriesOf(t.Get(block, "annotations")).empty()) {
    return false;
  }
  for (const std::string_view field : {"iter_vars", "reads", "writes", "match_buffers"}) {
    if (!ListOf(t, block, field).empty()) return false;
  }
  if (!ListOf(t, block, "alloc_buffers").empty()) return true;
  const Value body = t.Get(block, "body");
  if (IsRealize(t, body)) return !ListOf(t, t.Get(body, "block"), "iter_vars").empty();
  return ContainsBlock(t, body);
}

void CloseWithFunctionBody(Translator& t, Value body) {
  if (!IsImpliedRoot(t, body)) {
    CloseWithBody(t, body);
    return;
  }
  const Value root = t.Get(body, "block");
  const SyntaxId statements = t.Open(root);
  t.Emit(t.Comment("with T.sblock(\"root\"):"));
  for (const Value buffer : ListOf(t, root, "alloc_buffers")) EmitBlockBuffer(t, buffer);
  CloseWithBody(t, t.Get(root, "body"));
  t.Emit(t.From(body, statements));
  t.Close();
}

bool PrimFunc(Translator& t, Value function) {
  t.SetDialect(Dialect::kTir);
  const std::optional<Value> symbol = FindAttribute(t, function, kSymbol);
  SyntaxId name = t.given_name();
  if (name == kNoSyntax) {
    name = symbol && !t.StringOf(*symbol).empty() ? t.Name(t.StringOf(*symbol)) : t.Name("main");
  }
  const std::string name_text(t.TextOf(t.Resolve(name)));
  if (symbol && t.StringOf(*symbol) == name_text) name = t.From(*symbol, name);

  // A function can be an attribute of another.
  const auto outer = std::make_shared<FunctionScope>(std::exchange(ScopeOf(t), {}));
  FunctionScope& scope = ScopeOf(t);
  scope.function = function;
  scope.frame = t.frames().size();
  scope.is_schedulable = FindAttribute(t, function, kSchedulable).has_value();

  const SyntaxId body = t.Open(function);
  const std::vector<SyntaxId> parameters = Signature(t, function);
  const SyntaxId returns = ReturnType(t, function);
  EmitAttributes(t, function, name_text);
  EmitPreflattenedBuffers(t, function);
  CloseWithFunctionBody(t, t.Get(function, "body"));
  t.Then([&t, outer] { ScopeOf(t) = std::move(*outer); });
  t.Emit(t.Def(name, {Decorator(t, function)}, parameters, returns, body));
  return true;
}

}  // namespace

void AddFunctionRules(Rules& rules) { AddStmt(rules, {"PrimFunc"}, PrimFunc); }

}  // namespace irlens::tir
