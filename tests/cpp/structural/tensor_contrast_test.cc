#include "structural/tensor_contrast.h"

#include <gtest/gtest.h>

#include "graph/dtype.h"
#include "graph/tensor_elements.h"

namespace irlens {
namespace {

using namespace std::string_view_literals;

std::string Contrast(std::string_view dtype, int64_t size, std::string_view lhs,
                     std::string_view rhs) {
  return ContrastElements({ParseDataType(dtype), {size}, lhs}, {ParseDataType(dtype), {size}, rhs});
}

TEST(TensorContrast, ReadsElementsThatStraddleBytes) {
  EXPECT_EQ(Contrast("float6_e3m2fn", 2, "\x5f\x08", "\xdf\x07"),
            "1 of 2 elements differs, first at [1]: -0.0625 vs 28.0; "
            "the largest error is 28.0625, at [1]");
}

TEST(TensorContrast, ReadsOneBitElementsThatHaveAByteEach) {
  EXPECT_EQ(Contrast("uint1", 3, "\1\0\1"sv, "\1\0\0"sv),
            "1 of 3 elements differs, first at [2]: 1 vs 0; the largest error is 1, at [2]");
}

TEST(TensorContrast, SaysWhenNoValueDiffers) {
  EXPECT_TRUE(Contrast("float8_e5m2", 2, "\x7d\x00"sv, "\x7e\x80")
                  .ends_with("only NaN payloads and the signs of zeros differ"));
}

TEST(TensorElements, ANegativeStrideReadsBackwards) {
  std::string buffer = "\x21\x43";
  int64_t size = 3;
  int64_t stride = -1;
  const DLTensor view{buffer.data(), {kDLCPU, 0}, 1, ParseDataType("uint4"), &size, &stride, 1};
  EXPECT_EQ(ReadNumbers(view, 0, 9), (std::vector<uint64_t>{3, 2, 1}));
}

}  // namespace
}  // namespace irlens
