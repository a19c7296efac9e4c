#pragma once

#include <array>
#include <string_view>

#include "families/tvm/schemas/storage.h"
#include "graph/schema.h"

namespace irlens {

// The "type_key" of a node that is not an object. Empty where a layout has no such node.
struct LegacyBuiltin {
  Tag tag;
  std::string_view key;
  std::string_view ffi_key;
  // Builds on the way to 0.21 had this one.
  std::string_view interim_key;
  // The member of "attrs" that holds a scalar.
  std::string_view attr;

  [[nodiscard]] constexpr std::string_view KeyIn(GraphFormat format) const {
    return format == GraphFormat::kLegacyFfi ? ffi_key : key;
  }
};

inline constexpr std::array<LegacyBuiltin, 10> kLegacyBuiltins = {{
    {Tag::kArray, "Array", "ffi.Array", "object.Array", ""},
    {Tag::kMap, "Map", "ffi.Map", "object.Map", ""},
    {Tag::kString, "runtime.String", "ffi.String", "object.String", ""},
    {Tag::kTensor, "runtime.NDArray", "ffi.NDArray", "object.NDArray", ""},
    {Tag::kShape, "runtime.ShapeTuple", "ffi.Shape", "object.Shape", ""},
    {Tag::kInt, "", "int", "", "v_int64"},
    {Tag::kBool, "", "bool", "", "v_int64"},
    {Tag::kFloat, "", "float", "", "v_float64"},
    {Tag::kDataType, "", "DataType", "", "v_type"},
    {Tag::kDevice, "", "Device", "", ""},
}};

}  // namespace irlens
