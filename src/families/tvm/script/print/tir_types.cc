#include "families/tvm/script/print/tir_types.h"

#include <map>

#include "families/tvm/script/print/tir.h"
#include "families/tvm/script/print/tir_nodes.h"
#include "graph/dtype.h"

namespace irlens::tir {
namespace {

SyntaxId PrimType(Translator& t, Value type) {
  const auto dtype = DataTypeOf(t, type);
  return dtype ? t.T(Spell(*dtype)) : kNoSyntax;
}

bool IsPlainHandle(const Translator& t, Value pointer) {
  const std::string_view scope = t.StringOf(t.Get(pointer, "storage_scope"));
  return IsVoid(DataTypeOf(t, t.Get(pointer, "element_type"))) &&
         (scope == "global" || scope.empty());
}

SyntaxId PointerType(Translator& t, Value pointer) {
  if (IsPlainHandle(t, pointer)) return t.T("handle");
  const Value element = t.Get(pointer, "element_type");
  const Value scope = t.Get(pointer, "storage_scope");
  if (IsKind(t, element, "TensorMapType")) return t.Call(t.From(element, t.T("TensorMap")));
  if (IsVoid(DataTypeOf(t, element))) {
    return t.Call(t.T("handle"), {t.Keyword("storage_scope", t.Expr(scope))});
  }
  return t.Call(t.T("handle"), {DataTypeString(t, element),
                                t.StringOf(scope).empty() ? kNoSyntax : t.Expr(scope)});
}

SyntaxId TupleType(Translator& t, Value tuple) {
  const std::span<const Value> fields = ListOf(t, tuple, "fields");
  return fields.empty() ? t.None() : t.Call(t.T("Tuple"), t.Exprs(fields));
}

SyntaxId Target(Translator& t, Value target) {
  return t.Call(t.T("target"), {TargetConfig(t, target)});
}

}  // namespace

SyntaxId TargetConfig(Translator& t, Value target) {  // NOLINT(misc-no-recursion): it is queued.
  if (!IsKind(t, target, "Target")) return t.Expr(target);
  const Value kind = t.Get(target, "kind");
  const Value host = t.Get(target, "host");
  std::map<std::string_view, SyntaxId> values = {
      {"kind", t.From(kind, t.String(NameOf(t, kind)))},
      {"tag", t.Expr(t.Get(target, "tag"))},
      {"keys", t.Expr(t.Get(target, "keys"))},
  };
  if (!host.is_none()) {
    values["host"] = t.Later([&t, host] { return TargetConfig(t, host); });
  }
  for (const auto& [key, value] : t.SortedEntries(t.Get(target, "attrs"))) {
    values.emplace(t.StringOf(key), t.Expr(value));
  }
  const SyntaxId config = t.Dict();
  for (const auto& [key, value] : values) {
    t.Append(config, t.String(key));
    t.Append(config, value);
  }
  return t.From(target, config);
}

std::string Spell(DLDataType dtype) {
  if (SameDataType(dtype, kInt64)) return "int64";
  return IsVoid(dtype) ? "void" : DataTypeName(dtype);
}

SyntaxId DataTypeString(Translator& t, Value type) {
  const auto dtype = DataTypeOf(t, type);
  return dtype ? t.From(type, t.String(Spell(*dtype))) : t.Expr(type);
}

Value DeclaredTypeOf(const Translator& t, Value var) {
  const Value type = t.GetAny(var, {"ty", "type_annotation"});
  return type.is_none() ? t.Get(var, "dtype") : type;
}

SyntaxId Annotation(Translator& t, Value type) {
  if (t.graph().TagOf(type) == Tag::kDataType) return t.From(type, PrimType(t, type));
  return t.Expr(type, Dialect::kTir);
}

SyntaxId Instance(Translator& t, Value type) {
  const bool is_call = IsKind(t, type, "PointerType") && !IsPlainHandle(t, type);
  return is_call ? Annotation(t, type) : t.Call(Annotation(t, type));
}

SyntaxId Declared(Translator& t, Value var) {
  const SyntaxId instance = Instance(t, DeclaredTypeOf(t, var));
  if (t.habits().marks_size_vars && IsKind(t, var, "SizeVar"))
    t.Append(instance, t.Keyword("is_size_var", t.Bool(true)));
  return instance;
}

void AddTypeRules(Rules& rules) {
  AddExpr(rules, {"PrimType"}, PrimType, Dialect::kTir);
  AddExpr(rules, {"PointerType"}, PointerType);
  AddExpr(rules, {"TupleType"}, TupleType, Dialect::kTir);
  rules.Expr({"target.Target"}, Target);
}

}  // namespace irlens::tir
