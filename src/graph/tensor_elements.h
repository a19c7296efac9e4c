#pragma once

#include <dlpack/dlpack.h>

#include <cstdint>
#include <vector>

// The numbers that a tensor's bits stand for. Each lane of a vector element is one number.

namespace irlens {

enum class NumberKind : uint8_t {
  kSigned,
  kUnsigned,
  kFloat,
  // Wider than 64 bits, or a float of a width that has no standard format.
  kOpaque,
};

NumberKind NumberKindOf(DLDataType dtype);

// Up to 64 bits, low bits first.
uint64_t ReadBits(const char* data, uint64_t first_bit, uint32_t count);

// Where a lane is stored that would start at `bit` if low bits came first, as they do in all types
// but float4.
inline uint64_t LaneStart(DLDataType dtype, uint64_t bit) {
  return dtype.code == kDLFloat4_e2m1fn && dtype.bits == 4 ? bit ^ 4 : bit;
}

// The value of one lane's bits, for a dtype of the matching kind.
int64_t DecodeSigned(DLDataType dtype, uint64_t bits);
double DecodeFloat(DLDataType dtype, uint64_t bits);

// The first `limit` numbers of a checked view in row-major order, each as the bits of an int64,
// uint64 or double. The view starts `extra_bits` after its byte offset.
std::vector<uint64_t> ReadNumbers(const DLTensor& tensor, uint32_t extra_bits, uint64_t limit);

}  // namespace irlens
