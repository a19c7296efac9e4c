#include "families/tvm/script/syntax/writer.h"

#include <gtest/gtest.h>

#include "family/document.h"

namespace irlens {
namespace {

class ScriptWriter : public testing::Test, protected SyntaxTree {
 protected:
  std::string Text(SyntaxId statement) { return WriteScript(*this, Block({statement}), {}).text; }
};

TEST_F(ScriptWriter, ParenthesisesOnlyWhatPrecedenceNeeds) {
  const SyntaxId difference = Operation(Operator::kSubtract, {Name("a"), Name("b")});
  EXPECT_EQ(Text(Operation(Operator::kSubtract, {difference, difference})), "a - b - (a - b)");
  EXPECT_EQ(Text(Operation(Operator::kMultiply, {difference, Int(2)})), "(a - b) * 2");
}

TEST_F(ScriptWriter, SpellsLiteralsAsTvmScriptDoes) {
  EXPECT_EQ(Text(Tuple({Float(1), Float(1e-5), Tuple({String("\xff")})})),
            R"((1.0, 1.0000000000000001e-05, ("\xff",)))");
}

TEST_F(ScriptWriter, SeparatesFunctionsAndFillsEmptyBodies) {
  const SyntaxId def = Def(Name("f"), {Name("d")}, {}, kNoSyntax, Block());
  EXPECT_EQ(Text(Block({def, def})), "@d\ndef f():\n    pass\n\n@d\ndef f():\n    pass");
}

TEST_F(ScriptWriter, GivesAStatementItsOwnLines) {
  const SyntaxId body = Block({Return(Int(1))});
  const Listing script = WriteScript(*this, Block({If(Name("c"), body, body)}), {});
  const TypeTable types;
  const Graph graph(types);
  std::string own;
  for (const auto [begin, end] : Document(graph, script).OwnLines(1)) {
    own += script.text.substr(begin, end - begin) + "|";
  }
  EXPECT_EQ(own, "if c:|else:|");
}

}  // namespace
}  // namespace irlens
