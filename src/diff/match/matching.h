#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "diff/places.h"
#include "diff/sides.h"
#include "structural/children.h"

namespace irlens {

// Indices into a StatementTree.
using StatementId = uint32_t;
using VariableId = uint32_t;
using StatementList = std::vector<StatementId>;

// Where a statement stands, compared with its partner.
enum class Placement : uint8_t {
  kInPlace,
  // It went elsewhere, and took what it holds along.
  kMoved,
  // A loop that changed places with others around the same body.
  kReordered,
};

struct Statement {
  Value value;
  Place place = Place::kRoot;
  StatementId parent = kNoIndex;
  // One past the last statement that it holds, and one past the last of its sequels.
  StatementId end = 0;
  StatementId scope_end = 0;
  StatementId partner = kNoIndex;
  // In StatementTree::mentions: what its header defines, and then what it uses.
  uint32_t first_definition = 0;
  uint32_t first_use = 0;
  uint32_t last_use = 0;
  // The shape of its header.
  uint64_t head = 0;
  // For a function that its module holds as a statement: the number of its FunctionPair.
  uint32_t function = kNoIndex;
  // Which of its parent's blocks it lies in.
  uint8_t block = 0;
  DefMode def_mode = DefMode::kNone;
  Placement placement = Placement::kInPlace;
  // The statements of its blocks follow it in the tree. Those of a leaf, if it has any, are listed
  // further on, and only once it has been compared with a partner.
  bool is_container = false;
  bool lists_sequels = false;
  // It has no partner, but holds statements that do.
  bool is_wrapper = false;
  // It lies in a shared statement, and so may be listed twice.
  bool may_recur = false;

  [[nodiscard]] bool is_lone() const { return partner == kNoIndex; }
};

struct Variable {
  Value node;
  StatementId definer = kNoIndex;
  VariableId partner = kNoIndex;
  // The variable that the other side most often uses in its place.
  VariableId favourite = kNoIndex;
  bool is_used = false;
  // Its partner was decided outside the blocks that are being matched.
  bool is_settled = false;
  // What stands for it in the key of a statement that uses it.
  uint64_t label = 0;
};

// One side of a function: the function itself, then its statements in pre-order.
struct StatementTree {
  Statement& operator[](StatementId id) { return statements[id]; }
  const Statement& operator[](StatementId id) const { return statements[id]; }
  [[nodiscard]] StatementId size() const { return static_cast<StatementId>(statements.size()); }

  // Each variable is listed once, in the order in which the header first mentions it.
  [[nodiscard]] std::span<const VariableId> DefinedBy(StatementId id) const {
    return Mentions(statements[id].first_definition, statements[id].first_use);
  }
  [[nodiscard]] std::span<const VariableId> UsedBy(StatementId id) const {
    return Mentions(statements[id].first_use, statements[id].last_use);
  }
  [[nodiscard]] std::span<const VariableId> MentionedBy(StatementId id) const {
    return Mentions(statements[id].first_definition, statements[id].last_use);
  }

  std::vector<Statement> statements;
  std::vector<VariableId> mentions;
  std::vector<Variable> variables;

 private:
  [[nodiscard]] std::span<const VariableId> Mentions(uint32_t begin, uint32_t end) const {
    return std::span(mentions).subspan(begin, end - begin);
  }
};

// Whether a container holds nothing but another, as the outer loops of a nest do.
inline bool HoldsOnlyNext(const StatementTree& tree, StatementId id) {
  return tree[id].end > id + 1 && tree[id + 1].is_container && tree[id + 1].end == tree[id].end;
}

// Some consecutive statements of a tree.
struct StatementRange {
  StatementId begin = 0;
  StatementId end = 0;

  [[nodiscard]] uint32_t size() const { return end - begin; }
  [[nodiscard]] bool Contains(StatementId id) const { return begin <= id && id < end; }
};

// Which statements and variables of two functions stand for each other. The changes, the rewrites
// and the rows of a side-by-side view all derive from it.
struct Matching {
  Both<StatementTree> trees;
  // Every pair of variables, those that no statement defines included.
  std::vector<std::pair<Value, Value>> variables;
};

}  // namespace irlens
