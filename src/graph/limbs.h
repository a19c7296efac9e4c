#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace irlens {

// An unsigned number of any size, low limb first.
using Limbs = std::vector<uint32_t>;

// The most decimal digits that always fit in one limb.
inline constexpr size_t kDigitsPerLimb = 9;

// limbs = limbs * factor + carry.
void MultiplyAdd(Limbs& limbs, uint32_t factor, uint64_t carry);

// Quadratic in the number of limbs, so the caller bounds that.
std::string DecimalOf(Limbs limbs);

}  // namespace irlens
