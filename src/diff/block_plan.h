#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "diff/alignment.h"
#include "diff/pairing.h"
#include "diff/statements.h"

namespace irlens {

// What a block's alignment reads, shared by all the blocks of a function.
struct AlignmentContext {
  // Labels for variables that have no partner yet.
  using Guesses = std::unordered_map<uint32_t, uint64_t>;

  // A statement's shape and the labels of its variables. Leaves its mentions in `mentions`.
  uint64_t KeyOf(Side side, Value statement, DefMode def_mode, const Guesses& guesses = {});

  Shapes& shapes;
  std::array<StatementReader, 2> readers;
  Pairing pairing;
  Mentions mentions;
};

// Decides which statements of two blocks stand for each other.
class BlockPlan {
 public:
  // Two partners, or a statement that only one side has.
  struct Item {
    std::array<std::optional<Statement>, 2> statements;
    bool is_moved = false;
    // For a lone statement: the last one before it on the other side.
    std::optional<Place> neighbour;
  };

  BlockPlan(AlignmentContext& context, std::array<Place, 2> blocks, DefMode def_mode);

  // Items come in reading order. Compare each before taking the next: where a run of statements
  // look alike, the variables paired so far decide which of them is the extra one.
  std::optional<Item> Next();

  [[nodiscard]] bool is_finished() const { return next_ == entries_.size(); }
  [[nodiscard]] bool is_coarse() const { return is_coarse_; }

 private:
  static constexpr uint32_t kNone = ~0U;

  struct Entry {
    std::array<uint32_t, 2> index;
    bool is_moved = false;
  };

  // The statements between two that are paired.
  struct Gap {
    std::array<std::vector<uint32_t>, 2> indices;
  };

  void ChooseKeys();
  std::vector<Gap> PairEqualKeys();
  void PairMoved(std::vector<Gap>& gaps);
  void PairAlike(const Gap& gap);
  void Pair(uint32_t lhs, uint32_t rhs);
  void ListEntries();
  void MoveGapHereIfItBelongs();
  bool FindSlidableGap();
  std::optional<std::string_view> DefinedName(Side side, uint32_t index);

  AlignmentContext& context_;
  DefMode def_mode_;
  std::array<std::vector<Statement>, 2> lists_;
  std::array<std::vector<uint64_t>, 2> keys_;
  std::array<std::vector<uint32_t>, 2> partners_;
  // By left index.
  std::vector<bool> is_moved_;
  std::array<AlignmentContext::Guesses, 2> guesses_;
  bool is_coarse_ = false;

  std::vector<Entry> entries_;
  size_t next_ = 0;
  std::array<std::optional<Place>, 2> last_places_;

  // The next run of lone statements, all on one side, and the earliest entry that it could start
  // at with the same keys still paired.
  struct Slide {
    size_t earliest = 0;
    size_t begin = 0;
    size_t end = 0;
    Side side = kLeft;
  } slide_;
};

}  // namespace irlens
