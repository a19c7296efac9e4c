#include <cmath>

#include "families/tvm/json/graph/reader.h"
#include "families/tvm/json/graph/writer.h"
#include "families/tvm/schemas/schema_file.h"
#include "graph/big_int.h"
#include "json/base64.h"
#include "json/scanner.h"
#include "support/toy_ir.h"

namespace irlens {
namespace {

TEST(Base64Test, EveryAmountOfPaddingRoundTrips) {
  std::string decoded;
  for (const auto& [bytes, text] :
       {std::pair{"", ""}, {"f", "Zg=="}, {"fo", "Zm8="}, {"foo\xfb\xff\xff", "Zm9v+///"}}) {
    EXPECT_EQ(EncodeBase64(bytes), text);
    DecodeBase64(text, decoded);
    EXPECT_EQ(decoded, bytes);
  }
}

// Bytes whose text has every character, and runs of slashes.
std::string MixedBytes(size_t size) {
  std::string bytes;
  for (size_t i = 0; i < size; ++i) bytes += static_cast<char>(i % 23 < 5 ? 0xFF : i * 37);
  return bytes;
}

std::string ReadAsJson(const std::string& json) {
  const PaddedText text(json);
  Scanner in(text);
  std::string buffer;
  std::string bytes(ReadBase64String(in, buffer).value());
  in.ExpectEnd();
  return bytes;
}

TEST(Base64Test, AJsonStringOfAnyLengthDecodesHoweverItsSlashesAreSpelled) {
  for (size_t size = 0; size < 1200; size += 1 + (size / 100)) {
    const std::string bytes = MixedBytes(size);
    std::string decoded;
    DecodeBase64(EncodeBase64(bytes), decoded);
    EXPECT_EQ(decoded, bytes);
    for (const char* slash : {"/", "\\/", "\\u002f"}) {
      std::string json = "\"";
      for (const char c : EncodeBase64(bytes)) json += c == '/' ? slash : std::string(1, c);
      EXPECT_EQ(ReadAsJson(json + '"'), bytes) << json;
    }
  }
}

TEST(Base64Test, AStrayCharacterIsFoundWhereverItLies) {
  for (const char stray : std::string("*,.:@[`{-_\x80\xC1")) {
    for (size_t at = 0; at < 64; ++at) {
      std::string text(64, 'A');
      text[at] = stray;
      const std::string refusal = RefusalOf([&] { ReadAsJson('"' + text + '"'); });
      EXPECT_TRUE(refusal.starts_with("bad-value: character " + std::to_string(at + 1) + " of"))
          << refusal;
    }
  }
}

TEST(Base64Test, AnUnendedJsonStringIsASyntaxError) {
  for (const char* end : {"", "\\", "\\/"}) {
    const std::string json = '"' + std::string(32, 'A') + end;
    EXPECT_TRUE(RefusalOf([&] { ReadAsJson(json); }).starts_with("syntax: "));
  }
}

TEST(Base64Test, MalformedTextIsRefused) {
  std::string bytes;
  EXPECT_EQ(RefusalOf([&] { DecodeBase64("Zg=", bytes); }),
            "bad-value: the base64 data is cut short: its length, 3, is not a multiple of 4");
  EXPECT_EQ(RefusalOf([&] { DecodeBase64("Zg==Zg==", bytes); }),
            R"(bad-value: character 3 of the base64 data is "=")");
}

class FormatTest : public ToyIr {
 protected:
  std::unique_ptr<Schema> SchemaOf(const std::string& types) {
    return ReadSchemaFile(
        PaddedText(R"({"format":"irlens-schema","version":1,"tvm_version":"9.1.0","types":{)" +
                   types + "}}"),
        types_);
  }
  Value ReadText(std::string_view text, UnknownFields unknown = UnknownFields::kRefuse) {
    return ReadJsonGraph(graph_, PaddedText(text), *schema_, unknown).root;
  }
  // The first node is the root.
  static std::string Dump(const std::string& nodes) {
    return R"({"root_index":0,"nodes":[)" + nodes + "]}";
  }
  Value Read(const std::string& nodes) { return ReadText(Dump(nodes)); }
  Value Box(int size, Value items) { return Make(*schema_->Find("Box"), {Int(size), items}); }

  std::unique_ptr<Schema> schema_ = SchemaOf(R"("Box":{"kind":"dag","fields":[
      {"name":"size","inline":true,"type":"int"},
      {"name":"items","type":["array","int"],"default":[{"type":"ffi.Array","data":[]}]}]})");
};

using ReaderTest = FormatTest;
using WriterTest = FormatTest;
using SchemaFileTest = FormatTest;

TEST_F(ReaderTest, KeysMayComeInAnyOrder) {
  EXPECT_TRUE(Equal(Box(3, {}), ReadText(R"({ "nodes": [{"type": "None"},
      {"data": {"items": 0, "size": 3}, "type": "Box"}], "root_index": 1 })")));
}

