#include "graph/limbs.h"

#include <algorithm>

namespace irlens {
namespace {

constexpr uint32_t kChunkBase = 1'000'000'000;

// Returns the remainder.
uint32_t DivideByChunkBase(Limbs& limbs) {
  uint64_t rest = 0;
  for (size_t i = limbs.size(); i-- > 0;) {
    rest = (rest << 32) | limbs[i];
    limbs[i] = static_cast<uint32_t>(rest / kChunkBase);
    rest %= kChunkBase;
  }
  while (!limbs.empty() && limbs.back() == 0) limbs.pop_back();
  return static_cast<uint32_t>(rest);
}

}  // namespace

void MultiplyAdd(Limbs& limbs, uint32_t factor, uint64_t carry) {
  for (uint32_t& limb : limbs) {
    carry += uint64_t{limb} * factor;
    limb = static_cast<uint32_t>(carry);
    carry >>= 32;
  }
  if (carry != 0) limbs.push_back(static_cast<uint32_t>(carry));
}

std::string DecimalOf(Limbs limbs) {
  std::string digits;
  while (!limbs.empty()) {
    uint32_t chunk = DivideByChunkBase(limbs);
    for (size_t i = 0; i < kDigitsPerLimb && (chunk != 0 || !limbs.empty()); ++i, chunk /= 10) {
      digits += static_cast<char>('0' + (chunk % 10));
    }
  }
  std::ranges::reverse(digits);
  return digits.empty() ? "0" : digits;
}

}  // namespace irlens
