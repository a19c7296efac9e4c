#pragma once

#include <dlpack/dlpack.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "families/tvm/script/print/reader.h"

// Questions about TIR nodes, in any release. All take any value.

namespace irlens::tir {

// A type's key without its namespace: "Add" for prim.Add and tirx.Add.
inline std::string_view KindOf(const NodeReader& reader, Value value) {
  const std::string_view key = reader.KeyOf(value);
  return key.substr(key.rfind('.') + 1);
}
inline bool IsKind(const NodeReader& reader, Value value, std::string_view kind) {
  const std::string_view key = reader.KeyOf(value);
  return key.size() > kind.size() && key[key.size() - kind.size() - 1] == '.' &&
         key.ends_with(kind);
}
inline bool IsVar(const NodeReader& reader, Value value) {
  const Type* type = reader.graph().FindType(value);
  return type != nullptr && type->kind == NodeKind::kVar && type->key.ends_with("Var") &&
         !type->key.ends_with("GlobalVar");
}
inline std::span<const Value> ListOf(const NodeReader& reader, Value node, std::string_view field) {
  return reader.ItemsOf(reader.Get(node, field));
}
// The name of the operator that a call applies, without its namespace, or else empty.
std::string_view OperatorOf(const NodeReader& reader, Value call);

// What states the dtype of an expression or buffer: a PrimType or a dtype, if it has one.
Value TypeOf(const NodeReader& reader, Value value);
// Of an expression, a buffer's fields, a PrimType or a dtype.
std::optional<DLDataType> DataTypeOf(const NodeReader& reader, Value value);
constexpr DLDataType kInt32{kDLInt, 32, 1};
constexpr DLDataType kInt64{kDLInt, 64, 1};
constexpr DLDataType kFloat32{kDLFloat, 32, 1};
inline bool SameDataType(std::optional<DLDataType> lhs, std::optional<DLDataType> rhs) {
  return lhs && rhs && lhs->code == rhs->code && lhs->bits == rhs->bits && lhs->lanes == rhs->lanes;
}
inline bool IsVoid(std::optional<DLDataType> dtype) { return dtype && dtype->bits == 0; }

// The number in an IntImm.
inline std::optional<int64_t> ConstantOf(const NodeReader& reader, Value value) {
  return IsKind(reader, value, "IntImm") ? reader.IntOf(reader.Get(value, "value")) : std::nullopt;
}
// Null on overflow too.
std::optional<int64_t> Times(std::optional<int64_t> lhs, std::optional<int64_t> rhs);

// Shorthands are only looked for in small expressions, so these two take constant time.

// Equal, with the very same variables. False for large ones.
bool SameExpr(const NodeReader& reader, Value lhs, Value rhs);
// Each occurrence of a variable, left to right. Null for a large expression.
std::optional<std::vector<Value>> VarsIn(const NodeReader& reader, Value expr);

// A string, or the name of a node.
std::string_view NameOf(const NodeReader& reader, Value value);

}  // namespace irlens::tir
