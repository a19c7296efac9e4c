#pragma once

#include <dlpack/dlpack.h>

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace irlens {

// Reads a name such as "int8", "float32x4" or "float8_e4m3fn". "" and "void" are void.
DLDataType ParseDataType(std::string_view name);

// The inverse; void is "".
std::string DataTypeName(DLDataType dtype);

inline uint32_t PackDataType(DLDataType dtype) { return std::bit_cast<uint32_t>(dtype); }
inline DLDataType UnpackDataType(uint32_t bits) { return std::bit_cast<DLDataType>(bits); }

}  // namespace irlens
