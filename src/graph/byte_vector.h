#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "graph/value.h"

// Sixteen bytes at a time. These are the compilers' vector types, not Wasm's intrinsics, so the
// native tests and fuzzers run the code that ships.

namespace irlens {

using ByteVector = uint8_t __attribute__((vector_size(16)));
// What comparing two of them gives: all ones where it holds.
using ByteMask = int8_t __attribute__((vector_size(16)));

inline constexpr size_t kVectorBytes = sizeof(ByteVector);

inline bool Any(ByteMask mask) {
  const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(mask);
  return (low | high) != 0;
}

// Requires Any(mask).
inline uint8_t FirstOf(ByteMask mask) {
  const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(mask);
  return static_cast<uint8_t>((low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high)) / 8);
}

// Emscripten's memcmp is a call, and takes at most four bytes at a time.
inline bool SameBytes(std::string_view lhs, std::string_view rhs) {
  if (lhs.size() != rhs.size()) return false;
  size_t at = 0;
  for (; at + kVectorBytes <= lhs.size(); at += kVectorBytes) {
    if (Any(LoadUnaligned<ByteVector>(&lhs[at]) != LoadUnaligned<ByteVector>(&rhs[at])))
      return false;
  }
  const auto same_word = [&](size_t start) {
    return LoadUnaligned<uint32_t>(&lhs[start]) == LoadUnaligned<uint32_t>(&rhs[start]);
  };
  for (; at + 4 < lhs.size(); at += 4) {
    if (!same_word(at)) return false;
  }
  if (lhs.size() >= 4) return same_word(lhs.size() - 4);
  const size_t middle = lhs.size() / 2;
  return lhs.empty() ||
         (lhs[0] == rhs[0] && lhs[middle] == rhs[middle] && lhs.back() == rhs.back());
}

}  // namespace irlens
