#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

#include "graph/value.h"

// The arithmetic of TVM's hashes. Every bit here is fixed by stored hashes.

namespace irlens {

constexpr uint64_t Mix(uint64_t hash, uint64_t value) {
  return hash ^ (value + 0x9e3779b9 + (hash << 6) + (hash >> 2));
}

// Up to eight bytes as a zero-padded word.
inline uint64_t PaddedWord(std::string_view bytes) {
  uint64_t word = 0;
  if (!bytes.empty()) std::memcpy(&word, bytes.data(), bytes.size());
  return word;
}

inline uint64_t PolynomialHash(std::string_view bytes) {
  constexpr uint64_t kMultiplier = 1099511628211;
  constexpr uint64_t kModulus = 2147483647;
  uint64_t hash = 0;
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    hash = ((hash * kMultiplier) + LoadUnaligned<uint64_t>(bytes.data())) % kModulus;
  }
  return bytes.empty() ? hash : ((hash * kMultiplier) + PaddedWord(bytes)) % kModulus;
}

}  // namespace irlens
