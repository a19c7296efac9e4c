// TVM's hash and the fingerprint, and the sizes that every traversal must cope with.

#include <set>

#include "graph/murmur.h"
#include "structural/hash_mix.h"
#include "support/toy_ir.h"

namespace irlens {
namespace {

using HashTest = ToyIr;
using FingerprintTest = ToyIr;

TEST_F(HashTest, GivesTvmsBits) {
  EXPECT_EQ(Hash(Int(1)), 0x9e3779fbU);
  EXPECT_EQ(Hash(Str("abc")), 0x9e9aec2bU);
  EXPECT_EQ(Hash(Array({Int(1), Int(2)})), 0x272e749e71a30b7dU);
  EXPECT_EQ(Hash(Map({Str("a"), Int(1)})), 0x789957ce07a4a2caU);
}

TEST_F(HashTest, DefinedVariablesCountByOrderAndNotByName) {
  const Value x = Var("x");
  const Value y = Var("y");
  EXPECT_EQ(Hash(Func({x, y}, x)), Hash(Func({y, x}, y)));
  EXPECT_NE(Hash(Func({x, y}, x)), Hash(Func({x, y}, y)));
}

TEST_F(HashTest, KeysWithTiedHashesCountOnceAndWithoutTheirValues) {
  // A string's last word is padded with zeros, so these two collide.
  const Value a = Str("a");
  const Value padded = Str(std::string_view("a\0", 2));
  EXPECT_EQ(Hash(Map({a, Int(1), padded, Int(2)})), Mix(Mix(Murmur64("ffi.Map"), 2), Hash(a)));
}

TEST_F(HashTest, AnEntryCountsOnlyIfItsObjectKeyWasHashedBefore) {
  const Value x = Var("x");
  EXPECT_EQ(Hash(Map({x, Int(1)})), Hash(Map({x, Int(2)})));
  EXPECT_NE(Hash(Let(x, Map({x, Int(1)}))), Hash(Let(x, Map({x, Int(2)}))));
}

TEST_F(HashTest, ASharedContainerIsHashedAgainOnceItsKeyHasAHash) {
  const Value x = Var("x");
  const auto make = [&] { return Array({Map({x, Int(1)})}); };
  const Value shared = make();
  EXPECT_EQ(Hash(Add(shared, Let(x, shared))), Hash(Add(make(), Let(x, make()))));
}

TEST_F(HashTest, ASharedObjectKeepsItsFirstHash) {
  const Value x = Var("x");
  const auto make = [&] { return Add(Map({x, Int(1)}), {}); };
  const Value shared = make();
  EXPECT_NE(Hash(Add(shared, Let(x, shared))), Hash(Add(make(), Let(x, make()))));
}

TEST_F(HashTest, BothHashesLeaveOutWhatTheOptionsDo) {
  const Value lhs = Array({Var("x"), Tensor("a"), Const("int32", 1), Attr("hint", Map({}))});
  const Value rhs = Array({Var("y"), Tensor("b"), Const("int64", 1), Map({Str("hint"), {}})});
  EXPECT_NE(Hash(lhs), Hash(rhs));
  options_ = {true, true, true, true, {"hint"}};
  EXPECT_EQ(Hash(lhs), Hash(rhs));
  EXPECT_EQ(FingerprintOf(lhs), FingerprintOf(rhs));
}

TEST_F(FingerprintTest, NeverChanges) {
  const Value x = Var("x");
  const Value body =
      Map({Str("k"), Call(x), Int(2), Array({Var("free"), Float(0.5), Tensor("a")})});
  EXPECT_EQ(FingerprintOf(Func({x}, body)), "f6537bcea050104ba6b94879c4e11b0d");
}

TEST_F(FingerprintTest, SharingCountsForDagsButNotForTrees) {
  const Value tree = Add({}, {});
  const Value dag = Call({});
  EXPECT_EQ(FingerprintOf(Add(tree, tree)), FingerprintOf(Add(Add({}, {}), Add({}, {}))));
  EXPECT_NE(FingerprintOf(Add(dag, dag)), FingerprintOf(Add(Call({}), Call({}))));
}

TEST_F(FingerprintTest, MapOrderDoesNotCountEvenWhenValuesDefineVariables) {
  const Value x = Var("x");
  const Value y = Var("y");
  EXPECT_EQ(FingerprintOf(Map({Int(1), Let(x, {}), Int(2), x})),
            FingerprintOf(Map({Int(2), y, Int(1), Let(y, {})})));
  EXPECT_EQ(FingerprintOf(Map({Int(2), Let(x, {}), Int(1), x})),
            FingerprintOf(Map({Int(1), y, Int(2), Let(y, {})})));
  EXPECT_EQ(FingerprintOf(Map({x, Int(1), y, Int(2)})), FingerprintOf(Map({y, Int(2), x, Int(1)})));
}

TEST_F(FingerprintTest, OnlyFreeVariablesCountByName) {
  EXPECT_EQ(FingerprintOf(Let(Var("x"), {})), FingerprintOf(Let(Var("y"), {})));
  EXPECT_EQ(FingerprintOf(Var("x")), FingerprintOf(Var("x")));
  EXPECT_NE(FingerprintOf(Var("x")), FingerprintOf(Var("y")));
}

TEST_F(FingerprintTest, TellsNearMissesApart) {
  const Value x = Var("x");
  const Value a = Str("a");
  const Value one = Int(1);
  std::set<std::string> seen;
  for (const Value value : {Value(),
                            Int(0),
                            one,
                            Value::Bool(true),
                            Float(0.0),
                            Float(-0.0),
                            a,
                            Str(std::string_view("a\0", 2)),
                            graph_.AddBlob(Tag::kBytes, "a"),
                            Array({}),
                            Map({}),
                            Array({a, one}),
                            Map({a, one}),
                            Map({one, a}),
                            Array({Array({a}), one}),
                            Array({Array({a, one})}),
                            Map({x, one}),
                            Map({x, a}),
                            Add(x, x),
                            Add(x, Var("x"))}) {
    EXPECT_TRUE(seen.insert(FingerprintOf(value)).second) << "after " << seen.size();
  }
}

class ScaleTest : public ToyIr {
 protected:
  // Wraps three leaves, of which the last is unlike the others.
  void ExpectOnlyTheLeafToCount(int levels, const std::function<Value(Value)>& wrap) {
    Value values[] = {Int(1), Int(1), Int(2)};
    for (Value& value : values) {
      for (int i = 0; i < levels; ++i) value = wrap(value);
    }
    const auto [value, copy, other] = values;
    EXPECT_TRUE(Equal(value, copy));
    EXPECT_EQ(Why(value, other), "int 1 vs int 2");
    EXPECT_EQ(Hash(value), Hash(copy));
    const std::string fingerprint = FingerprintOf(value);
    EXPECT_EQ(fingerprint, FingerprintOf(copy));
    EXPECT_NE(fingerprint, FingerprintOf(other));
  }
};

TEST_F(ScaleTest, DepthDoesNotUseTheStack) {
  ExpectOnlyTheLeafToCount(100'000, [&](Value inner) { return Add(Array({inner}), {}); });
}

TEST_F(ScaleTest, AValueDoubledAThousandTimesIsNotExpanded) {
  ExpectOnlyTheLeafToCount(1000, [&](Value half) { return Add(half, half); });
  ExpectOnlyTheLeafToCount(1000, [&](Value half) { return Array({half, half}); });
  ExpectOnlyTheLeafToCount(1000, [&](Value half) { return Map({Int(0), half, Int(1), half}); });
}

}  // namespace
}  // namespace irlens
