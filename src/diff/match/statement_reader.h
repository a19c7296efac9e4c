#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "diff/match/matching.h"
#include "diff/match/mentions.h"
#include "diff/match/shapes.h"

namespace irlens {

// A field that holds statements.
struct Block {
  Place place;
  DefMode def_mode;
  // Tells it from the other blocks of its owner.
  uint8_t number;
};

// Lists the statements of one side of a function. Sequels follow their statements as siblings,
// and an operation comes just before its first user. Linear in what it lists.
class StatementReader {
 public:
  StatementReader(Shapes& shapes, PlaceTree& places, StatementTree& tree)
      : graph_(shapes.graph()), shapes_(shapes), places_(places), tree_(tree), mentions_(shapes) {}

  PlaceTree& places() { return places_; }
  StatementTree& tree() { return tree_; }
  MentionReader& mentions() { return mentions_; }

  // The place of a slot of the value at `parent`, past any ignored annotations.
  Place Enter(Place parent, StepKind kind, uint32_t position);

  // Appends the statements of `blocks`, and all that they hold, to the tree.
  StatementRange Read(std::span<const Block> blocks, StatementId owner);

  // Appends the blocks of the statement at `place`, and with `with_sequels` its sequels too.
  void AddBlocksOf(Place place, DefMode def_mode, bool with_sequels, std::vector<Block>& blocks);

  // A function of the module that is being read is a leaf, since it is compared on its own.
  // Without a partner it is no statement at all, and `function` is kNoIndex.
  void SetFunction(Value value, uint32_t function) {
    functions_.Set(value, function);
    has_functions_ = true;
  }

  VariableId IdOf(Value variable);
  // Null unless a listed statement mentions it.
  [[nodiscard]] const Variable* Find(Value variable) const;

 private:
  enum class Job : uint8_t { kField, kItem, kOperand, kList, kEndBlocks, kEndSequels };

  struct Pending {
    Job job;
    Place place;
    // For the last two jobs, the statement that ends.
    StatementId parent;
    uint8_t block;
    DefMode def_mode;
    bool may_recur = false;
    bool is_repeat = false;
    // It is an item of a transparent node.
    bool is_in_list = false;
    // As a transparent node, it could be merged with its neighbour or its owner.
    bool is_redundant = false;
  };

  void QueueItems(const Pending& list);
  bool QueueOperands(const Pending& next);
  void List(Pending next);
  bool IsMereList(const Pending& next, const Type& type);
  void QueueFields(Pending inner, Section section);
  void ReadMentions(StatementId id);

  const Graph& graph_;
  Shapes& shapes_;
  PlaceTree& places_;
  StatementTree& tree_;
  MentionReader mentions_;
  std::vector<Pending> pending_;
  NodeMap<uint32_t> functions_;
  bool has_functions_ = false;
  NodeTable ids_;
  // By variable: one more than the last statement that mentioned it.
  std::vector<uint32_t> last_mentions_;
  NodeSet searched_for_operands_;
  NodeSet expanded_;
  size_t repeated_statements_ = 0;
};

}  // namespace irlens
