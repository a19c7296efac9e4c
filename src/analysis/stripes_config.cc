#include "analysis/stripes_config.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <string_view>

#include "graph/error.h"
#include "graph/murmur.h"
#include "graph/text.h"
#include "structural/hash_mix.h"

namespace irlens {
namespace {

using Numbers = StripeFields::Numbers;

constexpr int32_t kMinInt = std::numeric_limits<int32_t>::min();
constexpr int32_t kMaxInt = std::numeric_limits<int32_t>::max();

void CheckRank(std::string_view field, const Numbers& numbers, size_t rank) {
  if (numbers.size() == rank) return;
  throw Error(errc::kBadArgument,
              Concat(field, " has ", Count(numbers.size(), "number"), ", but shape has ", rank));
}

Error BadNumber(std::string_view field, size_t axis, std::string_view expected, double found) {
  std::string text = FormatFloat(found);
  if (text.ends_with(".0")) text.resize(text.size() - 2);
  return {errc::kBadArgument, Concat(field, '[', axis, "] must be ", expected, ", not ", text)};
}

std::vector<int32_t> CheckedInts(std::string_view field, const Numbers& numbers, size_t rank,
                                 int32_t least) {
  CheckRank(field, numbers, rank);
  std::vector<int32_t> ints(rank);
  for (size_t axis = 0; axis < rank; ++axis) {
    const double number = numbers[axis];
    if (number != std::trunc(number) || number < least || number > kMaxInt) {
      throw BadNumber(field, axis, Concat("a whole number from ", least, " to ", kMaxInt), number);
    }
    ints[axis] = static_cast<int32_t>(number);
  }
  return ints;
}

std::vector<float> CheckedStrides(const Numbers& numbers, size_t rank) {
  CheckRank("strides", numbers, rank);
  std::vector<float> strides(rank);
  for (size_t axis = 0; axis < rank; ++axis) {
    const double number = numbers[axis];
    if (std::isnan(number) || std::abs(number) > std::numeric_limits<float>::max()) {
      throw BadNumber("strides", axis, "a finite float32", number);
    }
    strides[axis] = static_cast<float>(number);
  }
  return strides;
}

// The fewest stripes that reach the edge towards which they move, and none that lies past it.
int32_t StripesToFarEdge(const StripeConfig& config, size_t axis) {
  const int64_t stride = WholeStride(config.strides[axis]);
  if (stride == 0) return 1;
  const int64_t shape = config.shape[axis];
  const int64_t offset = config.offset[axis];
  const int64_t gap = stride > 0 ? config.extent[axis] - offset - shape : offset;
  if (gap <= 0) return 1;
  const int64_t step = std::abs(stride);
  const int64_t stripes = 1 + std::min((gap + step - 1) / step, (gap + shape - 1) / step);
  if (stripes > kMaxInt) {
    throw Error(errc::kLimit, Concat("stripes[", axis, "] would be ", stripes,
                                     ", more than the limit of ", kMaxInt));
  }
  return static_cast<int32_t>(stripes);
}

// A rounded stride would make stripes overlap or part, where they were meant to touch.
void CheckStridesEqualShape(const StripeConfig& config) {
  for (size_t axis = 0; axis < config.shape.size(); ++axis) {
    const int32_t shape = config.shape[axis];
    if (config.stripes[axis] <= 1 || WholeStride(config.strides[axis]) == shape) continue;
    throw Error(errc::kBadArgument,
                Concat("strides[", axis, "] cannot be derived, because a float32 does not hold ",
                       shape, "; give the strides"));
  }
}

uint64_t HashItem(int32_t number) { return static_cast<uint64_t>(int64_t{number}); }

uint64_t HashItem(float number) {
  return number == 0 ? 0 : Murmur64({reinterpret_cast<const char*>(&number), sizeof number});
}

template <typename Number>
uint64_t HashItems(const std::vector<Number>& numbers) {
  uint64_t hash = numbers.size();
  for (const Number number : numbers) hash = Mix(hash, HashItem(number));
  return hash;
}

}  // namespace

StripeConfig MakeStripeConfig(const StripeFields& fields) {
  const size_t rank = fields.shape.size();
  StripeConfig config;
  config.shape = CheckedInts("shape", fields.shape, rank, 0);
  config.extent = CheckedInts("extent", fields.extent, rank, 0);
  config.strides = CheckedStrides(fields.strides.value_or(fields.shape), rank);
  config.offset = CheckedInts("offset", fields.offset.value_or(Numbers(rank)), rank, kMinInt);
  if (fields.order) {
    config.order = CheckedInts("order", *fields.order, rank, kMinInt);
  } else {
    config.order.resize(rank);
    std::iota(config.order.begin(), config.order.end(), 1);
  }
  if (fields.stripes) {
    config.stripes = CheckedInts("stripes", *fields.stripes, rank, 0);
  } else {
    config.stripes.resize(rank);
    for (size_t axis = 0; axis < rank; ++axis)
      config.stripes[axis] = StripesToFarEdge(config, axis);
  }
  if (!fields.strides) CheckStridesEqualShape(config);
  return config;
}

uint64_t HashOf(const StripeConfig& config) {
  uint64_t hash = HashItems(config.shape);
  hash = Mix(hash, HashItems(config.extent));
  hash = Mix(hash, HashItems(config.strides));
  hash = Mix(hash, HashItems(config.order));
  hash = Mix(hash, HashItems(config.stripes));
  return Mix(hash, HashItems(config.offset));
}

int64_t WholeStride(float stride) {
  constexpr float kPastAnyExtent = 0x1p33F;
  return static_cast<int64_t>(std::clamp(stride, -kPastAnyExtent, kPastAnyExtent));
}

}  // namespace irlens
