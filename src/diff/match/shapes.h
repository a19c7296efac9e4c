#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "diff/match/sketch.h"
#include "family/outline.h"
#include "graph/node_table.h"
#include "structural/compared_view.h"
#include "structural/constants.h"

namespace irlens {

// Digests that guide the matching. Variables in use all look alike, and derived fields do not
// count, so one edit changes only the digests above it. They are hints: whatever is paired is then
// compared. Each node is digested once, on first need.
class Shapes {
 public:
  // One child, as the diff sees it.
  struct Slot {
    Value value;
    Section section = Section::kHeader;
    Role role = Role::kUse;
    // For a map's entry.
    Value key = {};
    // The field that TypeOutline::core names.
    bool is_core = false;
    // It is the value of a binding.
    bool is_bound = false;
  };

  Shapes(const Graph& graph, const CompareOptions& options, Outline& outline)
      : graph_(graph),
        view_(graph, options),
        outline_(outline),
        symbol_attribute_(outline.symbol_attribute()) {}

  [[nodiscard]] const Graph& graph() const { return graph_; }
  ComparedView& view() { return view_; }
  Constants& constants() { return constants_; }
  Outline& outline() { return outline_; }

  uint64_t Of(Value value) { return DigestsOf(value).whole; }
  // Without the blocks and sequels of `value` itself.
  uint64_t OfHeader(Value value) { return DigestsOf(value).header; }
  bool MentionsVariables(Value value) { return (Of(value) & kHasVariables) != 0; }

  // The digests and types of the first nodes of a statement's header.
  Sketch SketchOfHeader(Value statement) { return SketchOf(statement, false); }
  Sketch SketchOfFunction(Value function) { return SketchOf(function, true); }

  // The variable that `value` is, or that it merely mentions, as a name in text does. Else None.
  Value VariableIn(Value value);
  // Whether a statement only gives another name to a variable.
  bool IsAlias(Value statement) { return !VariableIn(OnlyOperandOf(statement)).is_none(); }

  // Whether it is the key under which a function repeats its own name.
  [[nodiscard]] bool IsSymbolAttribute(Value key) const {
    return !symbol_attribute_.empty() && graph_.TagOf(key) == Tag::kString &&
           graph_.BytesOf(key) == symbol_attribute_;
  }

  // An operation that is a statement of its own, and is only mentioned here.
  bool IsOperand(const Slot& slot) {
    return slot.section == Section::kHeader && !slot.is_bound && outline_.IsOperation(slot.value);
  }

  template <typename Visit>
  void ForEachSlot(Value node, Visit visit) {
    const Tag tag = graph_.TagOf(node);
    if (tag == Tag::kObject) {
      const Type& type = graph_.TypeOf(node);
      const TypeOutline& outline = outline_.Of(type);
      for (const Child child : view_.Children(node, type)) {
        const Value value = graph_.FieldOf(node, child.field);
        const auto widened = view_.WidenedType(type, child.field, value);
        visit(Slot{widened ? Value::SmallInt(*widened) : view_.Unwrapped(value),
                   outline.sections[child.field], child.role, Value(), outline.core == child.field,
                   outline.is_binding});
      }
      if (type.module) visit(Slot{graph_.FieldOf(node, type.module->members)});
    } else if (IsSequence(tag)) {
      for (const Value item : graph_.ItemsOf(node)) visit(Slot{view_.Unwrapped(item)});
    } else if (IsMapping(tag)) {
      for (uint32_t i = 0; i < graph_.EntryCount(node); ++i) {
        const Value key = graph_.KeyAt(node, i);
        // A renamed function must keep its digest.
        if (view_.IgnoresKey(key) || IsSymbolAttribute(key)) continue;
        visit(Slot{view_.Unwrapped(graph_.ValueAt(node, i)), Section::kHeader, Role::kUse, key});
      }
    }
  }

 private:
  // A bit of Digests::whole.
  static constexpr uint64_t kHasVariables = 1;

  struct Digests {
    uint64_t header;
    uint64_t whole;
  };

  struct RecentLeaf {
    Value leaf;
    uint64_t digest = 0;
  };

  Digests DigestsOf(Value value) {
    const Digests* known = value.is_node() ? digests_.Find(value) : nullptr;
    return known != nullptr ? *known : Work(value);
  }
  Digests Work(Value value);
  bool TryToDigest(Value node);
  uint64_t DigestOfLeaf(Value leaf);
  Value OnlyOperandOf(Value node);
  Sketch SketchOf(Value root, bool with_blocks);
  bool IsAnonymous(const Slot& slot) {
    return slot.role == Role::kUse && (outline_.IsVariable(slot.value) || IsOperand(slot));
  }

  const Graph& graph_;
  ComparedView view_;
  Outline& outline_;
  std::string_view symbol_attribute_;
  Constants constants_{graph_};
  NodeMap<Digests> digests_;
  // In text, a few strings make up most statements.
  std::array<RecentLeaf, 512> recent_leaves_;
  std::vector<Value> pending_;
  std::vector<Value> queue_;
};

}  // namespace irlens
