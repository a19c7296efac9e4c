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

// The values that a path passes, `root` first. A missing step adds none.
std::vector<Value> ValuesAlong(const Graph& graph, Value root, const Path& path);

// A way from `root` to the node `target`, as positions in Graph::SlotsOf. Unlike a path, it can
// enter map keys. O(size of root).
std::optional<std::vector<uint32_t>> FindRoute(const Graph& graph, Value root, Value target);

}  // namespace irlens
