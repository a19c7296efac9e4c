// The third stage: forms, their tables, and the restructurings that have names.
#include <gmock/gmock.h>

#include <sstream>
#include <string>
#include <vector>

#include "diff/rewrites/patterns.h"
#include "diff/rewrites/restructuring.h"
#include "diff/rewrites/tabulate.h"
#include "family/outline.h"
#include "support/script_pair.h"

namespace irlens {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Strings = std::vector<std::string>;

// Words are set apart by spaces. A lower-case one is a variable.
Terms TermsOf(const std::string& text) {
  Terms terms;
  std::istringstream in(text);
  for (std::string word; in >> word;) {
    Term::Kind kind = Term::Kind::kFixed;
    if (std::isdigit(word[0]) != 0) kind = Term::Kind::kNumber;
    if (std::islower(word[0]) != 0) kind = Term::Kind::kVariable;
    const uint64_t key = std::hash<std::string>()(word);
    terms.push_back({kind, {}, key, key});
  }
  return terms;
}

std::vector<Form> FormsOf(const std::vector<Both<std::string>>& places,
                          const std::vector<Both<Terms>>& replacements = {}) {
  std::vector<Instance> instances;
  instances.reserve(places.size());
  std::vector<const Instance*> pointers;
  for (const auto& [left, right] : places) {
    instances.push_back({{TermsOf(left), TermsOf(right)}, replacements});
    pointers.push_back(&instances.back());
  }
  return FindForms(pointers);
}

TEST(Forms, WhatIsCopiedFromTheLeftNeedsNoHole) {
  const auto forms = FormsOf({{"a * 2", "a << 1"}, {"b * 2", "b << 1"}});
  ASSERT_EQ(forms.size(), 1);
  EXPECT_THAT(forms[0].members, ElementsAre(0, 1));
  EXPECT_THAT(forms[0].holes, IsEmpty());
}

TEST(Forms, WhatDoesNotFollowFromTheLeftIsAHole) {
  const auto forms = FormsOf({{"a", "F a 5 5 7"}, {"b", "F b 6 6 9"}});
  ASSERT_EQ(forms.size(), 1);
  EXPECT_THAT(forms[0].holes, ElementsAre(ElementsAre(2, 3), ElementsAre(4)));
}

TEST(Forms, OtherWiringIsAnotherForm) {
  EXPECT_EQ(FormsOf({{"a + b", "ADD a b"}, {"c + d", "ADD d c"}}).size(), 2);
}

TEST(Forms, TheOnePlaceThatBreaksTheRuleIsAnExceptionWhereverItStands) {
  for (uint32_t odd = 0; odd < 5; ++odd) {
    std::vector<Both<std::string>> places(5, {"a * 2", "a << 1"});
    places[odd][kRight] = "a << 3";
    const auto forms = FormsOf(places);
    ASSERT_EQ(forms.size(), 2) << odd;
    EXPECT_FALSE(forms[0].is_exception);
    EXPECT_THAT(forms[0].holes, IsEmpty());
    EXPECT_TRUE(forms[1].is_exception);
    EXPECT_THAT(forms[1].members, ElementsAre(odd));
  }
}

TEST(Forms, ASubstitutionLeavesOutThePlaceThatMissedAnOccurrence) {
  const auto forms = FormsOf({{"F 2", "F 8"}, {"G 2 2", "G 8 8"}, {"H 2 2", "H 8 2"}},
                             {{TermsOf("2"), TermsOf("8")}});
  ASSERT_EQ(forms.size(), 2);
  EXPECT_TRUE(forms[0].is_substitution);
  EXPECT_THAT(forms[0].members, ElementsAre(0, 1));
  EXPECT_THAT(forms[1].members, ElementsAre(2));
}

// "values @ places" for each row.
Strings TableOf(const std::vector<Strings>& places) {
  std::vector<Fold> folds;
  for (const Strings& values : places)
    folds.push_back({values, {static_cast<uint32_t>(folds.size())}});
  Strings rows;
  for (const Fold& fold : Tabulate(folds)) {
    std::string& row = rows.emplace_back();
    for (const std::string& value : fold.values) row += value + ' ';
    row += '@';
    for (const uint32_t place : fold.places) row += Concat(' ', place);
  }
  return rows;
}

TEST(Table, EqualValuesShareARow) {
  EXPECT_THAT(TableOf({{"x"}, {"y"}, {"x"}}), ElementsAre("x @ 0 2", "y @ 1"));
}

TEST(Table, ANumberOutOfStepBreaksItsRange) {
  EXPECT_THAT(TableOf({{"0"}, {"1"}, {"9"}, {"3"}, {"4"}}),
              ElementsAre("0..1 @ 0 1", "9 @ 2", "3..4 @ 3 4"));
}

TEST(Table, OnlyPlainNumbersCount) {
  EXPECT_THAT(TableOf({{"1"}, {"02"}, {"3.0"}}), ElementsAre("1 @ 0", "02 @ 1", "3.0 @ 2"));
}

TEST(Table, NestedCountersSayWhichIsSlowest) {
  const auto table =
      Tabulate({{{"0", "0"}, {0}}, {{"1", "0"}, {1}}, {{"0", "1"}, {2}}, {{"1", "1"}, {3}}});
  ASSERT_EQ(table.size(), 1);
  EXPECT_THAT(table[0].values, ElementsAre("0..1", "0..1"));
  EXPECT_THAT(table[0].counters, ElementsAre(1, 0));
  EXPECT_THAT(table[0].places, ElementsAre(0, 1, 2, 3));
}

class Loops : public ScriptPair {
 protected:
  // Whatever is found must account for every change.
  Strings Found(std::string_view left, std::string_view right) {
    const DiffResult result = DiffOf(left, right);
    Outline outline(graph_, workspace_.families, result.roots());
    Shapes shapes(graph_, options_, outline);
    std::vector<Restructuring> found;
    FindLoopRestructurings(shapes, result, result.functions.back(), found);
    Strings themes;
    for (const Restructuring& each : found) {
      themes.push_back(each.theme.particular);
      EXPECT_EQ(each.changes.size(), result.changes.size());
    }
    return themes;
  }

