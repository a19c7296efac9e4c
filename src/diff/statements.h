#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "diff/change.h"
#include "diff/shapes.h"

namespace irlens {

struct Statement {
  Value value;
  Place place;
  // Only this side has it, around statements that both have; those follow it in the list.
  bool is_wrapper = false;
  // Its sequels are not in the list, because it was met before.
  bool keeps_sequels = false;
};

// The variables in a statement's header, in order. Only the start of a huge header is read.
struct Mentions {
  std::vector<Value> used;
  std::vector<Value> defined;
};

// The statements of one side of a diff.
class StatementReader {
 public:
  StatementReader(Shapes& shapes, PlaceTree& places)
      : graph_(shapes.graph()), shapes_(shapes), places_(places) {}

  PlaceTree& places() { return places_; }

  // The place of a slot of the value at `parent`, past any ignored annotations.
  Place Enter(Place parent, StepKind kind, uint32_t position);

  // The block at `place` as one list, with sequels after their statements, and operations before
  // their first users. An operation is only in the first block that is read with it.
  std::vector<Statement> Flatten(Place place);

  // The places of the blocks of the statement at `place`.
  std::vector<Place> BlocksOf(Place place);

  // The statements in the blocks of `statement`.
  std::vector<Statement> Nested(const Statement& statement);

  // `def_mode` is the one that `value` is met in.
  void ReadMentions(Value value, DefMode def_mode, Mentions& mentions);

 private:
  struct Mention {
    Value node;
    DefMode def_mode;
    bool is_operand;
  };

  void AddPlacesIn(Place place, Section section, std::vector<Place>& places);
  void AddOperands(Place statement, NodeSet& searched, std::vector<Place>& operands);

  const Graph& graph_;
  Shapes& shapes_;
  PlaceTree& places_;
  std::vector<Mention> pending_;
  std::vector<Value> operations_;
  // For an operation: the block that lists it.
  NodeMap<Value> homes_;
  // For a shared statement with sequels: the first block that listed them.
  NodeMap<Value> first_blocks_;
  size_t repeated_expansions_ = 0;
};

}  // namespace irlens