TEST_F(ReaderTest, AForwardReferenceKeepsItsSharing) {
  const Value root = Read(R"({"type":"ffi.Array","data":[1,1]},{"type":"Box","data":{"size":1}})");
  const Value box = Box(1, Array({}));
  EXPECT_TRUE(Equal(root, Array({box, box})));
}

TEST_F(ReaderTest, AMissingFieldTakesItsDefault) {
  EXPECT_TRUE(Equal(Read(R"({"type":"Box","data":{"size":1}})"), Box(1, Array({}))));
}

TEST_F(ReaderTest, FaultsThatTheRootDoesNotReachArePassedOver) {
  EXPECT_EQ(Read(R"({"type":"int","data":7},{"type":"?"},{"type":"ffi.Array","data":[2,9]})"),
            Int(7));
}

TEST_F(ReaderTest, AnUnknownFieldIsSkippedOnlyOnRequest) {
  const std::string text = Dump(R"({"type":"Box","data":{"size":1,"new":[{}]}})");
  EXPECT_TRUE(Equal(ReadText(text, UnknownFields::kSkip), Box(1, Array({}))));
  EXPECT_EQ(RefusalOf([&] { ReadText(text); }),
            R"(bad-field: node 0 (Box): field "new" is not in the schema of TVM 9.1; export )"
            "your build's schema and pass it with --schema");
}

TEST_F(ReaderTest, ARepeatedKeyTakesItsLastValue) {
  EXPECT_TRUE(Equal(Read(R"({"type":"ffi.Map","data":[1,1,1,2]},{"type":"int","data":5},
                            {"type":"None"})"),
                    Map({Int(5), {}})));
}

TEST_F(ReaderTest, ABadNodeIsRefusedByNameAndLeavesTheGraphAsItWas) {
  const std::pair<const char*, const char*> cases[] = {
      {"", R"(bad-index: "root_index" refers to node 0, but the file has 0 nodes)"},
      {"{}", R"(bad-graph: node 0: it has no "type")"},
      {R"({"type":"int"})", R"(bad-graph: node 0 (int): it has no "data")"},
      {R"({"type":"Bag"})", R"(unknown-type: node 0: type "Bag" is not in the schema of TVM 9.1; )"
                            "export your build's schema and pass it with --schema"},
      {R"({"type":"Box","data":{}})", R"(bad-field: node 0 (Box): field "size" is missing)"},
      {R"({"type":"Box","data":{"size":1.5}})",
       R"(bad-field: node 0 (Box): field "size": expected a 64-bit integer, but found 1.5)"},
      {R"({"type":"Box","data":{"size":1,"items":1}})",
       R"(bad-index: node 0 (Box): field "items" refers to node 1, but the file has 1 node)"},
      {R"({"type":"Box","data":{"size":1,"items":1}},{"type":"ffi.Array","data":[2]},
          {"type":"bool","data":true})",
       R"(bad-field: node 0 (Box): field "items" must be array of int, but holds Array of 1 )"
       "item, one of them bool true"},
      {R"({"type":"ffi.Array","data":[0]})",
       "cycle: node 0 (ffi.Array): an item refers to node 0, which contains this node; the graph "
       "has a cycle"},
      {R"({"type":"ffi.Map","data":[1]},{"type":"None"})",
       "bad-graph: node 0 (ffi.Map): its last key has no value"},
      {R"({"type":"Device","data":[1]})",
       "bad-field: node 0 (Device): expected two 32-bit integers, a device type and an id"},
      {R"({"type":"DataType","data":"x"})",
       R"(bad-value: node 0 (DataType): "x" is not a data type)"},
      {R"({"type":"ffi.Tensor","data":"AAAA"})",
       "bad-tensor: node 0 (ffi.Tensor): the tensor's header is cut short"},
  };
  for (const auto& bad : cases) {
    EXPECT_EQ(RefusalOf([&] { Read(bad.first); }), bad.second);
    EXPECT_EQ(graph_.size(), 0U);
  }
}

TEST_F(ReaderTest, OtherJsonIsRefused) {
  EXPECT_EQ(RefusalOf([&] { ReadText("{}"); }),
            R"(unknown-format: it has no "nodes"; expected a JSON graph as tvm.ir.save_json )"
            "writes it");
  EXPECT_EQ(RefusalOf([&] { ReadText(R"({"nodes":[],"nodes":[]})"); }),
            R"(bad-graph: it has "nodes" twice)");
}

TEST_F(ReaderTest, EveryTruncationIsASyntaxError) {
  const std::string text = WriteJsonGraph(
      graph_, Array({Box(-12, {}), Str("a\n\x01"), Float(1e-30), Float(NAN), Value::Bool(true)}),
      *schema_, workspace_.own_types);
  for (size_t size = 1; size < text.size(); ++size) {
    const std::string refusal = RefusalOf([&] { ReadText(text.substr(0, size)); });
    EXPECT_TRUE(refusal.starts_with("syntax: line 1, column ")) << size << ": " << refusal;
  }
}

