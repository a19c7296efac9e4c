#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "families/tvm/concepts.h"
#include "graph/describe.h"
#include "graph/graph.h"

namespace irlens {

using MapEntries = std::vector<std::pair<Value, Value>>;

// Reads nodes whose shape is not known. Every call takes any value, and answers None, empty or
// false when it does not fit.
class NodeReader {
 public:
  // Spellings in different releases; the first that fits is used.
  using Spellings = std::initializer_list<std::string_view>;

  explicit NodeReader(const Graph& graph) : graph_(graph), concepts_(graph) {}

  [[nodiscard]] const Graph& graph() const { return graph_; }
  Concepts& concepts() { return concepts_; }

  Concept ConceptOf(Value value) { return concepts_.Of(value); }
  bool Is(Value value, Concept meaning) { return ConceptOf(value) == meaning; }
  // Its CurrentKey. Empty for anything but a node of a TVM type.
  [[nodiscard]] std::string_view KeyOf(Value value) const {
    const Type* type = graph_.FindType(value);
    return type != nullptr ? concepts_.KeyOf(*type) : std::string_view();
  }
  // Exactly that type, not a descendant.
  [[nodiscard]] bool Is(Value value, std::string_view key) const { return KeyOf(value) == key; }
  [[nodiscard]] bool IsAny(Value value, Spellings keys) const {
    const std::string_view own = KeyOf(value);
    for (const std::string_view key : keys) {
      if (key == own) return true;
    }
    return false;
  }

  [[nodiscard]] Value Get(Value node, Part part) const { return concepts_.Get(node, part); }
  [[nodiscard]] Value Get(Value node, std::string_view field) const {
    return GetAny(node, {field});
  }
  [[nodiscard]] Value GetAny(Value node, Spellings fields) const {
    const Type* type = graph_.FindType(node);
    if (type == nullptr) return Value::None();
    for (const std::string_view name : fields) {
      if (const auto field = type->FindField(name)) return graph_.FieldOf(node, *field);
    }
    return Value::None();
  }

  [[nodiscard]] std::span<const Value> ItemsOf(Value sequence) const {
    return IsSequence(graph_.TagOf(sequence)) ? graph_.ItemsOf(sequence) : std::span<const Value>();
  }
  // Key, value, key, value...
  [[nodiscard]] std::span<const Value> EntriesOf(Value map) const {
    return IsMapping(graph_.TagOf(map)) ? graph_.ItemsOf(map) : std::span<const Value>();
  }
  // In the order of their keys, which are strings or have names.
  [[nodiscard]] MapEntries SortedEntries(Value map) const {
    const std::span<const Value> slots = EntriesOf(map);
    MapEntries entries;
    entries.reserve(slots.size() / 2);
    for (size_t i = 0; i + 1 < slots.size(); i += 2) entries.emplace_back(slots[i], slots[i + 1]);
    std::ranges::stable_sort(entries, {}, [&](const auto& entry) {
      return NameOf(graph_, entry.first).value_or(StringOf(entry.first));
    });
    return entries;
  }
  [[nodiscard]] std::string_view StringOf(Value value) const {
    return graph_.TagOf(value) == Tag::kString ? graph_.BytesOf(value) : std::string_view();
  }
  // A plain int, not a node that holds one.
  [[nodiscard]] std::optional<int64_t> IntOf(Value value) const {
    return graph_.TagOf(value) == Tag::kInt ? std::optional(graph_.IntOf(value)) : std::nullopt;
  }

 private:
  const Graph& graph_;
  mutable Concepts concepts_;  // A cache.
};

}  // namespace irlens
