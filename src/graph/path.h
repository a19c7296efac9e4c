#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "graph/graph.h"

namespace irlens {

enum class StepKind : uint8_t {
  kAttr,
  kArrayItem,
  kMapItem,
  kArrayItemMissing,
  kMapItemMissing,
};

struct Step {
  StepKind kind;
  // The field, item or entry, by position.
  uint32_t position = 0;
  // For kMapItemMissing: the key that was looked for.
  Value missing_key;

  bool operator==(const Step&) const = default;
};

using Path = std::vector<Step>;

// Where a step leads from `parent`. Nothing for a missing step.
std::optional<Value> ValueAfter(const Graph& graph, Value parent, const Step& step);

// The values that a path passes, `root` first. A missing step adds none.
std::vector<Value> ValuesAlong(const Graph& graph, Value root, const Path& path);

// The step to one of Graph::SlotsOf(parent). A map's key has the step of its value.
Step StepToSlot(const Graph& graph, Value parent, uint32_t slot);

// The first way from `root` to `target`, as positions in Graph::SlotsOf. Unlike a path, it can
// enter map keys. O(size of root).
std::optional<std::vector<uint32_t>> FindRoute(const Graph& graph, Value root, Value target,
                                               bool enters_keys = true);

}  // namespace irlens