TEST_F(WriterTest, EveryKindOfValueRoundTrips) {
  const Value box = Box(1, Array({Int(2)}));
  const Value root =
      Array({box, box, Value(), Value::Bool(false), Int(INT64_MIN), Float(-0.0), Float(0.1),
             Float(NAN), Float(-INFINITY), Str("\"/\\\n\xc3\xa9"), Dtype("int8x4"), Tensor("abc"),
             graph_.AddBlob(Tag::kBytes, "\xff"), graph_.AddPod(Tag::kShape, int64_t{3}),
             graph_.AddPod(Tag::kDevice, int64_t{2}), graph_.AddContainer(Tag::kList, {}),
             AddDecimalInt(graph_, "-99999999999999999999"), Map({Str("k"), box})});
  const std::string text = WriteJsonGraph(graph_, root, *schema_, workspace_.own_types);
  const Value copy = ReadText(text);
  EXPECT_EQ(Why(root, copy), "equal");
  EXPECT_EQ(WriteJsonGraph(graph_, copy, *schema_, workspace_.own_types), text);
}

TEST_F(WriterTest, ChildrenComeFirstAndEqualScalarsShareANode) {
  EXPECT_EQ(WriteJsonGraph(graph_, Array({Str("a"), Str("a")}), *schema_, workspace_.own_types),
            R"({"root_index":1,"nodes":[{"type":"ffi.String","data":"a"},)"
            R"({"type":"ffi.Array","data":[0,0]}],"metadata":{"tvm_version":"9.1.0"}})");
}

TEST_F(ReaderTest, ADeepChainOfForwardReferencesIsReadAndWrittenWithoutTheStack) {
  std::string nodes;
  for (int i = 1; i <= 200'000; ++i) {
    nodes += R"({"type":"ffi.Array","data":[)" + std::to_string(i) + "]},";
  }
  const std::string text =
      WriteJsonGraph(graph_, Read(nodes + R"({"type":"None"})"), *schema_, workspace_.own_types);
  EXPECT_TRUE(text.starts_with(R"({"root_index":200000,)"));
}

TEST_F(SchemaFileTest, InheritedFieldsComeFirstWhereverTheParentIsListed) {
  const auto schema = SchemaOf(R"("A":{"parent":"B","fields":[{"name":"own","role":"def"}]},
                                  "B":{"fields":[{"name":"span","role":"ignore"}]})");
  const Type& type = *schema->Find("A");
  EXPECT_TRUE(type.IsA(*schema->Find("B")));
  EXPECT_FALSE(schema->Find("B")->IsA(type));
  ASSERT_EQ(type.children.size(), 1U);
  EXPECT_EQ(type.children[0].field, 1);
  EXPECT_EQ(type.children[0].role, Role::kDef);
}

TEST_F(SchemaFileTest, AUnionDoesNotHoldOneContainerToTheItemTypeOfAnother) {
  for (const std::string options : {R"("list",["array","int"])", R"(["array","int"],"list")"}) {
    schema_ = SchemaOf(R"("A":{"fields":[{"name":"f","type":["union",)" + options + "]}]}");
    EXPECT_EQ(RefusalOf([&] {
                Read(R"({"type":"A","data":{"f":1}},{"type":"ffi.List","data":[2]},
                        {"type":"bool","data":true})");
              }),
              "no error");
  }
}

TEST_F(SchemaFileTest, ABadTypeIsRefusedByNameAndNoTypeIsKept) {
  const std::pair<const char*, const char*> cases[] = {
      {"1", "it must be an object"},
      {R"({"parent":"B"})", "it is its own ancestor, or has too many"},
      {R"({"parent":"C"})", "its parent is not in the schema"},
      {R"({"kind":"bush"})", R"("bush" is not a node kind)"},
      {R"({"fields":[{}]})", R"("name" is missing)"},
      {R"({"fields":[{"name":"f","role":"x"}]})", R"("x" is not a field role)"},
      {R"({"fields":[{"name":"f","type":[]}]})", R"("[]" is not a field type)"},
      {R"({"literal":"f"})", R"("literal" names the field "f", which it lacks)"},
  };
  const size_t before = types_.size();
  for (const auto& bad : cases) {
    EXPECT_EQ(RefusalOf([&] { SchemaOf(std::string(R"("A":{},"B":)") + bad.first); }),
              std::string(R"(bad-schema: bad schema: type "B": )") + bad.second);
    EXPECT_EQ(types_.size(), before);
  }
}

TEST_F(SchemaFileTest, ALaterFormatIsRefused) {
  const PaddedText text(R"({"format":"irlens-schema","version":2})");
  EXPECT_EQ(RefusalOf([&] { ReadSchemaFile(text, types_); }),
            "bad-schema: bad schema: it is in a later format; upgrade irlens");
}

TEST_F(SchemaFileTest, ADefaultThatNeedsItselfIsRefused) {
  schema_ = SchemaOf(R"("A":{"fields":[{"name":"f","default":[{"type":"A","data":{}}]}]})");
  EXPECT_EQ(RefusalOf([&] { Read(R"({"type":"A","data":{}})"); }),
            R"(bad-schema: node 0 (A): the schema's default for "f" is not complete)");
}

}  // namespace
}  // namespace irlens
