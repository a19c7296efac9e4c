#include "families/tvm/script/print/usual.h"

#include <algorithm>

#include "families/tvm/script/print/tir_nodes.h"

namespace irlens {
namespace {

using tir::IsKind;
using tir::SameExpr;

constexpr int64_t kUnknownRank = -1;

bool IsShapeType(const NodeReader& reader, Value type) {
  return IsKind(reader, type, "ShapeType") || IsKind(reader, type, "ShapeStructInfo");
}

bool IsTensorType(const NodeReader& reader, Value type) {
  return IsKind(reader, type, "TensorType") || IsKind(reader, type, "TensorStructInfo");
}

std::optional<bool> HasUsualRank(const NodeReader& reader, Value type) {
  const bool is_tensor = IsTensorType(reader, type);
  if (!is_tensor && !IsShapeType(reader, type)) return std::nullopt;
  const std::optional<int64_t> rank = reader.IntOf(reader.Get(type, "ndim"));
  const Value shape = reader.Get(type, is_tensor ? "shape" : "values");
  // Any other rank is in the text.
  if (shape.is_none()) return rank == kUnknownRank ? std::optional(true) : std::nullopt;
  const Value dimensions = is_tensor ? reader.Get(shape, "values") : shape;
  return !dimensions.is_none() && rank == std::ssize(reader.ItemsOf(dimensions));
}

bool AreTypesOf(NodeReader& reader, Value types, Value values) {
  return !types.is_none() &&
         std::ranges::equal(reader.ItemsOf(types), reader.ItemsOf(values),
                            [&](Value type, Value value) {
                              return SameExpr(reader, type, reader.Get(value, Part::kTypeOf));
                            });
}

std::optional<bool> HasUsualType(NodeReader& reader, Value node) {
  const Value type = reader.Get(node, Part::kTypeOf);
  if (IsKind(reader, node, "ShapeExpr")) {
    return IsShapeType(reader, type) && HasUsualRank(reader, type) == true &&
           SameExpr(reader, reader.Get(type, "values"), reader.Get(node, "values"));
  }
  if (reader.Is(node, Concept::kTuple)) {
    return reader.Is(type, Concept::kTupleType) &&
           AreTypesOf(reader, reader.Get(type, "fields"), reader.Get(node, "fields"));
  }
  if (reader.Is(node, Concept::kRelaxFunction)) {
    return AreTypesOf(reader, reader.Get(type, "params"), reader.Get(node, "params")) &&
           SameExpr(reader, reader.Get(type, "ret"),
                    reader.GetAny(node, {"ret_ty", "ret_struct_info"})) &&
           reader.Get(type, "purity") == reader.Get(node, "is_pure") &&
           reader.Get(type, "derive_func").is_none();
  }
  return std::nullopt;
}

// Before 0.26, a variable and a load repeat the dtype of their type or buffer.
std::optional<bool> HasUsualDataType(const NodeReader& reader, Value node) {
  const Value source = reader.GetAny(node, {"type_annotation", "buffer"});
  const std::optional<DLDataType> own = tir::DataTypeOf(reader, reader.Get(node, "dtype"));
  if (source.is_none() || !own) return std::nullopt;
  if (IsKind(reader, source, "PointerType")) {
    return tir::SameDataType(own, DLDataType{kDLOpaqueHandle, 64, 1});
  }
  return tir::SameDataType(own, tir::DataTypeOf(reader, source));
}

// Relay's device before any is chosen.
bool IsUnconstrained(const NodeReader& reader, Value device) {
  return reader.IntOf(reader.Get(device, "device_type_int")) == -1 &&
         reader.IntOf(reader.Get(device, "virtual_device_id")) == -1 &&
         reader.Get(device, "target").is_none() &&
         reader.StringOf(reader.Get(device, "memory_scope")).empty();
}

}  // namespace

std::optional<bool> HoldsUsualValue(NodeReader& reader, Value node, std::string_view field) {
  if (field == "ndim") return HasUsualRank(reader, node);
  if (field == "dtype") return HasUsualDataType(reader, node);
  if (field == "virtual_device_" && IsUnconstrained(reader, reader.Get(node, field))) return true;
  if (field == "ty" || field == "struct_info_") return HasUsualType(reader, node);
  return std::nullopt;
}

}  // namespace irlens
