#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "graph/node_table.h"
#include "structural/bindings.h"
#include "structural/compared_view.h"

// The rule of Type::is_scope. A definition anywhere inside a scope, down to the next scope, binds
// throughout it, so a traversal must know the definitions before it meets their uses.

namespace irlens {

// The definitions in the scopes that one traversal has opened. A variable belongs to the first
// scope that defines it. Opening all the scopes of a value is linear in its size.
class ScopeDefinitions {
 public:
  struct Definition {
    DefMode mode;
    // Its place among all the definitions, which renaming, sharing and reordering map entries do
    // not change. An entry whose key is not a scalar has no such place, nor has anything in it.
    std::optional<uint32_t> order;
  };

  explicit ScopeDefinitions(ComparedView& view) : view_(&view) {}

  // Gives the new variables that have an order, in that order.
  std::vector<Value> Open(Value scope);

  // Null unless an opened scope defines it. The result lasts until the next Open.
  [[nodiscard]] const Definition* Find(Value value) const {
    return value.is_node() ? definitions_.Find(value) : nullptr;
  }

  // The mode of a node that is met in `mode`, if this is a variable's first occurrence: a use that
  // comes before the definition stands in for it.
  [[nodiscard]] DefMode ModeAtFirst(Value node, DefMode mode) const {
    const Definition* definition = mode == DefMode::kNone ? Find(node) : nullptr;
    return definition != nullptr ? definition->mode : mode;
  }

 private:
  struct Place {
    Value node;
    DefMode mode;
    bool is_ordered;
  };

  bool IsNew(const Place& place);
  void PushChildren(const Place& place);
  void PushEntries(const Place& place);
  void Push(Value value, DefMode mode, bool is_ordered);

  ComparedView* view_;
  NodeMap<Definition> definitions_;
  uint32_t ordered_count_ = 0;
  NodeSet opened_;
  // One more than the strongest mode that each shared node has been reached in.
  NodeTable reached_;
  // The next is last.
  std::vector<Place> pending_;
  std::vector<uint32_t> entries_;
};

// The scopes on both sides of one comparison.
struct ScopePairs {
  explicit ScopePairs(ComparedView& view) : lhs(view), rhs(view) {}

  void Open(Value lhs_scope, Value rhs_scope);

  ScopeDefinitions lhs;
  ScopeDefinitions rhs;
  // The variables that are defined at the same place. Two scopes with different numbers of
  // definitions add none: they are unequal anyway, and a use would be the wrong place to blame.
  Bindings by_place;
};

}  // namespace irlens
