#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "graph/graph.h"
#include "graph/node_table.h"
#include "structural/scopes.h"

namespace irlens {

// Which values a callback wants.
struct Selector {
  [[nodiscard]] bool Matches(const Graph& graph, Value value) const;

  // A bit for each Tag.
  uint32_t tags = 0;
  // Objects of these types and their subtypes, by Type::key_hash.
  std::vector<uint64_t> type_keys;
};

// A traversal that stops at each selected value and is resumed by its caller, so that callbacks
// never run under C++ frames. Map keys and ignored fields are not visited. The graph may grow
// between stops.
class Cursor {
 public:
  enum class Order : uint8_t { kPre, kPost };

  // What happens at a node that has been visited before.
  enum class Repeats : uint8_t {
    kVisit,
    kPassOver,
    // For rewriting: stop without entering it, if the first visit stopped in it.
    kReport,
  };

  struct Stop {
    // The first selector that matches; none for a repeat.
    std::optional<uint32_t> selector;
    Value value;
    DefMode def_mode;
    // A use of a variable that its scope defines later. Unless repeats are visited, it stands in
    // for the definition, and has its mode.
    bool is_early;
    // How many levels below the root are still those of the previous stop.
    uint32_t levels_kept;
  };

  // One level of the way from the root to the stop.
  struct Level {
    // Its place in its parent's Graph::SlotsOf.
    uint32_t slot;
    Value value;
  };

  Cursor(const Graph& graph, Value root, std::vector<Selector> selectors, Order order,
         Repeats repeats);
  Cursor(const Cursor&) = delete;
  Cursor& operator=(const Cursor&) = delete;

  // Nothing at the end.
  std::optional<Stop> Next();

  // The root is at depth 0.
  [[nodiscard]] uint32_t depth() const { return static_cast<uint32_t>(frames_.size() - 1); }
  [[nodiscard]] Level LevelAt(uint32_t depth) const {
    return {frames_[depth].slot, frames_[depth].value};
  }

  // After a pre-order stop: leaves out the children of the current value.
  void SkipChildren() { frames_.back().phase = Phase::kLeave; }
  // After a pre-order stop: visits the children of `replacement` instead.
  void Replace(Value replacement) { frames_.back().value = replacement; }

 private:
  enum class Phase : uint8_t { kArrive, kChildren, kAfterChildren, kLeave };
  enum Mark : uint8_t { kUnseen, kOpen, kDoneQuietly, kDoneWithStops };

  struct Frame {
    Value original;
    Value value;
    uint32_t slot;
    uint32_t next_child;
    uint64_t stops_before;
    DefMode def_mode;
    Phase phase;
    bool marks_original = false;
    bool is_early = false;
  };

  void Push(Value value, uint32_t slot, DefMode def_mode);
  std::optional<Stop> Arrive(Frame& frame);
  bool PushNextChild(Frame& frame);
  void Leave(const Frame& frame);
  std::optional<Stop> StopIfSelected(const Frame& frame);
  Stop StopAt(const Frame& frame, std::optional<uint32_t> selector);

  const Graph& graph_;
  std::vector<Selector> selectors_;
  // The tags that some selector could match.
  uint32_t wanted_tags_ = 0;
  Order order_;
  Repeats repeats_;
  std::vector<Frame> frames_;
  NodeTable marks_;
  CompareOptions no_options_;
  ComparedView view_{graph_, no_options_};
  ScopeDefinitions scopes_{view_};
  uint64_t stops_ = 0;
  uint32_t levels_kept_ = 0;
  bool has_met_repeated_field_ = false;
};

}  // namespace irlens
