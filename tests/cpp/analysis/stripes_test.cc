#include "analysis/stripes.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

#include "graph/error.h"

namespace irlens {
namespace {

using Counts = std::vector<StripeCount>;

// Visits every cell of every stripe of the first axis.
std::vector<StripeInterval> CellByCell(const StripeConfig& config, StripeMode mode) {
  std::vector<StripeInterval> intervals;
  const auto stride = static_cast<int32_t>(config.strides[0]);
  for (int32_t index = 0; index < config.stripes[0]; ++index) {
    const int32_t start = config.offset[0] + (index * stride);
    const bool trimmed = mode == StripeMode::kSlidingWindow && index > 0;
    std::vector<int32_t> cells;
    for (int32_t cell = start; cell < start + config.shape[0]; ++cell) {
      if (trimmed && cell < start - stride + config.shape[0]) continue;
      if (cell >= 0 && cell < config.extent[0]) cells.push_back(cell);
    }
    if (!cells.empty()) intervals.push_back({index, cells.front(), cells.back() + 1});
  }
  return intervals;
}

TEST(Stripes, HashHasTvmsBits) {
  const StripeConfig config{{1, 2, 3}, {2, 3, 4}, {3, 4, 5}, {4, 5, 6}, {5, 6, 7}, {6, 7, 8}};
  EXPECT_EQ(HashOf(config), 3107995860559090954U);
}

TEST(Stripes, LeftOutFieldsTileTheExtent) {
  EXPECT_EQ(MakeStripeConfig({{5, 4}, {8, 16}}),
            (StripeConfig{{5, 4}, {8, 16}, {5, 4}, {1, 2}, {2, 4}, {0, 0}}));
}

TEST(Stripes, CountsPastSixtyFourBitsAreExact) {
  EXPECT_EQ(CountStripes(MakeStripeConfig({{1, 1, 1}, {2e9, 2e9, 2e9}}), StripeMode::kWhole),
            (Counts{{{1, 1, 1}, "8000000000000000000000000000"}}));
}

TEST(Stripes, TheLargestNumbersDoNotOverflow) {
  for (const float stride : {3e38F, -3e38F}) {
    const StripeConfig config{{INT32_MAX}, {INT32_MAX}, {stride}, {1}, {INT32_MAX}, {-1}};
    for (const StripeMode mode : {StripeMode::kWhole, StripeMode::kSlidingWindow}) {
      EXPECT_EQ(CountStripes(config, mode), (Counts{{{INT32_MAX - 1}, "1"}}));
    }
  }
}

TEST(Stripes, ABillionShapesAreRefused) {
  const StripeConfig config{{1'000'000'000}, {1'000'000'000}, {1}, {1}, {1'000'000'000}, {0}};
  EXPECT_THROW(CountStripes(config, StripeMode::kWhole), Error);
}

TEST(Stripes, RandomAxesAgreeWithVisitingEveryCell) {
  std::seed_seq seed{5};
  std::mt19937 random(seed);
  const auto pick = [&random](int32_t least, int32_t most) {
    return std::uniform_int_distribution<int32_t>(least, most)(random);
  };
  for (int trial = 0; trial < 20'000; ++trial) {
    const float stride = static_cast<float>(pick(-20, 30)) / 2;
    const StripeConfig config{{pick(0, 12)}, {pick(0, 20)}, {stride},
                              {1},           {pick(0, 25)}, {pick(-25, 30)}};
    const StripeMode mode = trial % 2 == 0 ? StripeMode::kWhole : StripeMode::kSlidingWindow;
    const std::vector<StripeInterval> intervals = CellByCell(config, mode);
    std::map<int32_t, int> sizes;
    for (const StripeInterval& interval : intervals) ++sizes[interval.end - interval.start];
    Counts counts;
    for (const auto& [size, count] : sizes) counts.push_back({{size}, std::to_string(count)});
    ASSERT_EQ(CountStripes(config, mode), counts) << "trial " << trial;
    ASSERT_EQ(ListStripeIntervals(config, mode, 25)[0].intervals, intervals) << "trial " << trial;
  }
}

}  // namespace
}  // namespace irlens