  static constexpr std::string_view kWhole = " for i in range(32):\n  A[i] = B[i] + 1";
  static std::string Split(int inner) {
    return Concat(" for o in range(4):\n  for n in range(", inner,
                  "):\n   A[o * 8 + n] = B[o * 8 + n] + 1");
  }
};

TEST_F(Loops, ASplitIsAFusionReadBackwards) {
  EXPECT_THAT(Found(kWhole, Split(8)), ElementsAre("loop i (32) split into o (4), n (8)"));
  EXPECT_THAT(Found(Split(8), kWhole), ElementsAre("loops o (4), n (8) fused into i (32)"));
}

TEST_F(Loops, ASplitThatLosesIterationsSaysSo) {
  EXPECT_THAT(Found(kWhole, Split(7)), ElementsAre(testing::EndsWith("28 iterations for 32")));
}

TEST_F(Loops, AreReordered) {
  EXPECT_THAT(Found(" for i in range(4):\n  for j in range(4):\n   A[i, j] = B[i]",
                    " for j in range(4):\n  for i in range(4):\n   A[i, j] = B[i]"),
              ElementsAre("loops i, j reordered to j, i"));
}

TEST_F(Loops, AreUnrolled) {
  EXPECT_THAT(Found(" for i in range(3):\n  A[i] = B[i] * 5",
                    " A[0] = B[0] * 5\n A[1] = B[1] * 5\n A[2] = B[2] * 5"),
              ElementsAre("loop i (3) unrolled"));
}

TEST_F(Loops, AnotherExtentIsNoRestructuring) {
  EXPECT_THAT(Found(kWhole, " for i in range(16):\n  A[i] = B[i] + 1"), IsEmpty());
}

}  // namespace
}  // namespace irlens
