#pragma once

#include <array>
#include <optional>
#include <string>

#include "diff/change.h"
#include "diff/pairing.h"
#include "diff/statements.h"
#include "family/words.h"

namespace irlens {

// The reasons of a diff.
class Wording {
 public:
  Wording(const Graph& graph, const DiffResult& result, Words& words)
      : graph_(graph), words_(words), trees_{&result.lhs, &result.rhs} {}

  // Ways are given from here on.
  void set_roots(std::array<Place, 2> roots) { roots_ = roots; }

  // For two values whose own types or contents differ: `extent: int64 256 vs int64 255`.
  [[nodiscard]] std::string Values(std::array<Place, 2> at) const;

  // For two statements of different kinds.
  [[nodiscard]] std::string Statements(std::array<Place, 2> at) const;

  // For two values of which one at least is a variable, given where each was bound.
  [[nodiscard]] std::string Variables(std::array<Place, 2> at,
                                      std::array<std::optional<Place>, 2> bound_at) const;

  [[nodiscard]] std::string Swapped(std::array<Value, 2> operands) const;

  // For an item or entry that the other side lacks.
  [[nodiscard]] std::string OnlyOn(Side side, Place place) const;

  // In the words of its IR, or else its type, what it defines, and the first named thing that it
  // uses.
  [[nodiscard]] std::string Summary(Value statement, const Mentions& mentions) const;

  // The last few steps to a place.
  [[nodiscard]] std::string Tail(Side side, Place place, size_t steps) const;

 private:
  [[nodiscard]] Value At(Side side, Place place) const { return (*trees_[side])[place].value; }
  [[nodiscard]] std::string Phrase(Value value) const;
  [[nodiscard]] Place EnclosingLiteral(Side side, Place place) const;
  [[nodiscard]] std::optional<std::string_view> Enumerator(Side side, Place place) const;
  [[nodiscard]] std::string Heading(Side side, Place place) const;

  const Graph& graph_;
  Words& words_;
  std::array<const PlaceTree*, 2> trees_;
  std::array<Place, 2> roots_{};
};

}  // namespace irlens
