#pragma once

#include <optional>
#include <string>

#include "diff/changes/change.h"
#include "family/words.h"
#include "structural/constants.h"

namespace irlens {

// The reasons of a diff.
class Wording {
 public:
  // Ways are given from `roots` on.
  Wording(const Graph& graph, Constants& constants, const DiffResult& result, Words& words,
          Both<Place> roots)
      : graph_(graph), constants_(constants), words_(words), result_(result), roots_(roots) {}

  // For two values whose own types or contents differ: `extent: int64 256 vs int64 255`.
  [[nodiscard]] std::string Values(Both<Place> at) const;

  // For two statements of different kinds.
  [[nodiscard]] std::string Statements(Both<Place> at) const;

  // For two values of which one at least is a variable, given where each was bound.
  [[nodiscard]] std::string Variables(Both<Place> at, const PlacePair& bound_at) const;

  [[nodiscard]] std::string Swapped(Both<Value> operands) const;

  // For two partners of different types, as a dataflow variable and a plain one are.
  [[nodiscard]] std::string KindsOfVariable(Both<Place> at) const;

  // For two singletons that are not one.
  [[nodiscard]] std::string Singletons(Both<Place> at) const;

  // For a shared value that was found to differ before.
  [[nodiscard]] std::string Repeat(Value lhs) const;

  // For an item or entry that the other side lacks.
  [[nodiscard]] std::string OnlyOn(Side side, Place place) const;

  // In the words of its IR, or else its type, what it defines, and the first named thing that it
  // uses.
  [[nodiscard]] std::string Summary(Value statement, Value defined) const;

  // The last few steps to a place.
  [[nodiscard]] std::string Tail(Side side, Place place, size_t steps) const;

 private:
  [[nodiscard]] Value At(Side side, Place place) const { return result_.At(side, place); }
  [[nodiscard]] std::string Phrase(Value value) const;
  [[nodiscard]] Place EnclosingLiteral(Side side, Place place) const;
  [[nodiscard]] std::optional<std::string_view> Enumerator(Side side, Place place) const;
  [[nodiscard]] std::string Heading(Side side, Place place) const;

  const Graph& graph_;
  Constants& constants_;
  Words& words_;
  const DiffResult& result_;
  Both<Place> roots_;
};

}  // namespace irlens
