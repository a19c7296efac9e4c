#include "structural/tensor_contrast.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>

#include "graph/describe.h"
#include "graph/dtype.h"
#include "graph/tensor_elements.h"
#include "graph/text.h"

namespace irlens {
namespace {

struct LaneIndex {
  uint64_t element = 0;
  uint32_t lane = 0;
};

// Reads the lanes of a stored tensor.
class Lanes {
 public:
  Lanes(const TensorView& tensor, uint64_t count)
      : data_(tensor.data.data()),
        dtype_(tensor.dtype),
        width_(tensor.dtype.bits),
        // A schema may give each one-bit element a byte of its own.
        spacing_(tensor.data.size() > PackedByteCount(tensor.dtype, count)
                     ? 8
                     : uint64_t{width_} * tensor.dtype.lanes) {}

  // At most 64 bits of a lane, starting at its bit `from`.
  uint64_t Bits(LaneIndex place, uint32_t from = 0) const {
    const uint64_t start = (place.element * spacing_) + (uint64_t{place.lane} * width_);
    return ReadBits(data_, LaneStart(dtype_, start) + from, std::min(width_ - from, 64U));
  }

  bool Matches(const Lanes& other, LaneIndex place) const {
    for (uint32_t from = 0; from < width_; from += 64) {
      if (Bits(place, from) != other.Bits(place, from)) return false;
    }
    return true;
  }

  std::string Hex(LaneIndex place) const {
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::string text = "0x";
    for (uint32_t digit = (width_ + 3) / 4; digit-- > 0;) {
      text += kDigits[Bits(place, 4 * digit) & 0xF];
    }
    return text;
  }

