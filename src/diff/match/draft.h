#pragma once

#include <cstdint>
#include <ranges>
#include <span>
#include <vector>

#include "diff/match/matching.h"
#include "diff/match/shapes.h"

namespace irlens {

// A value for each statement of a range.
template <typename T>
class PerStatement {
 public:
  PerStatement() = default;
  // It also has one for `range.end`.
  explicit PerStatement(StatementRange range, T value = {})
      : begin_(range.begin), items_(range.size() + 1, value) {}

  T& operator[](StatementId id) { return items_[id - begin_]; }
  const T& operator[](StatementId id) const { return items_[id - begin_]; }
  [[nodiscard]] std::span<const T> all() const { return {items_.data(), items_.size() - 1}; }

 private:
  StatementId begin_ = 0;
  std::vector<T> items_;
};

// The matching of two ranges of statements, while it can still change. Its left is not always the
// diff's: see MatchBlocks.
class Draft {
 public:
  Draft(Shapes& shapes, Both<StatementTree*> trees, Both<StatementRange> ranges)
      : shapes_(shapes), trees_(trees), ranges_(ranges) {}

  Shapes& shapes() { return shapes_; }
  StatementTree& operator[](Side side) { return *trees_[side]; }
  [[nodiscard]] StatementRange range(Side side) const { return ranges_[side]; }
  [[nodiscard]] auto ids(Side side) const {
    return std::views::iota(ranges_[side].begin, ranges_[side].end);
  }
  Variable& variable(Side side, VariableId id) { return trees_[side]->variables[id]; }

  // Pairs two lone statements, and what they define.
  void Pair(StatementId lhs, StatementId rhs);
  // It may be lone already.
  void Unpair(Side side, StatementId id);

  // A number that two partners share; 0 for a variable without one.
  uint64_t LabelOf(Side side, VariableId id);
  // A digest of its name. 0 if it has none, or only a number.
  uint64_t NameOf(Side side, VariableId id);
  // The name of the first variable that a statement defines, or 0.
  uint64_t DefinedName(Side side, StatementId id);
  bool HaveOneType(StatementId lhs, StatementId rhs);
  // The same header, over variables that are partners.
  bool Agree(StatementId lhs, StatementId rhs);

  // Sets each variable's favourite from the statements that are paired now.
  void CountUses();
  // The statement whose first variable and that of `id` are each other's favourites, or kNoIndex.
  StatementId FavouriteOf(Side side, StatementId id);

  // For each statement, how many before it are paired. With `leaves_only`, containers do not count.
  PerStatement<uint32_t> CountPaired(Side side, bool leaves_only);

  // The lone statements of two lists, grouped by the pairs that keep their order around them.
  std::vector<Both<StatementList>> GapsIn(const Both<StatementList>& lists);

  // Some statements were too many to try each against each.
  bool is_coarse = false;

 private:
  void PairDefinitions(StatementId lhs, StatementId rhs);
  void PairVariables(VariableId lhs, VariableId rhs);

  Shapes& shapes_;
  Both<StatementTree*> trees_;
  Both<StatementRange> ranges_;
};

}  // namespace irlens
