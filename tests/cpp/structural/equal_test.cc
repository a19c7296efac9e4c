#include <cmath>

#include "support/toy_ir.h"

namespace irlens {
namespace {

class EqualTest : public ToyIr {
 protected:
  const Value x_ = Var("x");
  const Value y_ = Var("y");
  const Value one_ = Int(1);
  const Value two_ = Int(2);
};

TEST_F(EqualTest, ValuesOfDifferentTypesDiffer) {
  EXPECT_FALSE(Equal(one_, Float(1)));
  EXPECT_FALSE(Equal(one_, Value::Bool(true)));
  EXPECT_FALSE(Equal(Str("a"), graph_.AddBlob(Tag::kBytes, "a")));
  EXPECT_FALSE(Equal(Array({}), graph_.AddContainer(Tag::kList, {})));
  EXPECT_FALSE(Equal(Map({}), graph_.AddContainer(Tag::kDict, {})));
}

TEST_F(EqualTest, FloatsCompareByBitsButAllNansAreEqual) {
  EXPECT_FALSE(Equal(Float(0.0), Float(-0.0)));
  EXPECT_TRUE(Equal(Float(std::nan("1")), Float(-std::nan("2"))));
}

TEST_F(EqualTest, DefinedVariablesMayBeRenamedButNotSwapped) {
  const Value f = Func({x_, y_}, Add(x_, y_));
  EXPECT_TRUE(Equal(f, Func({y_, x_}, Add(y_, x_))));
  EXPECT_EQ(Where(f, Func({y_, x_}, Add(x_, y_))), ".body.a");
}

TEST_F(EqualTest, AFreeVariableEqualsOnlyItself) {
  EXPECT_TRUE(Equal(x_, x_));
  EXPECT_FALSE(Equal(x_, Var("x")));
}

TEST_F(EqualTest, ATreeOnBothSidesIsStillComparedUnderTheBindings) {
  const Value body = Add(x_, one_);
  EXPECT_EQ(Where(Func({x_}, body), Func({y_}, body)), ".body.a");
}

TEST_F(EqualTest, AConstTreeEqualsItselfWhateverTheBindings) {
  const Type& frozen = Define("Frozen", NodeKind::kConstTree, {{"value"}});
  const Value body = Make(frozen, {x_});
  EXPECT_TRUE(Equal(Func({x_}, body), Func({y_}, body)));
  EXPECT_FALSE(Equal(Func({x_}, body), Func({y_}, Make(frozen, {x_}))));
}

TEST_F(EqualTest, SharingCountsForDagsButNotForTrees) {
  const Value tree = Add(one_, two_);
  const Value dag = Call(one_);
  EXPECT_TRUE(Equal(Add(tree, tree), Add(Add(one_, two_), Add(one_, two_))));
  EXPECT_EQ(Where(Add(dag, dag), Add(Call(one_), Call(one_))), ".b");
  EXPECT_EQ(Where(Add(Call(one_), Call(one_)), Add(dag, dag)), ".b");
}

TEST_F(EqualTest, SingletonsCompareByIdentityOrByStoredName) {
  const Type& unique = Define("Unique", NodeKind::kSingleton, {});
  const Type& op =
      Define("Op", NodeKind::kSingleton, {{"name"}}, [](Type& t) { t.known_by_name = true; });
  const Value instance = Make(unique, {});
  EXPECT_TRUE(Equal(instance, instance));
  EXPECT_EQ(Why(instance, Make(unique, {})),
            "Unique vs Unique: two separate instances of a singleton type");
  EXPECT_TRUE(Equal(Make(op, {Str("exp")}), Make(op, {Str("exp")})));
  EXPECT_FALSE(Equal(Make(op, {Str("exp")}), Make(op, {Str("log")})));
}

TEST_F(EqualTest, AnUnsupportedTypeIsRefusedEvenAgainstItself) {
  const Value node = Make(Define("Opaque", NodeKind::kUnsupported, {}), {});
  EXPECT_EQ(RefusalOf([&] { Equal(node, node); }),
            "not-comparable: type \"Opaque\" cannot be compared or hashed: its compiler gives it "
            "no structural equality");
}

TEST_F(EqualTest, OnlyARecursiveRegionDefinesTheVariablesInAVariablesType) {
  EXPECT_TRUE(Equal(Func({Var("a", x_)}, x_), Func({Var("b", y_)}, y_)));
  EXPECT_TRUE(Equal(Let(x_, x_), Let(y_, y_)));
  EXPECT_EQ(Where(Let(Var("a", x_), x_), Let(Var("b", y_), y_)), ".var.type");
}

TEST_F(EqualTest, ARecursiveRegionOutlastsANonRecursiveFieldOnlyWhenSticky) {
  const Type& loose = Define("Loose", NodeKind::kTree, {{"var", Role::kDefNonRecursive}},
                             [](Type& t) { t.sticky_recursive = false; });
  const Value a = Var("a", x_);
  const Value b = Var("b", y_);
  EXPECT_TRUE(Equal(Func({Let(a, {})}, {}), Func({Let(b, {})}, {})));
  EXPECT_FALSE(Equal(Func({Make(loose, {a})}, {}), Func({Make(loose, {b})}, {})));
}

TEST_F(EqualTest, AReverseRuleLetsAFunctionSeeItsOwnBinding) {
  const Type& bind = Define("Bind", NodeKind::kTree, {{"value"}, {"var", Role::kDef}}, [](Type& t) {
    t.children_if = ChildrenRule{0, "Func", {{1, Role::kDef}, {0, Role::kUse}}};
  });
  EXPECT_TRUE(Equal(Make(bind, {Func({}, x_), x_}), Make(bind, {Func({}, y_), y_})));
  EXPECT_FALSE(Equal(Make(bind, {Call(x_), x_}), Make(bind, {Call(y_), y_})));
}

TEST_F(EqualTest, ModuleMembersPairByName) {
  const Value module = Module({Str("f"), x_, Call(y_), Str("g"), y_, one_});
  const Value f = Var("f");
  const Value g = Var("g");
  EXPECT_TRUE(Equal(module, Module({Str("g"), g, one_, Str("f"), f, Call(g)})));
  EXPECT_EQ(Where(module, Module({Str("g"), g, one_, Str("f"), f, Call(f)})),
            R"(.functions[Var "x"].argument | .functions[Var "f"].argument)");
}

TEST_F(EqualTest, MapsMatchByKeyInAnyOrder) {
  const Value map = Map({Str("a"), one_, Str("b"), two_});
  EXPECT_TRUE(Equal(map, Map({Str("b"), two_, Str("a"), one_})));
  EXPECT_EQ(Where(map, Map({Str("b"), one_, Str("a"), two_})), R"([string "a"])");
}

TEST_F(EqualTest, AKeyIsReplacedByItsPartnerButNeverBinds) {
  EXPECT_TRUE(Equal(Func({x_}, Map({x_, one_})), Func({y_}, Map({y_, one_}))));
  options_.map_free_vars = true;
  EXPECT_FALSE(Equal(Map({x_, one_}), Map({y_, one_})));
  EXPECT_FALSE(Equal(Map({Array({}), one_}), Map({Array({}), one_})));
}

TEST_F(EqualTest, TheLeftMapsOrderDecidesWhetherAUseFollowsItsDefinition) {
  const Value rhs = Map({one_, Let(y_, {}), two_, y_});
  EXPECT_TRUE(Equal(Map({one_, Let(x_, {}), two_, x_}), rhs));
  EXPECT_FALSE(Equal(Map({two_, x_, one_, Let(x_, {})}), rhs));
}

TEST_F(EqualTest, AMatchedMapIsComparedAgainOnceItsKeyGetsAPartner) {
  const Value map = Map({x_, one_});
  EXPECT_TRUE(Equal(Array({map, Let(x_, {}), map}), Array({map, Let(x_, {}), map})));
  EXPECT_EQ(Where(Array({map, Let(x_, {}), map}), Array({map, Let(y_, {}), map})),
            R"([2][Var "x"] | [2][no Var "y"])");
}

TEST_F(EqualTest, APairThatWasOpenWhenItsKeyGotAPartnerIsNotRemembered) {
  const Value lhs = Add(Map({x_, one_}), Let(x_, {}));
  const Value rhs = Add(Map({x_, one_}), Let(y_, {}));
  EXPECT_TRUE(Equal(lhs, rhs));
  EXPECT_FALSE(Equal(Add(lhs, lhs), Add(rhs, rhs)));
}

TEST_F(EqualTest, TheCommonPrefixIsComparedBeforeTheLength) {
  EXPECT_EQ(Where(Array({one_, two_}), Array({two_})), "[0]");
  EXPECT_EQ(Where(Array({one_, two_}), Array({one_})), "[1] | [no 1]");
  EXPECT_EQ(Where(Array({}), Array({one_})), "[no 0] | [0]");
}

TEST_F(EqualTest, AMissingLeftKeyIsReportedBeforeASurplusRightKey) {
  EXPECT_EQ(Where(Map({one_, {}}), Map({two_, {}})), "[int 1] | [no int 1]");
  EXPECT_EQ(Where(Map({one_, {}}), Map({one_, {}, two_, {}})), "[no int 2] | [int 2]");
}

TEST_F(EqualTest, MapFreeVarsPairsOneToOne) {
  options_.map_free_vars = true;
  EXPECT_TRUE(Equal(Add(x_, y_), Add(y_, x_)));
  EXPECT_FALSE(Equal(Add(x_, y_), Add(x_, x_)));
}

TEST_F(EqualTest, MapKeyVarsPairsKeysInEntryOrder) {
  options_.map_key_vars = true;
  EXPECT_TRUE(Equal(Map({x_, x_}), Map({y_, y_})));
  EXPECT_EQ(Why(Map({x_, one_}), Map({Var("y", two_), one_})),
            R"(Var "x" vs Var "y": these keys were to pair, but differ)");
}

TEST_F(EqualTest, SkipTensorContentStillComparesShapes) {
  EXPECT_FALSE(Equal(Tensor("ab"), Tensor("ac")));
  options_.skip_tensor_content = true;
  EXPECT_TRUE(Equal(Tensor("ab"), Tensor("ac")));
  EXPECT_FALSE(Equal(Tensor("ab"), Tensor("abc")));
}

TEST_F(EqualTest, IgnoreIntWidthKeepsSignednessAndValue) {
  EXPECT_FALSE(Equal(Const("int32", 2), Const("int64", 2)));
  options_.ignore_int_width = true;
  EXPECT_TRUE(Equal(Const("int32", 2), Const("int64", 2)));
  EXPECT_FALSE(Equal(Const("int32", 2), Const("uint64", 2)));
  EXPECT_FALSE(Equal(Const("int32", 2), Const("int64", 3)));
}

TEST_F(EqualTest, IgnoredAttributesAreLeftOutButStayInPaths) {
  options_.ignore_attrs = {"hint"};
  EXPECT_TRUE(Equal(Map({Str("hint"), one_}), Map({})));
  EXPECT_FALSE(Equal(Map({Str("hints"), one_}), Map({})));
  EXPECT_TRUE(Equal(Attr("hint", one_), one_));
  EXPECT_EQ(Where(Attr("hint", Array({one_})), Array({two_})), ".body[0] | [0]");
}

TEST_F(EqualTest, AReasonNamesBothValuesAndTheirTypes) {
  EXPECT_EQ(Why(one_, Str("1")), R"(int 1 vs string "1")");
  EXPECT_EQ(Why(Const("int32", 2), Const("int64", 2)), "int32 2 vs int64 2");
  EXPECT_EQ(Why(Array({}), Array({two_})),
            "Array of 0 items vs Array of 1 item: only the right has item 0, int 2");
  EXPECT_EQ(Why(Map({Str("a"), one_}), Map({})),
            R"(int 1 vs nothing: only the left has the key "a")");
  EXPECT_EQ(Why(Let(x_, x_), Let(y_, x_)),
            R"(Var "x" (bound at var) vs Var "x" (unbound): )"
            R"(the left one is already paired with Var "y" on the right)");
  EXPECT_EQ(Why(Tensor("ab"), Tensor("ac")),
            "tensor uint8[2] vs tensor uint8[2]: 1 of 2 elements differs, first at [1]: 98 vs 99; "
            "the largest error is 1, at [1]");
}

}  // namespace
}  // namespace irlens
