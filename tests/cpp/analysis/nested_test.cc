#include <gtest/gtest.h>

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "analysis/nested_tuples.h"

namespace irlens {
namespace {

using Msg = NestedMsg<std::string>;
using Strings = std::vector<std::string>;

Msg L(const std::string& leaf) { return Msg::Leaf(leaf); }
template <typename... Items>
Msg N(const Items&... items) {
  return Msg::Nested({items...});
}

std::string Bracket(const Strings& items) {
  std::string text = "(";
  for (const std::string& item : items) text += (text.size() > 1 ? " " : "") + item;
  return text + ")";
}
std::string LeafText(const std::optional<std::string>& leaf) { return leaf.value_or("_"); }
std::string Show(const Msg& msg) { return NestedMsgTo<std::string>(msg, LeafText, Bracket); }
Msg Add(const std::string& a, const std::string& b) { return L(a + b); }

// Nodes are their own text. "(a t)" is written out, t has two items and t.1 has one.
struct TextIr {
  static std::optional<size_t> Width(const std::string& node) {
    return node == "(a t)" ? std::optional<size_t>(2) : std::nullopt;
  }
  static std::optional<size_t> TypedWidth(const std::string& node) {
    if (node == "t.1") return 1;
    return node == "t" ? 2 : Width(node);
  }
  static std::string Field(const std::string& node, size_t i) {
    return Width(node) ? node.substr(1 + (2 * i), 1) : node + "." + std::to_string(i);
  }
  static std::optional<std::pair<std::string, size_t>> AsItem(const std::string& node) {
    if (node.size() < 3 || node[node.size() - 2] != '.') return std::nullopt;
    return std::pair(node.substr(0, node.size() - 2), static_cast<size_t>(node.back() - '0'));
  }
  static std::string MakeTuple(const Strings& fields) { return Bracket(fields); }
  static std::string Rebuild(const std::string& node, const Strings& before, const Strings& after) {
    return before == after ? node : Bracket(after);
  }
};

class Nested : public testing::Test {
 protected:
  TextIr ir_;
  std::string root_ = "(a t)";
};

std::vector<size_t> PathOfError(const std::function<void()>& work) {
  try {
    work();
  } catch (const ShapeError& error) {
    return error.path;
  }
  ADD_FAILURE() << "no ShapeError";
  return {};
}

TEST_F(Nested, VisitsLeavesInOrderAndSkipsNull) {
  std::string seen;
  ForEachLeaf(N(L("a"), Msg(), N(N(), L("b"))), [&](const std::string& leaf) { seen += leaf; });
  EXPECT_EQ(seen, "ab");
}

TEST_F(Nested, EqualityNeedsOneShapeAndEqualLeaves) {
  const std::vector<Msg> all = {Msg(), L("a"), L("b"), N(), N(Msg()), N(L("a")), N(L("a"), Msg())};
  for (const Msg& a : all) {
    for (const Msg& b : all) EXPECT_EQ(NestedEqual(a, b, std::equal_to()), &a == &b);
  }
}

TEST_F(Nested, MapsLeavesToMessages) {
  const auto twice = [](const std::string& leaf) { return N(L(leaf), L(leaf)); };
  EXPECT_EQ(Show(MapNestedMsg(N(L("a"), Msg()), twice)), "((a a) _)");
}

TEST_F(Nested, CombiningLetsNullGiveWay) {
  EXPECT_EQ(Show(CombineNestedMsg(N(L("a"), Msg(), L("c")), N(L("b"), N(L("x")), Msg()), Add)),
            "(ab (x) c)");
  EXPECT_EQ(PathOfError([] { CombineNestedMsg(N(Msg(), N(L("a"))), N(Msg(), N(N())), Add); }),
            (std::vector<size_t>{1, 0}));
}

TEST_F(Nested, OpensTuplesAsWrittenOrByType) {
  EXPECT_EQ(Show(MapToNestedMsg<std::string>(ir_, root_, L)), "(a t)");
  EXPECT_EQ(Show(MapToNestedMsgByType<std::string>(ir_, root_, L)), "(a (t.0 (t.1.0)))");
}

TEST_F(Nested, FoldsOnlyAWholeTuple) {
  const auto expr = [&](const Msg& msg) {
    return NestedMsgToExpr<std::string>(ir_, msg, LeafText);
  };
  EXPECT_EQ(expr(N(L("t.0"), N(L("t.1.0")))), "t");
  EXPECT_EQ(expr(N(L("t.0"))), "(t.0)");
  EXPECT_EQ(expr(N(L("t.1"), L("t.0"))), "(t.1 t.0)");
  EXPECT_EQ(expr(N(L("u.0"), L("t.1"))), "(u.0 t.1)");
  EXPECT_EQ(expr(N()), "()");
}

TEST_F(Nested, DecomposesDownToWhatIsNotWrittenOut) {
  Strings seen;
  const auto visit = [&](const std::string& node, const Msg& msg) {
    seen.push_back(node + "=" + Show(msg));
  };
  DecomposeNestedMsg(ir_, root_, N(Msg(), N(L("x"))), visit);
  EXPECT_EQ(seen, (Strings{"a=_", "t=(x)"}));
  EXPECT_THROW(DecomposeNestedMsg(ir_, root_, N(Msg()), visit), ShapeError);
}

TEST_F(Nested, TransformRebuildsOnlyWhatChanged) {
  const auto run = [&](const Msg& msg) {
    return TransformTupleLeaf(ir_, root_, std::vector{msg},
                              [](const std::string& node, const std::vector<Msg>& msgs) {
                                return Show(msgs[0]) == "keep" ? node : Show(msgs[0]);
                              });
  };
  EXPECT_EQ(run(N(L("keep"), N(L("x"), N(L("keep"))))), "(a (x t.1))");
  EXPECT_EQ(PathOfError([&] { run(N(L("x"), N(L("x"), N()))); }), (std::vector<size_t>{1, 1}));
}

TEST_F(Nested, ADeepMessageIsMappedComparedAndFreed) {
  Msg deep = L("a");
  for (int i = 0; i < 200'000; ++i) deep = N(deep);
  EXPECT_TRUE(NestedEqual(deep, MapNestedMsg(deep, L), std::equal_to()));
}

TEST_F(Nested, ADeepSharedMessageIsFreedButWhatIsStillHeldIsKept) {
  const Msg held = N(N(L("a")));
  {
    Msg deep = held;
    for (int i = 0; i < 200'000; ++i) deep = N(deep, deep);
  }
  EXPECT_EQ(Show(held), "((a))");
}

}  // namespace
}  // namespace irlens
