#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/components.h"
#include "analysis/digraph.h"

namespace irlens {

struct Cycle {
  // From a member back to it.
  std::vector<ArcIndex> arcs;
  // False if the search ran out of steps before it could rule out a shorter one.
  bool is_shortest = true;
};

inline constexpr uint64_t kSpareCycleSteps = uint64_t{1} << 25;

// For each component, a cycle with the fewest members. No linear algorithm is known for that, so
// each component gets steps in proportion to its size, and all of them share `spare_steps`.
std::vector<Cycle> ShortestCycles(const Digraph& graph, std::span<const Component> components,
                                  uint64_t spare_steps = kSpareCycleSteps);

}  // namespace irlens
