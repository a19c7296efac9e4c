#include "structural/digest.h"

#ifndef XXH_INLINE_ALL
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

namespace irlens {

std::string Digest::Hex() const {
  std::string digits;
  for (const uint64_t half : {high, low}) {
    for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[(half >> shift) & 15];
  }
  return digits;
}

Digest DigestOfBytes(std::string_view bytes, uint64_t seed) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes.data(), bytes.size(), seed);
  return {hash.low64, hash.high64};
}

Digest DigestOfParts(std::span<const Digest> parts, uint64_t seed) {
  return DigestOfBytes({reinterpret_cast<const char*>(parts.data()), parts.size_bytes()}, seed);
}

}  // namespace irlens
