// The last stage: the lines that show each change, and the rows of a side-by-side view.
#include <gmock/gmock.h>

#include <sstream>
#include <string>
#include <vector>

#include "support/script_pair.h"

namespace irlens {
namespace {

using testing::ElementsAre;
using Strings = std::vector<std::string>;

class Reports : public ScriptPair {
 protected:
  Report Of(std::string_view left, std::string_view right) {
    DiffResult result = DiffOf(left, right);
    return ReportOf(graph_, workspace_.families, result);
  }

  // Each hunk's lines, as "-line" and "+line", with its marks in braces.
  Strings Hunks(std::string_view left, std::string_view right) {
    const Report report = Of(left, right);
    Strings shown;
    for (const Hunk& hunk : report.hunks) {
      std::string& text = shown.emplace_back();
      for (const Side side : kSides) {
        Strings lines;
        std::istringstream in(*report.texts.at({hunk.function, false}).texts[side]);
        for (std::string line; std::getline(in, line);) lines.push_back(line);
        for (auto mark = hunk.marks[side].rbegin(); mark != hunk.marks[side].rend(); ++mark)
          lines[mark->line].insert(mark->end, "}").insert(mark->start, "{");
        for (const uint32_t line : hunk.lines[side])
          text += Concat(side == kLeft ? '-' : '+', lines[line]);
      }
    }
    return shown;
  }

  // "left=right" for lines that agree and "left!right" for others, with "_" for no line.
  Strings Rows(std::string_view left, std::string_view right) {
    const auto name = [](uint32_t line) { return line == kNoIndex ? "_" : std::to_string(line); };
    const Report report = Of(left, right);
    Strings rows;
    for (const Row& row : report.texts.begin()->second.rows)
      rows.push_back(name(row.lines[kLeft]) + (row.differs ? '!' : '=') + name(row.lines[kRight]));
    return rows;
  }
};

TEST_F(Reports, AHunkMarksOnlyWhatDiffers) {
  EXPECT_THAT(Hunks(" x = A[0]\n B[1] = x + 1", " y = A[0]\n B[1] = y + 2"),
              ElementsAre("- B[1] = x + {1}+ B[1] = y + {2}"));
}

TEST_F(Reports, MarksCountUtf16Units) {
  const Report report = Of(" T.f(\"\U0001F600\", 1)", " T.f(\"\U0001F600\", 2)");
  ASSERT_EQ(report.hunks.size(), 1);
  ASSERT_EQ(report.hunks[0].marks[kRight].size(), 1);
  EXPECT_EQ(report.hunks[0].marks[kRight][0].start, 11);
}

TEST_F(Reports, ARewiredUserHasLinesOfItsOwn) {
  EXPECT_THAT(
      Hunks(" x = A[0]\n y = T.exp(x)\n A[1] = 2\n B[0] = y", " x = A[0]\n A[1] = 2\n B[0] = x"),
      ElementsAre("- y = T.exp(x)", "- B[0] = {y}+ B[0] = {x}"));
}

TEST_F(Reports, ChangesOnOneLineShareAHunk) {
  const Report report =
      Of(" for i, j in T.grid(2, 3):\n  A[i, j] = 1", " for i, j in T.grid(4, 5):\n  A[i, j] = 1");
  ASSERT_EQ(report.hunks.size(), 1);
  EXPECT_EQ(report.hunks[0].changes.size(), report.changes.size());
}

TEST_F(Reports, RowsPairRenamedLinesAndLeaveAGapForANewOne) {
  EXPECT_THAT(Rows(" x = A[0]\n B[0] = x\n B[1] = 1", " y = A[0]\n T.sync()\n B[0] = y\n B[1] = 2"),
              ElementsAre("0=0", "1=1", "_!2", "2=3", "3!4"));
}

TEST_F(Reports, IndentationDoesNotMakeARowDiffer) {
  EXPECT_THAT(Rows(" B[1] = A[2] * 3", " if A[9]:\n  B[1] = A[2] * 3"),
              ElementsAre("0=0", "_!1", "1=2"));
}

TEST_F(Reports, AMovedLineIsOneHunkAndStandsBesideNothing) {
  constexpr std::string_view kLeftBody = " T.sync()\n A[0] = 1\n B[1] = A[2]";
  constexpr std::string_view kRightBody = " A[0] = 1\n B[1] = A[2]\n T.sync()";
  EXPECT_THAT(Rows(kLeftBody, kRightBody), ElementsAre("0=0", "1!_", "2=1", "3=2", "_!3"));
  EXPECT_THAT(Of(kLeftBody, kRightBody).hunks, ElementsAre(testing::Field(&Hunk::is_moved, true)));
}

}  // namespace
}  // namespace irlens
