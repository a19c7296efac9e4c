#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/graph.h"
#include "graph/node_table.h"
#include "graph/text_range.h"

namespace irlens::mlir {

// A token or a term, and where it was. Until names are resolved, each is a string with its sigil.
struct Item {
  Value value;
  TextRange range;
  char kind = 0;
};

// Makes types and attributes. A term's form follows from its tokens alone: never from spaces, or
// from which parts were aliases. Equal strings share a node. Other terms are shared only through an
// alias, so a diff can tell one edit of an alias from many edits that look alike.
class Terms {
 public:
  explicit Terms(Graph& graph) : graph_(graph), slots_(kFirstCapacity) {}

  // No argument may point into the graph.
  Value Blob(Tag tag, std::string_view bytes);
  Value String(std::string_view text) { return Blob(Tag::kString, text); }
  Value Container(Tag tag, std::span<const Value> items);
  Value Entry(std::string_view key, Value value);

  // `head`, such as "tensor<", then `items` and `tail`: one string if it is short and plain, or
  // else an array.
  Value Join(std::string_view head, std::span<const Item> items, std::string_view tail);
  // What stood between braces, as a Map. Nothing if it is not a dictionary, and its order counts.
  std::optional<Value> Dictionary(std::span<const Item> items);
  // `#a.layout<...>` as `<...>`, where MLIR may print either: alone in `keyword(...)`.
  Value WithoutPrefix(std::string_view keyword, Value attribute);

  // Whether an `@name` that is yet to be resolved is, or lies anywhere in, a term.
  [[nodiscard]] bool HoldsSymbol(Value term) const {
    const Tag tag = graph_.TagOf(term);
    return tag == Tag::kString ? graph_.BytesOf(term).starts_with('@')
                               : HasChildren(tag) && holders_.Contains(term);
  }

 private:
  static constexpr size_t kFirstCapacity = 256;

  struct Slot {
    uint32_t hash = 0;
    Value value;
  };

  void Grow();

  Graph& graph_;
  std::vector<Slot> slots_;
  size_t count_ = 0;
  NodeSet holders_;
  // Scratch space, kept to spare allocations.
  std::string text_;
  std::vector<Value> parts_;
};

// Whether a space goes between two tokens, or terms, that are written in a row.
bool NeedsSpace(std::string_view before, std::string_view after);

}  // namespace irlens::mlir
