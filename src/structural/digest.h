#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace irlens {

// An XXH3-128 value.
struct Digest {
  uint64_t low = 0;
  uint64_t high = 0;

  auto operator<=>(const Digest&) const = default;

  // 32 digits, the high half first.
  [[nodiscard]] std::string Hex() const;
};

Digest DigestOfBytes(std::string_view bytes, uint64_t seed);
Digest DigestOfParts(std::span<const Digest> parts, uint64_t seed);

}  // namespace irlens
