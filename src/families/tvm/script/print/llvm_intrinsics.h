#pragma once

#include <cstdint>
#include <string_view>

namespace irlens {

// "llvm.exp" for 95. A graph holds only the number, which each LLVM assigns anew. These are the
// numbers in the wheels of TVM 0.27, for the intrinsics that TVM lowers to. Empty for any other.
std::string_view LlvmIntrinsicName(int64_t number);

}  // namespace irlens
