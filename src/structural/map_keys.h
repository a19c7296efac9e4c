#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "graph/graph.h"

namespace irlens {

class Constants;
class Outlines;

// Scalars, strings and a few types are one key when their content agrees. Any other node, even an
// array, is a key only to itself.
bool IsIdentityKey(const Graph& graph, Value key);

// What a key that is found by content stands for. A structural key cannot be compared itself,
// and stands for the value it wraps.
Value KeyContent(const Graph& graph, Value key);

// A quick test that may say no to two keys that KeyIndex would match.
inline bool PlainlySameKey(const Graph& graph, Value lhs, Value rhs) {
  if (lhs == rhs) return true;
  // An integer that is too large to be held in place has bytes, as a string does.
  const Tag tag = graph.TagOf(lhs);
  return (tag == Tag::kString || tag == Tag::kInt) && tag == graph.TagOf(rhs) && lhs.is_node() &&
         rhs.is_node() && graph.BytesOf(lhs) == graph.BytesOf(rhs);
}

// Finds entries by key. It sorts rather than hashes, so that no choice of names can slow it.
// It lasts until the graph next grows.
class KeyIndex {
 public:
  // `items` alternates keys and values.
  KeyIndex(const Graph& graph, std::span<const Value> items);

  // The first entry with this key.
  [[nodiscard]] std::optional<uint32_t> Find(Value key) const;

 private:
  enum class Rank : uint8_t { kInPlace, kBlob, kName, kContent, kIdentity };
  struct SortKey {
    Rank rank;
    uint64_t number;
    std::string_view bytes;

    auto operator<=>(const SortKey&) const = default;
  };
  struct Entry {
    SortKey order;
    Value key;
    uint32_t position;
    // Orders a crowd of keys that have one outline.
    uint64_t detail = 0;
  };

  [[nodiscard]] SortKey SortKeyOf(Value key) const;
  [[nodiscard]] uint64_t DetailOf(Value key) const;

  const Graph* graph_;
  // Both are made for the first key that is found by content.
  mutable std::shared_ptr<Outlines> outlines_;
  mutable std::shared_ptr<Constants> constants_;
  std::vector<Entry> entries_;
};

// `items` alternates keys and values. These are the slots that remain, in order, when a repeated
// key keeps its first place and its last value.
std::vector<uint32_t> SlotsOfDistinctEntries(const Graph& graph, std::span<const Value> items);

// Keeps just those slots.
void CollapseRepeatedKeys(const Graph& graph, std::vector<Value>& items);

}  // namespace irlens
