#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace irlens {

// How a tensor is cut into stripes. The vectors have one length, the sizes are not negative and
// the strides are finite; MakeStripeConfig sees to that.
struct StripeConfig {
  std::vector<int32_t> shape;
  std::vector<int32_t> extent;
  std::vector<float> strides;
  std::vector<int32_t> order;
  std::vector<int32_t> stripes;
  std::vector<int32_t> offset;

  bool operator==(const StripeConfig&) const = default;
};

// A config as a user gave it: unchecked, and perhaps in part.
struct StripeFields {
  using Numbers = std::vector<double>;

  Numbers shape;
  Numbers extent;
  std::optional<Numbers> strides = std::nullopt;
  std::optional<Numbers> order = std::nullopt;
  std::optional<Numbers> stripes = std::nullopt;
  std::optional<Numbers> offset = std::nullopt;
};

// Derives what is left out. An error names the field at fault.
StripeConfig MakeStripeConfig(const StripeFields& fields);

// The bits of TVM's hash on Linux.
uint64_t HashOf(const StripeConfig& config);

// The distance between two stripes. One so long that it leaves any extent in one step is shortened
// to another that does.
int64_t WholeStride(float stride);

}  // namespace irlens
