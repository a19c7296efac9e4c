#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "analysis/stripes_config.h"

// A stripe is cut to the extent, and one that is left empty does not count. Time follows the size
// of the result, never the number of stripes.

namespace irlens {

// In a sliding window, a stripe keeps only what lies past the end of the one before it.
enum class StripeMode : uint8_t { kWhole, kSlidingWindow };

// The most shapes, or intervals, in one result.
inline constexpr int64_t kMaxStripeResults = int64_t{1} << 20;

struct StripeCount {
  std::vector<int32_t> shape;
  // In decimal, since it may have any size.
  std::string count;

  bool operator==(const StripeCount&) const = default;
};

// Sorted by shape.
std::vector<StripeCount> CountStripes(const StripeConfig& config, StripeMode mode);

// Stripe `index` of an axis covers [start, end).
struct StripeInterval {
  int32_t index;
  int32_t start;
  int32_t end;

  bool operator==(const StripeInterval&) const = default;
};

struct AxisIntervals {
  std::vector<StripeInterval> intervals;
  // With those that the limit left out.
  int64_t total = 0;
};

// For each axis, the first `limit` of the stripes that count.
std::vector<AxisIntervals> ListStripeIntervals(const StripeConfig& config, StripeMode mode,
                                               int64_t limit);

}  // namespace irlens
