// Documents, as the printer makes them of graphs and as the reader keeps them of text.
#include "family/document.h"

#include "api/load.h"
#include "support/toy_ir.h"

namespace irlens {
namespace {

class DocumentTest : public ToyIr {
 protected:
  Document Show(Value value) { return workspace_.families.Show(graph_, {value}); }

  Document::Occurrence Follow(const Document& document, std::initializer_list<uint32_t> slots) {
    Document::Occurrence at = document.Root();
    for (const uint32_t slot : slots) at = document.Descend(at, StepToSlot(graph_, at.value, slot));
    return at;
  }

  // The text, with the span that the slots lead to in angle brackets.
  std::string Marked(const Document& document, std::initializer_list<uint32_t> slots) {
    const Span& span = document.span(document.SpanOf(Follow(document, slots)));
    std::string text(document.text());
    text.insert(span.end, ">").insert(span.begin, "<");
    return text.substr(text.find_first_not_of('\n'));
  }

  static SpanIndex StatementAt(const Document& document, std::string_view start) {
    for (SpanIndex i = 1; i < document.spans().size(); ++i) {
      if (document.text().substr(document.span(i).begin).starts_with(start))
        return document.StatementOf(i);
    }
    return kNoSpan;
  }
};

TEST_F(DocumentTest, EachOccurrenceOfASharedValueHasItsOwnSpan) {
  const Value one = Array({Int(1)});
  const Document document = Show(Add(one, one));
  EXPECT_EQ(Marked(document, {0}), "Add(a=<[1]>, b=[1])");
  EXPECT_EQ(Marked(document, {1, 0}), "Add(a=[1], b=[<1>])");
}

TEST_F(DocumentTest, ThePathOfEverySpanLeadsBackToIt) {
  const Value x = Var("x");
  const Value sum = Add(x, x);
  const Document document = Show(Func({x}, Array({sum, Int(7), sum, Int(7)})));
  int checked = 0;
  for (SpanIndex i = 1; i < document.spans().size(); ++i) {
    // The `x` in `Var(x, type=None)` is part of one occurrence.
    if (document.span(i).value == document.span(document.span(i).parent).value) continue;
    const Document::Occurrence found = document.Find(document.PathOf(i));
    EXPECT_TRUE(found.is_shown && found.is_sure);
    EXPECT_EQ(document.span(document.SpanOf(found)).end, document.span(i).end) << i;
    ++checked;
  }
  EXPECT_GE(checked, 11);
}

TEST_F(DocumentTest, APathIntoWhatIsLeftOutEndsAtTheNearestSpan) {
  const Type& noted = Define("Noted", NodeKind::kTree, {{"note", Role::kIgnore}, {"value"}});
  const Document document = Show(Array({Make(noted, {Array({Str("why")}), Int(2)})}));
  EXPECT_EQ(Marked(document, {0, 0, 0}), "[<Noted(value=2)>]");
  EXPECT_FALSE(Follow(document, {0, 0, 0}).is_shown);
  EXPECT_TRUE(Follow(document, {0, 1}).is_shown);
  EXPECT_FALSE(document.Descend(document.Root(), {StepKind::kArrayItemMissing, 1, {}}).is_shown);
}

TEST_F(DocumentTest, OccurrencesStayExactInALongArrayOfOneValue) {
  const Value root = graph_.AddContainer(Tag::kArray, std::vector(20'000, Int(0)));
  const Document document = Show(root);
  uint32_t last = 0;
  for (uint32_t i = 0; i < 20'000; ++i) {
    const Document::Occurrence at = Follow(document, {i});
    ASSERT_TRUE(at.is_shown && at.is_sure);
    ASSERT_GT(document.span(at.span).begin, last);
    last = document.span(at.span).begin;
  }
}

TEST_F(DocumentTest, APathGoesOnIntoTheDefinitionOfASharedValue) {
  const Value call = Call(Int(5));
  const Document document = Show(Add(call, call));
  EXPECT_EQ(Marked(document, {1}), "shared = Call(argument=5)\nAdd(a=shared, b=<shared>)");
  EXPECT_EQ(Marked(document, {1, 0}), "shared = Call(argument=<5>)\nAdd(a=shared, b=shared)");
}

TEST_F(DocumentTest, TextKeepsItsLineNumberAndLabelsItsStatements) {
  const Document document = Show(Load(workspace_, PaddedText(R"(# A kernel.

@T.prim_func
def f(A: T.Buffer((4, 4), "int8")):
    n = T.int32()
    for i, j in T.grid(4, 4):
        with T.sblock("fill"):
            for k in range(n):
                A[i, j] = k
)"))
                                     .root);
  EXPECT_EQ(document.first_line(), 3U);
  EXPECT_EQ(document.LabelOf(StatementAt(document, "for i")), "loop i, j");
  EXPECT_EQ(document.LabelOf(StatementAt(document, "for k")), "loop k");
  EXPECT_EQ(document.LabelOf(StatementAt(document, "A[i")), "block fill");
}

}  // namespace
}  // namespace irlens
