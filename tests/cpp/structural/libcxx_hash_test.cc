#include "families/tvm/hash/libcxx_hash.h"

#include <gtest/gtest.h>

namespace irlens {
namespace {

// One key for each range of lengths. The values are libc++'s own.
TEST(LibcxxHashTest, TypeKeysHashAsInLibcxx) {
  EXPECT_EQ(LibcxxStringHash("Op"), 0x432458aaeaba18daU);
  EXPECT_EQ(LibcxxStringHash("tir.BlockRealize"), 0xeebcc595ba1e69e0U);
  EXPECT_EQ(LibcxxStringHash("relax.TensorStructInfo"), 0xc5155ec729d982abU);
  EXPECT_EQ(LibcxxStringHash("relay.attrs.ConvWinogradWeightTransformAttrs"), 0xe9b4483582b4bfe4U);
}

// libc++'s unstable ABI keeps the top bits of the first word, and gives 0x0a92beddda22ccc3.
TEST(LibcxxHashTest, AShortKeyLosesBitsAsInTheStableAbi) {
  EXPECT_EQ(LibcxxStringHash("Array"), 0xd4616613f11d87c9U);
}

}  // namespace
}  // namespace irlens
