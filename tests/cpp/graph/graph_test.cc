#include <array>

#include "graph/big_int.h"
#include "graph/dtype.h"
#include "graph/tensor.h"
#include "support/toy_ir.h"

namespace irlens {
namespace {

using GraphTest = ToyIr;

TEST_F(GraphTest, RelocateMendsCopiedNodesAndLeavesBlobsAlone) {
  const Type& unit = Define("Unit", NodeKind::kTree, {});
  Str("before");
  const uint32_t origin = graph_.size();
  // The float's zero words look like addresses.
  const Value root = Add(Make(unit, {}), Array({Float(0), Str("hello"), Int(4), Array({})}));
  const uint32_t start = graph_.size();
  graph_.Reserve(start - origin);
  Graph::Storage& storage = graph_.storage();
  std::copy(storage.words + origin, storage.words + start, storage.words + start);
  storage.size += start - origin;

  graph_.Relocate(start, origin);

  const Value copy = Value::AtWord(root.word() + start - origin);
  EXPECT_TRUE(Equal(root, copy));
  EXPECT_GE(graph_.FieldOf(copy, 0).word(), start);
  EXPECT_GE(graph_.ItemsOf(graph_.FieldOf(copy, 1))[0].word(), start);
}

TEST(DataTypeTest, NamesRoundTrip) {
  for (const char* name : {"", "int8", "uint1", "bool", "handle", "bfloat16", "float32x4",
                           "int32xvscalex4", "float8_e4m3", "float8_e4m3fnuz", "float4_e2m1fnx2"}) {
    EXPECT_EQ(DataTypeName(ParseDataType(name)), name);
  }
  EXPECT_EQ(DataTypeName(ParseDataType("int")), "int32");
  EXPECT_EQ(PackDataType(ParseDataType("float16xvscalex2")), 0xFFFE1002U);
}

TEST(DataTypeTest, MalformedNamesAreRefused) {
  for (const std::string name : {"int0", "int256", "int8x", "int8x0", "int8x32768", "float8_e9"}) {
    EXPECT_EQ(RefusalOf([&] { ParseDataType(name); }),
              "bad-value: \"" + name + "\" is not a data type");
  }
}

TEST_F(GraphTest, IntegersRoundTripAndAreBigOnlyBeyond64Bits) {
  for (const char* text : {"0", "536870911", "536870912", "-536870913", "9223372036854775807",
                           "-9223372036854775808"}) {
    const Value value = AddDecimalInt(graph_, text);
    EXPECT_EQ(graph_.TagOf(value), Tag::kInt) << text;
    EXPECT_EQ(DecimalOf(graph_, value), text);
  }
  for (const char* text :
       {"9223372036854775808", "-9223372036854775809", "-170141183460469231731687303715884105728",
        "1000000000000000000000000001"}) {
    const Value value = AddDecimalInt(graph_, text);
    EXPECT_EQ(graph_.BytesOf(value).size(), 16U) << text;
    EXPECT_EQ(DecimalOf(graph_, value), text);
  }
}

TEST_F(GraphTest, MalformedAndOverlongIntegersAreRefused) {
  EXPECT_EQ(RefusalOf([&] { AddDecimalInt(graph_, "-"); }),
            R"(bad-value: "-" is not a decimal integer)");
  EXPECT_EQ(RefusalOf([&] { AddDecimalInt(graph_, std::string(200'001, '1')); }),
            "limit: an integer in text has more than the limit of 200000 digits");
}

class TensorTest : public ToyIr {
 protected:
  // The stored elements of a view into "abcdef", or the code of its refusal.
  std::string View(std::vector<int64_t> shape, std::vector<int64_t> strides, uint64_t offset = 0,
                   std::string_view dtype = "uint8") {
    std::string buffer = "abcdef";
    const DLTensor tensor{buffer.data(),
                          {kDLCPU, 0},
                          static_cast<int32_t>(shape.size()),
                          ParseDataType(dtype),
                          shape.data(),
                          strides.data(),
                          offset};
    try {
      return std::string(TensorOf(graph_, AddTensor(graph_, tensor, buffer.size())).data);
    } catch (const Error& error) {
      return std::string(error.code);
    }
  }
};

TEST_F(TensorTest, AStridedViewIsStoredCompact) {
  EXPECT_EQ(View({2, 2}, {2, 1}, 1), "bcde");
  EXPECT_EQ(View({3, 2}, {1, 3}), "adbecf");
  EXPECT_EQ(View({3}, {-2}, 4), "eca");
  EXPECT_EQ(View({3}, {0}), "aaa");
  EXPECT_EQ(View({2}, {2}, 0, "uint4"), "\x21");
  EXPECT_EQ(View({0, 9}, {9, 1}), "");
}

TEST_F(TensorTest, AViewThatLeavesItsBufferIsRefused) {
  EXPECT_EQ(View({2}, {5}), "af");
  EXPECT_EQ(View({2}, {6}), "bad-tensor");
  EXPECT_EQ(View({3}, {-2}, 3), "bad-tensor");
  EXPECT_EQ(View({-1}, {1}), "bad-tensor");
  EXPECT_EQ(View({int64_t{1} << 32, int64_t{1} << 32}, {0, 0}), "bad-tensor");
}

}  // namespace
}  // namespace irlens
