#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "diff/sides.h"
#include "graph/path.h"

namespace irlens {

// One occurrence of a value under a root. Places share their ways from the root, so each costs
// O(1). A place is always greater than its parent.
enum class Place : uint32_t { kRoot = 0 };

// A side is absent where only the other has the thing.
using PlacePair = Both<std::optional<Place>>;

class PlaceTree {
 public:
  struct Entry {
    Place parent;
    Step step;
    // None after a missing step.
    Value value;
  };

  explicit PlaceTree(Value root) : entries_{{Place::kRoot, {}, root}} {}

  Place Add(Place parent, Step step, Value value) {
    entries_.push_back({parent, step, value});
    return static_cast<Place>(entries_.size() - 1);
  }
  // The place that `path` leads to from `from`.
  Place AddPath(const Graph& graph, Place from, const Path& path);
  const Entry& operator[](Place place) const { return entries_[static_cast<size_t>(place)]; }

  // The steps down to `place` from its ancestor `from`. O(their number).
  [[nodiscard]] Path PathTo(Place place, Place from = Place::kRoot) const;

  // The place that will be added next.
  [[nodiscard]] Place next() const { return static_cast<Place>(entries_.size()); }

 private:
  std::vector<Entry> entries_;
};

}  // namespace irlens
