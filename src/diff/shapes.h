#pragma once

#include <array>
#include <cstdint>

#include "family/outline.h"
#include "graph/node_table.h"
#include "structural/compared_view.h"

namespace irlens {

constexpr uint64_t Blend(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15;
  return (hash ^ (hash >> 29)) * 0xBF58476D1CE4E5B9 + 1;
}

// A min-hash of the shapes and types under a node. Two sketches agree in about as many lanes as
// those sets overlap.
struct Sketch {
  static constexpr size_t kLanes = 32;

  Sketch() { lanes.fill(0xFFFF); }
  void Add(uint64_t feature);
  void Merge(const Sketch& other);
  // From 0 to 1.
  [[nodiscard]] float Likeness(const Sketch& other) const;

  std::array<uint16_t, kLanes> lanes;
};

// Digests that guide alignment. Variables in use all look alike, and derived fields do not count,
// so one edit changes only the digests above it. They are hints: what is paired is then compared.
// Each node is digested once, on first need.
class Shapes {
 public:
  // One child, as the diff sees it.
  struct Part {
    Value value;
    Section section;
    Role role;
    // For a map's entry.
    Value key;
    // The field that TypeOutline::core names.
    bool is_core = false;
    // It is the value of a binding.
    bool is_bound = false;
  };

  Shapes(const Graph& graph, const CompareOptions& options, Outline& outline)
      : graph_(graph), view_(graph, options), outline_(outline) {}

  [[nodiscard]] const Graph& graph() const { return graph_; }
  ComparedView& view() { return view_; }
  Outline& outline() { return outline_; }

  // These three leave out the sequels of `value` itself. The header also leaves out its blocks.
  uint64_t Of(Value value) { return DigestsOf(value).own; }
  uint64_t OfHeader(Value value) { return DigestsOf(value).header; }
  Sketch SketchOf(Value value);

  // An operation that is a statement of its own, and is only mentioned here.
  bool IsOperand(const Part& part) {
    return part.section == Section::kHeader && !part.is_bound && outline_.IsOperation(part.value);
  }

  template <typename Visit>
  void ForEachPart(Value node, Visit visit) {
    const Tag tag = graph_.TagOf(node);
    if (tag == Tag::kObject) {
      const Type& type = graph_.TypeOf(node);
      const TypeOutline& outline = outline_.Of(type);
      for (const Child child : view_.Children(node, type)) {
        const Value value = graph_.FieldOf(node, child.field);
        const auto widened = view_.WidenedType(type, child.field, value);
        visit(Part{widened ? Value::SmallInt(*widened) : view_.Unwrapped(value),
                   outline.sections[child.field],
                   child.role,
                   {},
                   outline.core == child.field,
                   outline.is_binding});
      }
      if (type.module)
        visit(Part{graph_.FieldOf(node, type.module->members), Section::kHeader, Role::kUse, {}});
    } else if (IsSequence(tag)) {
      for (const Value item : graph_.ItemsOf(node))
        visit(Part{view_.Unwrapped(item), Section::kHeader, Role::kUse, {}});
    } else if (IsMapping(tag)) {
      for (uint32_t i = 0; i < graph_.EntryCount(node); ++i) {
        const Value key = graph_.KeyAt(node, i);
        if (!view_.IgnoresKey(key))
          visit(Part{view_.Unwrapped(graph_.ValueAt(node, i)), Section::kHeader, Role::kUse, key});
      }
    }
  }

 private:
  struct Digests {
    uint64_t header;
    uint64_t own;
    uint64_t with_sequels;
  };

  Digests DigestsOf(Value value);
  Digests Combine(Value node);
  uint64_t DigestOfPart(const Part& part);
  uint64_t DigestOfLeaf(Value leaf);
  Sketch CombineSketches(Value node, bool with_sequels);
  bool IsAnonymous(const Part& part) {
    return part.role == Role::kUse && (outline_.IsVariable(part.value) || IsOperand(part));
  }
  bool Descends(const Part& part) {
    return part.section != Section::kDerived && HasChildren(graph_.TagOf(part.value)) &&
           !IsAnonymous(part);
  }
  template <typename T, typename Make>
  void FillChildrenFirst(Value root, NodeMap<T>& table, Make make);

  const Graph& graph_;
  ComparedView view_;
  Outline& outline_;
  NodeMap<Digests> digests_;
  NodeMap<Sketch> sketches_;
};

}  // namespace irlens
