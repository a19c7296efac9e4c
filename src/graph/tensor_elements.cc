#include "graph/tensor_elements.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "graph/dtype.h"
#include "graph/error.h"
#include "graph/tensor.h"
#include "graph/text.h"

namespace irlens {
namespace {

constexpr uint64_t kMostNumbersRead = uint64_t{1} << 26;
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

// Which bit patterns are not finite numbers.
enum class Specials : uint8_t { kIeee, kAllOnesIsNan, kNegativeZeroIsNan, kNone };

struct SmallFloat {
  uint8_t code;
  uint8_t bits;
  uint8_t fraction_bits;
  int bias;
  Specials specials;
};

constexpr std::array<SmallFloat, 12> kSmallFloats = {{
    {kDLFloat, 16, 10, 15, Specials::kIeee},
    {kDLBfloat, 16, 7, 127, Specials::kIeee},
    {kDLFloat8_e3m4, 8, 4, 3, Specials::kIeee},
    {kDLFloat8_e4m3, 8, 3, 7, Specials::kIeee},
    {kDLFloat8_e4m3b11fnuz, 8, 3, 11, Specials::kNegativeZeroIsNan},
    {kDLFloat8_e4m3fn, 8, 3, 7, Specials::kAllOnesIsNan},
    {kDLFloat8_e4m3fnuz, 8, 3, 8, Specials::kNegativeZeroIsNan},
    {kDLFloat8_e5m2, 8, 2, 15, Specials::kIeee},
    {kDLFloat8_e5m2fnuz, 8, 2, 16, Specials::kNegativeZeroIsNan},
    {kDLFloat6_e2m3fn, 6, 3, 1, Specials::kNone},
    {kDLFloat6_e3m2fn, 6, 2, 3, Specials::kNone},
    {kDLFloat4_e2m1fn, 4, 1, 1, Specials::kNone},
}};

const SmallFloat* FindSmallFloat(DLDataType dtype) {
  for (const SmallFloat& format : kSmallFloats) {
    if (format.code == dtype.code && format.bits == dtype.bits) return &format;
  }
  return nullptr;
}

double DecodeSmallFloat(const SmallFloat& format, uint32_t bits) {
  const uint32_t sign_bit = 1U << (format.bits - 1);
  const uint32_t magnitude = bits & (sign_bit - 1);
  const uint32_t leading_one = 1U << format.fraction_bits;
  const uint32_t fraction = magnitude % leading_one;
  const uint32_t exponent = magnitude / leading_one;
  const double sign = (bits & sign_bit) != 0 ? -1 : 1;
  if (format.specials == Specials::kIeee && exponent == (sign_bit - 1) / leading_one) {
    return fraction == 0 ? sign * std::numeric_limits<double>::infinity() : kNan;
  }
  if (format.specials == Specials::kAllOnesIsNan && magnitude == sign_bit - 1) return kNan;
  if (format.specials == Specials::kNegativeZeroIsNan && bits == sign_bit) return kNan;
  const int scale = static_cast<int>(std::max(exponent, 1U)) - format.bias - format.fraction_bits;
  return sign * std::ldexp(exponent == 0 ? fraction : leading_one + fraction, scale);
}

uint64_t Widen(DLDataType dtype, NumberKind kind, uint64_t bits) {
  if (kind == NumberKind::kFloat) return std::bit_cast<uint64_t>(DecodeFloat(dtype, bits));
  return kind == NumberKind::kSigned ? static_cast<uint64_t>(DecodeSigned(dtype, bits)) : bits;
}

}  // namespace

NumberKind NumberKindOf(DLDataType dtype) {
  if (dtype.bits > 64) return NumberKind::kOpaque;
  if (dtype.code == kDLInt) return NumberKind::kSigned;
  if (dtype.code == kDLUInt || dtype.code == kDLBool || dtype.code == kDLOpaqueHandle) {
    return NumberKind::kUnsigned;
  }
  const bool is_native = dtype.code == kDLFloat && (dtype.bits == 32 || dtype.bits == 64);
  return is_native || dtype.code == kDLFloat8_e8m0fnu || FindSmallFloat(dtype) != nullptr
             ? NumberKind::kFloat
             : NumberKind::kOpaque;
}

uint64_t ReadBits(const char* data, uint64_t first_bit, uint32_t count) {
  uint64_t bits = 0;
  if ((first_bit | count) % 8 == 0) {
    std::memcpy(&bits, data + (first_bit / 8), count / 8);
    return bits;
  }
  for (uint32_t i = 0; i < count; ++i) {
    const uint64_t byte = static_cast<unsigned char>(data[(first_bit + i) / 8]);
    bits |= ((byte >> ((first_bit + i) % 8)) & 1) << i;
  }
  return bits;
}

int64_t DecodeSigned(DLDataType dtype, uint64_t bits) {
  const int unused = 64 - dtype.bits;
  return static_cast<int64_t>(bits << unused) >> unused;
}

double DecodeFloat(DLDataType dtype, uint64_t bits) {
  if (dtype.bits == 64) return std::bit_cast<double>(bits);
  const auto word = static_cast<uint32_t>(bits);
  if (dtype.bits == 32) return std::bit_cast<float>(word);
  if (const SmallFloat* format = FindSmallFloat(dtype)) return DecodeSmallFloat(*format, word);
  // float8_e8m0fnu is an exponent alone, with no sign and no zero.
  return word == 0xFF ? kNan : std::ldexp(1.0, static_cast<int>(word) - 127);
}

std::vector<uint64_t> ReadNumbers(const DLTensor& tensor, uint32_t extra_bits, uint64_t limit) {
  const DLDataType dtype = tensor.dtype;
  const NumberKind kind = NumberKindOf(dtype);
  if (kind == NumberKind::kOpaque) {
    throw Error(errc::kBadTensor,
                Concat("the elements of ", DataTypeName(dtype), " cannot be read as numbers"));
  }
  const uint64_t count =
      std::min(limit, ElementCount({tensor.shape, static_cast<size_t>(tensor.ndim)}) * dtype.lanes);
  if (count > kMostNumbersRead) {
    throw Error(errc::kLimit, Concat("cannot read ", count, " numbers at once; give a limit of ",
                                     kMostNumbersRead, " or less"));
  }
  std::vector<uint64_t> numbers;
  numbers.reserve(static_cast<size_t>(count));
  for (ElementCursor cursor(tensor); numbers.size() < count; cursor.Advance()) {
    for (uint64_t lane = 0; lane < dtype.lanes && numbers.size() < count; ++lane) {
      const uint64_t at = LaneStart(dtype, cursor.bit() + extra_bits + (lane * dtype.bits));
      numbers.push_back(
          Widen(dtype, kind, ReadBits(static_cast<const char*>(tensor.data), at, dtype.bits)));
    }
  }
  return numbers;
}

}  // namespace irlens
