#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "graph/path.h"

namespace irlens {

// A place in one of the two values. Places share their ways from the root, so each costs O(1).
enum class Place : uint32_t { kRoot = 0 };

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
  const Entry& operator[](Place place) const { return entries_[static_cast<size_t>(place)]; }

  // The steps down to `place` from its ancestor `from`. O(their number).
  [[nodiscard]] Path PathTo(Place place, Place from = Place::kRoot) const;

 private:
  std::vector<Entry> entries_;
};

// A side is absent where only the other has the thing.
struct PlacePair {
  std::optional<Place> lhs;
  std::optional<Place> rhs;
};

// The smallest two values that differ.
struct Difference {
  PlacePair at;
  // They are two variables, or a variable and something else.
  bool of_variables = false;
};

// A statement that differs only because of a change elsewhere.
struct Consequence {
  enum class Kind : uint8_t { kRewired, kDerived };

  Kind kind;
  // Its first difference.
  PlacePair at;
  PlacePair statement;
  std::string reason;
};

// Two functions of two modules that stand for each other, or one that has no partner.
struct FunctionPair {
  std::optional<std::string> lhs_name;
  std::optional<std::string> rhs_name;
  PlacePair at;
};

struct Change {
  enum class Kind : uint8_t { kChanged, kAdded, kRemoved, kMoved, kRenamed };

  Kind kind;
  // An index into DiffResult::functions.
  std::optional<uint32_t> function;
  // For kChanged, its first difference. Otherwise the statement, entry or function itself.
  PlacePair at;
  // The statement or function that holds it. For an added or removed statement, the absent side
  // has nothing here either.
  PlacePair statement;
  // For an added or removed statement: on the side that lacks it, the statement before the gap
  // or, if it would have come first, the owner of its block.
  std::optional<Place> neighbour;
  std::string reason;
  // For kChanged, the first few.
  std::vector<Difference> differences;
  std::vector<Consequence> consequences;
};

// Somewhere that was too unlike to be aligned within the budget, and was paired by position.
struct CoarseRegion {
  std::optional<uint32_t> function;
  PlacePair at;
};

struct DiffResult {
  PlaceTree lhs;
  PlaceTree rhs;
  // In reading order, a function at a time. Empty just when the values are equal.
  std::vector<Change> changes;
  // Every function of two modules, changed or not, by left name and then the added ones by name.
  // Empty for equal values, and for values that are not both modules.
  std::vector<FunctionPair> functions;
  std::vector<CoarseRegion> coarse;
};

}  // namespace irlens
