#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

#include "graph/value.h"

namespace irlens {

// MurmurHash64A with the seed of libstdc++'s std::hash, which is how Linux builds hash type keys.
constexpr uint64_t kMurmurMultiplier = 0xc6a4a7935bd1e995;

inline uint64_t Murmur64(std::string_view bytes) {
  const auto fold = [](uint64_t x) { return x ^ (x >> 47); };
  uint64_t hash = 0xc70f6907 ^ (bytes.size() * kMurmurMultiplier);
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    const uint64_t word = LoadUnaligned<uint64_t>(bytes.data()) * kMurmurMultiplier;
    hash = (hash ^ (fold(word) * kMurmurMultiplier)) * kMurmurMultiplier;
  }
  if (!bytes.empty()) {
    uint64_t tail = 0;
    std::memcpy(&tail, bytes.data(), bytes.size());
    hash = (hash ^ tail) * kMurmurMultiplier;
  }
  return fold(fold(hash) * kMurmurMultiplier);
}

}  // namespace irlens
