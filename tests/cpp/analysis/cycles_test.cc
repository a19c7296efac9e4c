#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "analysis/components.h"
#include "analysis/shortest_cycle.h"

namespace irlens {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<Cycle> CyclesOf(const Digraph& graph, uint64_t spare_steps = kSpareCycleSteps) {
  return ShortestCycles(graph, CyclicComponents(graph), spare_steps);
}

TEST(CyclicComponents, ADiamondHasNone) {
  EXPECT_THAT(CyclicComponents(Digraph(4, 0, {{0, 1}, {0, 2}, {1, 3}, {2, 3}})), IsEmpty());
}

TEST(CyclicComponents, ALoneVertexCountsOnlyWithAnArcToItself) {
  const Digraph graph(4, 0, {{0, 3}, {3, 1}, {1, 3}, {1, 2}, {2, 2}});
  EXPECT_THAT(CyclicComponents(graph), ElementsAre(ElementsAre(1, 3), ElementsAre(2)));
}

TEST(ShortestCycles, TheShortestNeedNotPassTheFirstMember) {
  const Digraph graph(3, 0, {{0, 1}, {1, 2}, {2, 0}, {2, 1}});
  EXPECT_THAT(CyclesOf(graph).at(0).arcs, ElementsAre(1, 3));
}

TEST(ShortestCycles, JunctionsAddNoLength) {
  const Digraph graph(2, 2, {{0, 1}, {1, 0}, {1, 2}, {2, 3}, {3, 1}});
  EXPECT_THAT(CyclesOf(graph).at(0).arcs, ElementsAre(2, 3, 4));
}

TEST(ShortestCycles, AHugeRingNeedsNoSpareSteps) {
  constexpr uint32_t kSize = 200'000;
  std::vector<Arc> arcs;
  arcs.reserve(kSize);
  for (Vertex vertex = 0; vertex < kSize; ++vertex) arcs.push_back({vertex, (vertex + 1) % kSize});
  const Cycle cycle = CyclesOf(Digraph(kSize, 0, arcs), 0).at(0);
  EXPECT_EQ(cycle.arcs.size(), kSize);
  EXPECT_TRUE(cycle.is_shortest);
}

TEST(ShortestCycles, ASearchThatRunsOutOfStepsSaysSo) {
  constexpr uint32_t kSide = 60;
  std::vector<Arc> torus;
  for (Vertex vertex = 0; vertex < kSide * kSide; ++vertex) {
    torus.push_back({vertex, (vertex + kSide) % (kSide * kSide)});
    torus.push_back({vertex, (vertex / kSide * kSide) + ((vertex + 1) % kSide)});
  }
  const Digraph graph(kSide * kSide, 0, torus);
  EXPECT_FALSE(CyclesOf(graph, 0).at(0).is_shortest);
  EXPECT_TRUE(CyclesOf(graph).at(0).is_shortest);
  EXPECT_EQ(CyclesOf(graph).at(0).arcs.size(), kSide);
}

}  // namespace
}  // namespace irlens
