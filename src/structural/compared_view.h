#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "graph/graph.h"
#include "structural/children.h"
#include "structural/options.h"

namespace irlens {

// A graph with what the options leave out taken away. Equality and both hashes look through it,
// so they cannot disagree on what counts. It borrows both of its arguments.
class ComparedView {
 public:
  // Below this many bytes, a blob is cheaper to redo than to remember.
  static constexpr size_t kLongBlob = 128;

  ComparedView(const Graph& graph, const CompareOptions& options)
      : graph_(graph), options_(options), ignores_attrs_(!options.ignore_attrs.empty()) {}

  [[nodiscard]] const Graph& graph() const { return graph_; }
  [[nodiscard]] const CompareOptions& options() const { return options_; }
  [[nodiscard]] bool ignores_attrs() const { return ignores_attrs_; }
  // No value is unwrapped or widened.
  [[nodiscard]] bool is_plain() const { return !ignores_attrs_ && !options_.ignore_int_width; }
  [[nodiscard]] DefMode RootDefMode() const {
    return options_.map_free_vars ? DefMode::kRecursive : DefMode::kNone;
  }

  // Whether a traversal can reach the node twice.
  [[nodiscard]] bool MayRecur(Header header) const { return header.shared() || any_may_recur_; }

  // Whether it can reach the node's parts twice, though they are not shared. A digest takes a
  // module's members one by one, past their map, which something else may hold too.
  [[nodiscard]] bool PartsMayRecur(Header header) const {
    return header.tag() == Tag::kObject ? graph_.types()[header.type()].module.has_value()
                                        : IsMapping(header.tag()) && MayRecur(header);
  }

  // Throws for a type that has no rules for comparison.
  [[gnu::always_inline]] std::span<const Child> Children(Value object, const Type& type) {
    if (type.is_plain_tree && !ignores_attrs_) return type.children;
    return ChildrenByRule(object, type);
  }

  // `value`, or what is left once the ignored annotations or widths around it are taken off.
  [[nodiscard]] Value Unwrapped(Value value) const {
    if (options_.ignore_int_width) value = WithoutWidth(value);
    if (!ignores_attrs_) return value;
    while (const auto body = IgnoredAnnotationBody(value)) value = graph_.FieldOf(value, *body);
    return value;
  }
  [[nodiscard]] std::optional<FieldIndex> IgnoredAnnotationBody(Value value) const;

  [[nodiscard]] bool IgnoresKey(Value key) const {
    return ignores_attrs_ && graph_.TagOf(key) == Tag::kString && IgnoresName(graph_.BytesOf(key));
  }
  [[nodiscard]] uint32_t KeptEntryCount(Value map) const;

  // When `child` is an integer type whose width is ignored: the packed data type that stands for
  // all its widths.
  [[nodiscard]] std::optional<uint32_t> WidenedType(const Type& owner, FieldIndex field,
                                                    Value child) const {
    if (!options_.ignore_int_width) return std::nullopt;
    if (!owner.value_type) return WidenName(owner, child);
    // A variable may repeat its type in an annotation.
    if (owner.value_type != field && owner.kind != NodeKind::kVar) return std::nullopt;
    return Widen(owner, child);
  }

  // The verdict on two fields of `owner` that are floats, unless their bits decide.
  [[nodiscard]] std::optional<bool> LooselyEqual(const Type& owner, Value lhs, Value rhs) const {
    return owner.loose_floats ? CompareFloats(*owner.loose_floats, lhs, rhs) : std::nullopt;
  }

  // What counts of a blob.
  [[nodiscard]] std::string_view Content(Value blob) const;

 private:
  [[noreturn]] static void RefuseType(const Type& type);
  [[nodiscard]] bool IgnoresName(std::string_view name) const;
  [[nodiscard]] Value WithoutWidth(Value value) const;
  [[nodiscard]] std::optional<uint32_t> WidenName(const Type& owner, Value child) const;
  [[nodiscard]] std::optional<uint32_t> Widen(const Type& owner, Value child) const;
  [[nodiscard]] std::optional<bool> CompareFloats(FloatRule rule, Value lhs, Value rhs) const;
  std::span<const Child> ChildrenByRule(Value object, const Type& type);
  std::span<const Child> KeptAttributes(const Type& type);

  const Graph& graph_;
  const CompareOptions& options_;
  bool ignores_attrs_;
  // Skipped annotations hide sharing, and so does a type that repeats a field, once it is met.
  bool any_may_recur_ = ignores_attrs_;
  std::map<TypeId, std::vector<Child>> kept_attributes_;
};

}  // namespace irlens
