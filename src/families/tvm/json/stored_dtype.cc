#include "families/tvm/json/stored_dtype.h"

#include <array>
#include <cstdint>

#include "families/tvm/schemas/storage.h"
#include "graph/dtype.h"
#include "graph/text.h"

namespace irlens {
namespace {

// A narrow float as TVM knew it before DLPack did.
struct EarlyFloat {
  uint8_t code;
  uint8_t early_code;
  std::string_view name;
  std::string_view early_name;
};

constexpr std::array<EarlyFloat, 3> kEarlyFloats = {{
    {kDLFloat8_e4m3fn, 6, "float8_e4m3fn", "e4m3_float8"},
    {kDLFloat8_e5m2, 7, "float8_e5m2", "e5m2_float8"},
    {kDLFloat4_e2m1fn, 8, "float4_e2m1fn", "e2m1_float4"},
}};

DLDataType Uint1AsBool(const Schema& schema, DLDataType dtype) {
  const bool is_bool = BuildOf(schema).bool_is_uint1 && dtype.code == kDLUInt && dtype.bits == 1;
  return is_bool ? DLDataType{kDLBool, 8, dtype.lanes} : dtype;
}

}  // namespace

DLDataType FromStoredDataType(const Schema& schema, DLDataType stored) {
  for (const EarlyFloat& early : kEarlyFloats) {
    if (BuildOf(schema).format == GraphFormat::kLegacy && stored.code == early.early_code) {
      return {early.code, stored.bits, stored.lanes};
    }
  }
  return Uint1AsBool(schema, stored);
}

DLDataType ToStoredDataType(const Schema& schema, DLDataType dtype) {
  if (BuildOf(schema).bool_is_uint1 && dtype.code == kDLBool) return {kDLUInt, 1, dtype.lanes};
  for (const EarlyFloat& early : kEarlyFloats) {
    if (BuildOf(schema).format == GraphFormat::kLegacy && dtype.code == early.code) {
      return {early.early_code, dtype.bits, dtype.lanes};
    }
  }
  return dtype;
}

DLDataType ParseStoredDataType(const Schema& schema, std::string_view name) {
  // A development build can have either spelling.
  for (const EarlyFloat& early : kEarlyFloats) {
    if (BuildOf(schema).format == GraphFormat::kLegacy && name.starts_with(early.early_name)) {
      return ParseDataType(Concat(early.name, name.substr(early.early_name.size())));
    }
  }
  return Uint1AsBool(schema, ParseDataType(name));
}

std::string StoredDataTypeName(const Schema& schema, DLDataType dtype) {
  if (BuildOf(schema).bool_is_uint1 && dtype.code == kDLBool && dtype.lanes != 1) {
    return DataTypeName(ToStoredDataType(schema, dtype));
  }
  std::string name = DataTypeName(dtype);
  for (const EarlyFloat& early : kEarlyFloats) {
    if (BuildOf(schema).old_float8_names && dtype.code == early.code) {
      name.replace(0, early.name.size(), early.early_name);
    }
  }
  return name;
}

}  // namespace irlens
