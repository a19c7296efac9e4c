#include <gmock/gmock.h>

#include "families/tvm/script/print/print.h"
#include "families/tvm/script/print/translator.h"
#include "support/toy_ir.h"

namespace irlens {
namespace {

using testing::HasSubstr;

class PrinterTest : public ToyIr {
 protected:
  // A node of the newest release. The fields that are not given are None.
  Value Node(std::string_view key, const std::map<std::string_view, Value>& given) {
    const Type& type = *workspace_.catalog.Newest().Find(key);
    std::vector<Value> fields(type.fields.size());
    for (const auto& [name, value] : given) fields[type.FindField(name).value()] = value;
    return graph_.AddObject(type, fields);
  }
  Value IntImm(std::string_view dtype, int64_t number) {
    return Node("ir.IntImm",
                {{"ty", Node("ir.PrimType", {{"dtype", Dtype(dtype)}})}, {"value", Int(number)}});
  }
  std::string RefusalOfRule(SyntaxId (*rule)(Translator&, Value)) {
    Rules rules;
    rules.Expr({"ir.IntImm"}, rule);
    return RefusalOf([&] { Translator(graph_, rules, IntImm("int32", 1), nullptr, {}).Run(); });
  }
};

TEST_F(PrinterTest, EachPartOfAMixedValueIsPrintedInItsOwnWay) {
  EXPECT_THAT(Print(graph_, Add(IntImm("int64", 2), Str("s"))).text,
              HasSubstr(R"(Add(a=T.int64(2), b="s"))"));
}

TEST_F(PrinterTest, AModuleWithANamelessFunctionIsShownInTheGenericForm) {
  const Value module = Node("ir.IRModule", {{"functions", Map({Int(3), Str("the body")})}});
  EXPECT_THAT(Print(graph_, module).text, HasSubstr(R"({3: "the body"})"));
}

TEST_F(PrinterTest, WhatOnlyANoteShowsIsFoundThere) {
  const Value byte = Node("ir.PrimType", {{"dtype", Dtype("int8")}});
  const Value sum =
      Node("prim.Add", {{"ty", byte}, {"a", IntImm("int32", 1)}, {"b", IntImm("int32", 2)}});
  const Value root = Node("tirx.Evaluate", {{"value", sum}});
  const Path path{{StepKind::kAttr, *graph_.TypeOf(root).FindField("value"), {}},
                  {StepKind::kAttr, *graph_.TypeOf(sum).FindField("ty"), {}}};
  EXPECT_FALSE(workspace_.families.Show(graph_, {root}).Find(path).is_shown);
  const Document noted = workspace_.families.Show(graph_, {root}, {.is_explicit = true});
  const Span& span = noted.span(noted.SpanOf(noted.Find(path)));
  EXPECT_TRUE(span.Has(span_flag::kNote));
  EXPECT_EQ(noted.text().substr(span.begin, span.end - span.begin), "int8");
}

TEST_F(PrinterTest, ARuleMayDeclineButItsErrorIsNotSwallowed) {
  EXPECT_EQ(RefusalOfRule([](Translator&, Value) { return kNoSyntax; }), "no error");
  EXPECT_EQ(RefusalOfRule([](Translator&, Value) -> SyntaxId { throw Error(errc::kLimit, "now"); }),
            "limit: now");
  EXPECT_EQ(RefusalOfRule([](Translator& t, Value) {
              return t.Later([]() -> SyntaxId { throw Error(errc::kLimit, "later"); });
            }),
            "limit: later");
}

}  // namespace
}  // namespace irlens
