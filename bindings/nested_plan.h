#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "analysis/nested_msg.h"
#include "api/types.h"

namespace irlens::bindings {

// An index into JavaScript's table of values.
using Handle = uint32_t;
using HandleMsg = NestedMsg<Handle>;

// Stands in for the callbacks and the IR of an operation on nested messages, and writes down what
// is asked of them. npm/ops/nested/plan.ts carries the steps out; each adds one value to the table.
class NestedPlan {
 public:
  enum class Instruction : uint8_t { kCall, kList, kJoin, kField, kItem, kRebuild };

  struct Node {
    Handle handle = 0;
    Value value = Value::None();
    // The node is a t[i] that has yet to be built, and `value` is its type.
    bool is_item = false;
  };

  static constexpr Handle kNull = 0;
  static constexpr Handle kRoot = 1;

  // `table` describes the values after those two, children first: 0 for a leaf, or for an array
  // its length plus one and then its handles.
  NestedPlan(const Graph& graph, std::span<const uint32_t> table) : reader_(graph), inputs_(2) {
    for (size_t at = 0; at < table.size();) {
      const auto handle = static_cast<Handle>(inputs_.size());
      const uint32_t header = table[at++];
      if (header == 0) {
        inputs_.push_back(HandleMsg::Leaf(handle));
        continue;
      }
      HandleMsg::Items items;
      items.reserve(header - 1);
      for (uint32_t i = 1; i < header; ++i) items.push_back(inputs_[table[at++]]);
      inputs_.push_back(HandleMsg::Nested(std::move(items)));
      arrays_.emplace(inputs_.back().identity(), handle);
    }
    next_ = static_cast<Handle>(inputs_.size());
  }

  // The last value of the table, which lists the operation's messages.
  [[nodiscard]] const HandleMsg& messages() const { return inputs_.back(); }
  // For each step: its kind, the number of its operands, and those.
  [[nodiscard]] std::span<const uint32_t> words() const { return words_; }

  Handle Add(Instruction step, const std::vector<uint32_t>& operands) {
    words_.push_back(static_cast<uint32_t>(step));
    words_.push_back(static_cast<uint32_t>(operands.size()));
    words_.insert(words_.end(), operands.begin(), operands.end());
    return next_++;
  }

  // Builds the arrays of `msg` that JavaScript does not have already.
  Handle HandleOf(const HandleMsg& msg) {
    using At = const HandleMsg*;
    return FoldNested<Handle>(
        &msg, [&](At at) { return arrays_.contains(at->identity()) ? std::nullopt : at->width(); },
        [](At at, size_t i) { return &(*at)[i]; },
        [&](At at) {
          return at->is_nested() ? arrays_.at(at->identity()) : at->leaf().value_or(kNull);
        },
        [&](At, const std::vector<Handle>& items) { return Add(Instruction::kList, items); });
  }

  std::optional<size_t> Width(const Node& node) {
    return node.is_item ? std::nullopt : reader_.Width(node.value);
  }
  std::optional<size_t> TypedWidth(const Node& node) { return reader_.TypedWidth(node.value); }

  Node Field(const Node& node, size_t index) {
    const bool is_item = !Width(node);
    const Value tuple = is_item && !node.is_item ? reader_.TypeOf(node.value) : node.value;
    const Instruction step = is_item ? Instruction::kItem : Instruction::kField;
    return {Add(step, {node.handle, static_cast<uint32_t>(index)}), reader_.FieldOf(tuple, index),
            is_item};
  }

  Node Rebuild(const Node& node, const std::vector<Node>& before, const std::vector<Node>& after) {
    std::vector<Handle> operands = {node.handle};
    for (const Node& field : before) operands.push_back(field.handle);
    for (const Node& field : after) operands.push_back(field.handle);
    return {Add(Instruction::kRebuild, operands)};
  }

 private:
  TupleReader reader_;
  std::vector<HandleMsg> inputs_;
  std::unordered_map<const void*, Handle> arrays_;
  std::vector<uint32_t> words_;
  Handle next_ = 0;
};

}  // namespace irlens::bindings
