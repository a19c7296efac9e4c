#pragma once

#include <cstdint>
#include <string_view>

namespace irlens {

// std::hash of a string in 64-bit libc++, an early CityHash. It is for type keys, and refuses
// more than 64 bytes.
uint64_t LibcxxStringHash(std::string_view text);

}  // namespace irlens
