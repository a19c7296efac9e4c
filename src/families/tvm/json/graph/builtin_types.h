#pragma once

#include <array>
#include <string_view>

#include "graph/value.h"

namespace irlens {

// The "type" of every node that is not an object, by Tag.
inline constexpr std::array<std::string_view, 16> kBuiltinTypeKeys = {
    "",          "ffi.Array",  "ffi.List", "ffi.Map",    "ffi.Dict",  "int",
    "float",     "DataType",   "Device",   "ffi.String", "ffi.Bytes", "ffi.BigInt",
    "ffi.Shape", "ffi.Tensor", "None",     "bool",
};
static_assert(static_cast<size_t>(Tag::kBool) + 1 == kBuiltinTypeKeys.size());

}  // namespace irlens
