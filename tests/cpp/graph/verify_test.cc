#include "graph/verify.h"

#include <gmock/gmock.h>

#include <array>
#include <utility>

namespace irlens {
namespace {

class VerifyTest : public testing::Test {
 protected:
  // The fault once one word of the graph is overwritten.
  std::string FaultWith(uint32_t word, uint32_t bits) {
    const Value before = std::exchange(graph_.storage().words[word], Value::FromBits(bits));
    std::string fault = FindFault(graph_).value_or("none");
    graph_.storage().words[word] = before;
    return fault;
  }

  TypeTable types_;
  Graph graph_{types_};
  const Value text_ = graph_.AddString("abcde");
  const Value pair_ = graph_.AddContainer(Tag::kArray, std::array{text_, text_});
};

TEST_F(VerifyTest, NamesEachBrokenInvariant) {
  using testing::HasSubstr;
  EXPECT_EQ(FindFault(graph_), std::nullopt);
  EXPECT_THAT(FaultWith(pair_.word() + 2, pair_.bits()), HasSubstr("not an earlier node"));
  EXPECT_THAT(FaultWith(pair_.word() + 2, text_.bits() + 4), HasSubstr("not an earlier node"));
  EXPECT_THAT(FaultWith(pair_.word() + 1, 3), HasSubstr("does not fit"));
  EXPECT_THAT(FaultWith(text_.word(), Header(Tag::kString).bits()), HasSubstr("not marked shared"));
  EXPECT_THAT(FaultWith(text_.word() + 3, UINT32_MAX), HasSubstr("not padded"));
  EXPECT_THAT(FaultWith(text_.word(), Header(TypeId{9}, 1).bits()),
              HasSubstr("unknown tag or type"));
}

}  // namespace
}  // namespace irlens