 private:
  const char* data_;
  DLDataType dtype_;
  uint32_t width_;
  uint64_t spacing_;
};

struct Tally {
  uint64_t elements = 0;
  LaneIndex first;
  // An integer, or the bits of a double, which order as it does since it is not negative.
  uint64_t largest_error = 0;
  LaneIndex largest_at;
  uint64_t one_sided_nans = 0;
  bool nan_payloads = false;
  bool zero_signs = false;
};

std::optional<uint64_t> FloatError(double lhs, double rhs, Tally& tally) {
  if (std::isnan(lhs) && std::isnan(rhs)) {
    tally.nan_payloads = true;
  } else if (std::isnan(lhs) || std::isnan(rhs)) {
    ++tally.one_sided_nans;
  } else if (lhs == rhs) {
    tally.zero_signs = true;
  } else {
    return std::bit_cast<uint64_t>(std::abs(lhs - rhs));
  }
  return std::nullopt;
}

std::optional<uint64_t> ErrorBetween(DLDataType dtype, NumberKind kind, uint64_t lhs, uint64_t rhs,
                                     Tally& tally) {
  if (kind == NumberKind::kOpaque) return std::nullopt;
  if (kind == NumberKind::kFloat) {
    return FloatError(DecodeFloat(dtype, lhs), DecodeFloat(dtype, rhs), tally);
  }
  // Flipping the sign bit shifts signed numbers into unsigned ones, and keeps their distance.
  const uint64_t shift = kind == NumberKind::kSigned ? uint64_t{1} << (dtype.bits - 1) : 0;
  return std::max(lhs ^ shift, rhs ^ shift) - std::min(lhs ^ shift, rhs ^ shift);
}

Tally TallyDifferences(DLDataType dtype, uint64_t count, const Lanes& lhs, const Lanes& rhs) {
  const NumberKind kind = NumberKindOf(dtype);
  Tally tally;
  for (uint64_t element = 0; element < count; ++element) {
    bool differs = false;
    for (LaneIndex place{element, 0}; place.lane < dtype.lanes; ++place.lane) {
      if (lhs.Matches(rhs, place)) continue;
      if (tally.elements == 0 && !differs) tally.first = place;
      differs = true;
      const auto error = ErrorBetween(dtype, kind, lhs.Bits(place), rhs.Bits(place), tally);
      if (error && *error > tally.largest_error) {
        tally.largest_error = *error;
        tally.largest_at = place;
      }
    }
    if (differs) ++tally.elements;
  }
  return tally;
}

// float32's 0.1 shows as 0.1, not as the 17 digits of the double that holds it.
std::string FormatAtPrecision(DLDataType dtype, double value) {
  if (dtype.bits <= 32 && std::abs(value) <= std::numeric_limits<float>::max()) {
    std::array<char, 32> digits{};
    const char* end =
        std::to_chars(digits.data(), digits.data() + digits.size(), static_cast<float>(value)).ptr;
    fast_float::from_chars(digits.data(), end, value);
  }
  return FormatFloat(value);
}

std::string FormatLane(DLDataType dtype, const Lanes& lanes, LaneIndex place) {
  const uint64_t bits = lanes.Bits(place);
  if (dtype.code == kDLBool && dtype.bits <= 64 && bits <= 1) return bits == 1 ? "true" : "false";
  switch (NumberKindOf(dtype)) {
    case NumberKind::kSigned:
      return Concat(DecodeSigned(dtype, bits));
    case NumberKind::kUnsigned:
      return Concat(bits);
    case NumberKind::kFloat: {
      const double value = DecodeFloat(dtype, bits);
      return std::isnan(value) ? Concat("NaN (", lanes.Hex(place), ')')
                               : FormatAtPrecision(dtype, value);
    }
    case NumberKind::kOpaque:
      break;
  }
  return lanes.Hex(place);
}

std::string FormatPlace(const TensorView& tensor, LaneIndex place) {
  std::vector<int64_t> index(tensor.shape.size());
  for (size_t axis = index.size(); axis-- > 0;) {
    const auto size = static_cast<uint64_t>(tensor.shape[axis]);
    index[axis] = static_cast<int64_t>(place.element % size);
    place.element /= size;
  }
  return Concat(FormatDimensions(index),
                tensor.dtype.lanes > 1 ? Concat(" lane ", place.lane) : "");
}

std::string FormatErrors(const TensorView& tensor, const Tally& tally) {
  std::string text;
  if (tally.largest_error != 0) {
    text = Concat("; the largest error is ",
                  NumberKindOf(tensor.dtype) == NumberKind::kFloat
                      ? FormatAtPrecision(tensor.dtype, std::bit_cast<double>(tally.largest_error))
                      : Concat(tally.largest_error),
                  ", at ", FormatPlace(tensor, tally.largest_at));
  }
  if (tally.one_sided_nans != 0) {
    text += Concat("; ", tally.one_sided_nans, tally.one_sided_nans == 1 ? " is" : " are",
                   " NaN on one side only");
  }
  if (!text.empty() || !(tally.nan_payloads || tally.zero_signs)) return text;
  return Concat("; only ", tally.nan_payloads ? "NaN payloads" : "",
                tally.nan_payloads && tally.zero_signs ? " and " : "",
                tally.zero_signs ? "the signs of zeros" : "", " differ");
}

}  // namespace

std::optional<std::string> DescribeScalar(const TensorView& tensor) {
  if (!tensor.shape.empty() || tensor.dtype.lanes != 1) return std::nullopt;
  return Concat(DataTypeName(tensor.dtype), ' ', FormatLane(tensor.dtype, Lanes(tensor, 1), {}));
}

std::string ContrastElements(const TensorView& lhs, const TensorView& rhs) {
  const uint64_t count = ElementCount(lhs.shape);
  const Lanes left(lhs, count);
  const Lanes right(rhs, count);
  const Tally tally = TallyDifferences(lhs.dtype, count, left, right);
  if (tally.elements == 0) return "the elements are equal, but the unused bits beside them differ";
  return Concat(tally.elements, " of ", count, count == 1 ? " element" : " elements",
                tally.elements == 1 ? " differs" : " differ", ", first at ",
                FormatPlace(lhs, tally.first), ": ", FormatLane(lhs.dtype, left, tally.first),
                " vs ", FormatLane(lhs.dtype, right, tally.first), FormatErrors(lhs, tally));
}

}  // namespace irlens
