// The first two stages: which statements stand for each other, and the changes that follow.
#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "diff/match/alignment.h"
#include "graph/describe.h"
#include "support/script_pair.h"

namespace irlens {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;
using Keys = std::vector<uint64_t>;
using Pairs = std::vector<IndexPair>;

TEST(Alignment, PassesOverAnInsertionAndAReplacement) {
  EXPECT_EQ(AlignEqualKeys(Keys{1, 2, 3, 4}, Keys{1, 9, 2, 8, 4}), (Pairs{{0, 0}, {1, 2}, {3, 4}}));
  EXPECT_THAT(AlignEqualKeys(Keys{}, Keys{1}), IsEmpty());
}

TEST(Alignment, PutsAGapAsLateAsItCan) {
  EXPECT_EQ(AlignEqualKeys(Keys{7, 7}, Keys{7, 7, 7}), (Pairs{{0, 0}, {1, 1}}));
}

TEST(Alignment, AnchorsOnUniqueKeysWhenTheEditsAreTooMany) {
  Keys left(20000);
  std::iota(left.begin(), left.end(), 0);
  Keys right(left.size());
  std::iota(right.begin(), right.end(), left.size());
  right[15000] = 100;
  EXPECT_EQ(AlignEqualKeys(left, right), (Pairs{{100, 15000}}));
}

TEST(Alignment, TheLongestRisingRunDropsWhatMoved) {
  EXPECT_EQ(LongestRisingRun(Pairs{{0, 3}, {1, 0}, {2, 1}, {3, 2}}),
            (Pairs{{1, 0}, {2, 1}, {3, 2}}));
}

TEST(Alignment, TheBestOfTwoIsChosenBetweenTheirCommonPairs) {
  EXPECT_EQ(
      BestOfBoth(Pairs{{0, 0}, {1, 1}, {3, 3}, {4, 5}}, Pairs{{0, 1}, {3, 3}, {4, 4}, {5, 5}}),
      (Pairs{{0, 0}, {1, 1}, {3, 3}, {4, 4}, {5, 5}}));
}

TEST(Alignment, ScoresAreMaximisedInTotalAndNotGreedily) {
  const std::vector<std::vector<float>> scores{{2, 3}, {0, 2}};
  EXPECT_EQ(AlignByScore(2, 2, [&](uint32_t i, uint32_t j) { return scores[i][j]; }),
            (Pairs{{0, 0}, {1, 1}}));
}

class Match : public ScriptPair {
 protected:
  // The partner of each left statement, among those from the first of the body on. -1 for none.
  std::vector<int> Partners(std::string_view left, std::string_view right) {
    const DiffResult result = DiffOf(left, right);
    const Both<StatementTree>& trees = result.functions.back().matching.trees;
    // The function and its two parameters.
    constexpr StatementId kFirst = 3;
    std::vector<int> partners;
    for (StatementId id = kFirst; id < trees[kLeft].size(); ++id) {
      const Statement& statement = trees[kLeft][id];
      partners.push_back(statement.is_lone() ? -1 : static_cast<int>(statement.partner - kFirst));
      if (statement.is_lone()) continue;
      EXPECT_EQ(trees[kRight][statement.partner].partner, id);
    }
    return partners;
  }
};

TEST_F(Match, AStatementKeepsItsPartnerInsideANewWrapper) {
  EXPECT_THAT(Partners(" A[0] = 1\n B[1] = A[2] * 3", " A[0] = 1\n if A[9]:\n  B[1] = A[2] * 3"),
              ElementsAre(0, 2));
}

TEST_F(Match, AStatementIsFollowedIntoAnotherBlock) {
  EXPECT_THAT(Partners(" B[1] = A[2] * 3\n for i in range(4):\n  A[i] = 1",
                       " for i in range(4):\n  A[i] = 1\n  B[1] = A[2] * 3"),
              ElementsAre(2, 0, 1));
}

TEST_F(Match, LoopsOfOneExtentPairByTheirUsesAndNotByPosition) {
  EXPECT_THAT(Partners(" for i in range(4):\n  for j in range(4):\n   A[i, j] = B[i]",
                       " for p in range(4):\n  for q in range(4):\n   A[q, p] = B[q]"),
              ElementsAre(1, 0, 2));
}

TEST_F(Match, VariablesPairAcrossAnInsertedDefinition) {
  const DiffResult result =
      DiffOf(" x = A[0]\n B[0] = x", " n = B[5] + 2\n y = A[0]\n B[0] = y\n A[1] = n");
  std::vector<std::pair<std::string, std::string>> names;
  for (const auto& [lhs, rhs] : result.functions.back().matching.variables)
    names.emplace_back(NameOf(graph_, lhs).value_or(""), NameOf(graph_, rhs).value_or(""));
  EXPECT_THAT(names, Contains(Pair("x", "y")));
}

class Changes : public ScriptPair {
 protected:
  using enum Change::Kind;

  std::vector<Change::Kind> Kinds(std::string_view left, std::string_view right) {
    std::vector<Change::Kind> kinds;
    for (const Change& change : DiffOf(left, right).changes) kinds.push_back(change.kind);
    return kinds;
  }
};

TEST_F(Changes, RenamingIsNone) {
  EXPECT_THAT(Kinds(" x = A[0]\n B[0] = x", " y = A[0]\n B[0] = y"), IsEmpty());
}

TEST_F(Changes, OneStatementIsOneChangeWithEachOfItsDifferences) {
  const DiffResult result = DiffOf(" A[0] = B[1] + 2", " A[0] = B[3] + 4");
  ASSERT_EQ(result.changes.size(), 1);
  EXPECT_EQ(result.changes[0].kind, kChanged);
  EXPECT_EQ(result.changes[0].differences.size(), 2);
}

TEST_F(Changes, AMovedStatementIsStillCompared) {
  const DiffResult result = DiffOf(" B[1] = A[2] * 3 + A[4]\n for i in range(4):\n  A[i] = 1",
                                   " for i in range(4):\n  A[i] = 1\n  B[1] = A[2] * 7 + A[4]");
  ASSERT_EQ(result.changes.size(), 1);
  EXPECT_EQ(result.changes[0].kind, kMoved);
  ASSERT_EQ(result.changes[0].differences.size(), 1);
  EXPECT_THAT(result.changes[0].differences[0].reason, testing::ContainsRegex("3.*7"));
}

TEST_F(Changes, AWrappedStatementIsStillCompared) {
  EXPECT_THAT(Kinds(" B[1] = A[2] * 3", " if A[9]:\n  B[1] = A[2] * 7"),
              ElementsAre(kAdded, kChanged));
}

TEST_F(Changes, TheUserOfARemovedBindingIsItsConsequence) {
  const DiffResult result = DiffOf(" x = A[0]\n y = T.exp(x)\n B[0] = y", " x = A[0]\n B[0] = x");
  ASSERT_EQ(result.changes.size(), 1);
  EXPECT_EQ(result.changes[0].kind, kRemoved);
  ASSERT_EQ(result.changes[0].consequences.size(), 1);
  EXPECT_EQ(result.changes[0].consequences[0].kind, Consequence::Kind::kRewired);
}

}  // namespace
}  // namespace irlens
