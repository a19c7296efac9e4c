#include <array>

#include "families/tvm/script/print/tir.h"
#include "families/tvm/script/print/tir_exprs.h"
#include "families/tvm/script/print/tir_nodes.h"
#include "families/tvm/script/print/tir_scope.h"
#include "families/tvm/script/print/tir_types.h"

// Tile primitives, and the indices of the threads that run them.

namespace irlens::tir {
namespace {

// By TVM's ScopeBinding.
constexpr std::array<std::string_view, 10> kIndexFunctions = {
    "cluster_id",    "cta_id",  "cta_id_in_cluster", "warpgroup_id",    "warp_id",
    "warp_id_in_wg", "lane_id", "thread_id",         "thread_id_in_wg", "cta_id_in_pair"};

bool ThreadIndices(Translator& t, Value statement) {
  const Value definition = t.Get(statement, "def");
  const Value scope = t.Get(definition, "scope");
  const auto index = static_cast<uint64_t>(t.IntOf(scope).value_or(-1));
  const std::span<const Value> vars = ListOf(t, definition, "def_ids");
  if (index >= kIndexFunctions.size() || vars.empty()) return false;
  t.SetDialect(Dialect::kTir);
  const SyntaxId names = t.Tuple();
  SyntaxId name = kNoSyntax;
  for (const Value var : vars) t.Append(names, name = t.Define(var));
  const auto unless_none = [&](Value value) { return value.is_none() ? kNoSyntax : t.Expr(value); };
  const bool is_pair = kIndexFunctions[index] == "cta_id_in_pair";
  const bool is_int32 = SameDataType(DataTypeOf(t, vars[0]), kInt32);
  const SyntaxId call =
      t.Call(t.From(scope, t.T(kIndexFunctions[index])),
             {is_pair ? kNoSyntax : unless_none(t.Get(definition, "extents")),
              t.Keyword("preferred", unless_none(t.Get(definition, "preferred_extents"))),
              t.Keyword("dtype", is_int32 ? kNoSyntax : DataTypeString(t, TypeOf(t, vars[0])))});
  t.Emit(t.Assign(vars.size() == 1 ? name : names, call));
  return true;
}

// By TVM's ScopeKind.
std::string_view GroupName(std::optional<int64_t> kind) {
  if (kind == 2) return "cluster";
  if (kind == 3) return "cta";
  if (kind == 4) return "wg";
  return kind == 5 ? "warp" : "tile";
}

void AppendOptions(Translator& t, SyntaxId call, Value primitive) {
  if (const Value workspace = t.Get(primitive, "workspace"); !t.EntriesOf(workspace).empty()) {
    t.Append(call, t.Keyword("workspace", t.Expr(workspace)));
  }
  if (const Value dispatch = t.Get(primitive, "dispatch"); !dispatch.is_none()) {
    t.Append(call, t.Keyword("dispatch", t.Expr(dispatch)));
  }
  for (const auto& [key, value] : t.SortedEntries(t.Get(primitive, "config"))) {
    t.Append(call, t.Keyword(t.StringOf(key), t.Expr(value)));
  }
}

bool TilePrimitive(Translator& t, Value primitive) {
  t.SetDialect(Dialect::kTir);
  const Value op = t.Get(primitive, "op");
  const Value scope = t.Get(primitive, "scope");
  const std::string_view full_name = NameOf(t, op);
  const std::string_view name = full_name.substr(full_name.rfind('.') + 1);
  const SyntaxId group = t.From(scope, t.T(GroupName(t.IntOf(t.Get(scope, "kind")))));
  const SyntaxId call = t.Call(t.From(op, t.Attr(group, name)));
  std::span<const Value> arguments = ListOf(t, primitive, "args");
  if (name == "compose_op") {
    const SyntaxId body = t.Open(primitive);
    for (const Value part : arguments) t.Stmt(part);
    t.Close();
    AppendOptions(t, call, primitive);
    t.Emit(t.With(call, kNoSyntax, body));
    return true;
  }
  while (!arguments.empty() && arguments.back().is_none()) {
    arguments = arguments.first(arguments.size() - 1);
  }
  const bool is_in_place = arguments.size() == 2 && KindOf(t, arguments[0]).ends_with("Region") &&
                           SameExpr(t, arguments[0], arguments[1]);
  for (const Value argument : is_in_place ? arguments.first(1) : arguments) {
    t.Append(call, t.Expr(argument));
  }
  AppendOptions(t, call, primitive);
  t.Emit(t.ExprStmt(call));
  return true;
}

}  // namespace

void AddTileRules(Rules& rules) {
  AddStmt(rules, {"ScopeIdDefStmt"}, ThreadIndices);
  AddStmt(rules, {"TilePrimitiveCall"}, TilePrimitive);
}

}  // namespace irlens::tir
