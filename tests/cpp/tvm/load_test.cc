#include "api/load.h"

#include "support/toy_ir.h"

namespace irlens {
namespace {

class LoadTest : public ToyIr {
 protected:
  // An int32 constant. `value` is the number itself in 0.26, and a node index in 0.27.
  static std::string IntImm(int value, const std::string& version, bool with_int_node = false) {
    return R"({"root_index":2,"nodes":[{"type":"None"},
               {"type":"ir.PrimType","data":{"span":0,"dtype":"int32"}},
               {"type":"ir.IntImm","data":{"span":0,"ty":1,"value":)" +
           std::to_string(value) + "}}" + (with_int_node ? R"(,{"type":"int","data":1}])" : "]") +
           (version.empty() ? "}" : R"(,"metadata":{"tvm_version":")" + version + "\"}}");
  }
  Loaded LoadText(std::string_view text, const Schema* schema = nullptr) {
    return Load(workspace_, PaddedText(text), schema);
  }
  std::string ReleaseChosen(std::string_view text) { return LoadText(text).schemas.at(0)->release; }
  void ExpectRefusal(std::string_view text, std::string_view start,
                     const Schema* schema = nullptr) {
    EXPECT_EQ(RefusalOf([&] { LoadText(text, schema); }).substr(0, start.size()), start);
    EXPECT_EQ(graph_.size(), 0U);
  }
};

TEST_F(LoadTest, AConstantHasTvmsHashInEitherLayout) {
  EXPECT_EQ(Hash(LoadText(IntImm(1, "0.26.0")).root), 0x3bc48de00a220ed7U);
  EXPECT_EQ(Hash(LoadText(IntImm(3, "0.27.0.post1", true)).root), 0x3bc48de00a220ed7U);
}

TEST_F(LoadTest, WithoutMetadataTheContentChoosesTheRelease) {
  EXPECT_EQ(ReleaseChosen(IntImm(3, "")), "0.26");
  EXPECT_EQ(ReleaseChosen(IntImm(3, "", true)), "0.27");
}

TEST_F(LoadTest, ADevelopmentBuildMayStillHaveThePreviousLayout) {
  EXPECT_EQ(ReleaseChosen(IntImm(3, "0.27.dev0")), "0.26");
  EXPECT_EQ(ReleaseChosen(IntImm(3, "0.27.dev0", true)), "0.27");
}

TEST_F(LoadTest, ADumpWithoutObjectsBelongsToEveryRelease) {
  EXPECT_TRUE(LoadText(R"({"root_index":0,"nodes":[{"type":"None"}]})").schemas.empty());
}

TEST_F(LoadTest, ContentThatTwoReleasesReadDifferentlyIsRefused) {
  // The spare node is an orphan under either reading.
  std::string text = IntImm(3, "", true);
  text.insert(text.rfind(']'), R"(,{"type":"None"})");
  ExpectRefusal(text, "ambiguous-release: it does not name its exact release");
}

TEST_F(LoadTest, AVersionThatTheReferencesContradictIsRefused) {
  ExpectRefusal(IntImm(3, "0.26.0", true),
                "ambiguous-release: it says TVM 0.26, but its references fit 0.27");
}

TEST_F(LoadTest, AVersionWithoutItsSchemaIsRefused) {
  ExpectRefusal(IntImm(1, "7.0.0"), R"(unknown-release: it was saved by TVM "7.0.0")");
  ExpectRefusal(IntImm(1, "0.26.0"), "schema-mismatch: it was saved by TVM 0.26.0",
                workspace_.catalog.ForRelease("0.27"));
}

TEST_F(LoadTest, OtherFormatsAreNamed) {
  ExpectRefusal(" \n", "unknown-format: the file is empty");
  ExpectRefusal("def @main(%x) { %x }", "unknown-format: it is Relay text");
}

}  // namespace
}  // namespace irlens
