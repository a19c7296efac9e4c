#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "diff/match/matching.h"
#include "diff/places.h"
#include "family/family.h"
#include "structural/bindings.h"

namespace irlens {

// The smallest two values that differ.
struct Difference {
  enum class Kind : uint8_t {
    kValues,
    // Two variables, or a variable and something else.
    kVariables,
    // Two shared nodes that were found to differ before.
    kRepeat,
    // No text shows it, as when a scope ends elsewhere.
    kUnwritten,
  };

  Kind kind;
  Both<Place> at;
  std::string reason;
  // It lies in a field that is worked out from others, such as an inferred type.
  bool is_derived = false;
};

// What differs in one statement, or in one attribute of a function.
struct Edit {
  // In the function's matching. kNoIndex on a side that lacks it.
  Both<StatementId> statement;
  // The statement, entry or function that was added, removed or moved; else the first difference.
  PlacePair at;
  std::string reason;
  std::vector<Difference> differences = {};
};

// A statement that differs only because of a change elsewhere.
struct Consequence : Edit {
  enum class Kind : uint8_t { kRewired, kDerived };

  Kind kind;
};

struct Change : Edit {
  enum class Kind : uint8_t { kChanged, kAdded, kRemoved, kMoved, kRenamed };

  Kind kind;
  // An index into DiffResult::functions.
  uint32_t function;
  std::vector<Consequence> consequences = {};
};

// Two functions that stand for each other, or one that has no partner.
struct FunctionPair {
  // The modules that hold them, and their symbols there. For the two roots: those, and no symbols.
  Both<std::optional<Subject>> subjects;
  // A function in a nested module is called `outer::inner`.
  Both<std::string> names;
  PlacePair at;
  // They are modules, and are compared without their functions.
  bool is_scope = false;
  // Empty for two equal functions until MatchEqualFunctions, and for one without a partner.
  Matching matching = {};
  // For modules: their own functions, which are consecutive.
  uint32_t first_function = 0;
  uint32_t last_function = 0;
  // The places under `at` are no less than these.
  Both<Place> first_place = {};
  // Its changes are consecutive.
  uint32_t first_change = 0;
  uint32_t last_change = 0;

  [[nodiscard]] bool is_lone() const { return !at[kLeft] || !at[kRight]; }
};

// Somewhere that was too unlike to be aligned in full within the budget.
struct CoarseRegion {
  uint32_t function;
  PlacePair at;
};

struct DiffResult {
  CompareOptions options;
  Both<PlaceTree> places;
  // The two roots come first. If they are modules, every function follows, changed or not, by left
  // name and then the added ones by name. For equal values they are listed only on request.
  std::vector<FunctionPair> functions = {};
  // In reading order, a function at a time. Empty just when the values are equal.
  std::vector<Change> changes = {};
  std::vector<CoarseRegion> coarse = {};
  // The variables by which functions mention each other.
  Bindings globals = {};

  [[nodiscard]] Value At(Side side, Place place) const { return places[side][place].value; }
  [[nodiscard]] Both<Value> roots() const {
    return {At(kLeft, Place::kRoot), At(kRight, Place::kRoot)};
  }
};

}  // namespace irlens
