#pragma once

#include <dlpack/dlpack.h>

#include <cstdint>
#include <span>
#include <string_view>

#include "graph/type_table.h"
#include "graph/value.h"

namespace irlens {

// Immutable nodes in one array of words, children before parents, so there are no cycles.
// A node's identity is its address. Adding a node may move the array, which invalidates spans
// and views but not values. Every node takes at least two words.
class Graph {
 public:
  // Laid out for the JavaScript side, which appends nodes itself.
  struct Storage {
    Value* words = nullptr;
    uint32_t size = 0;
    uint32_t capacity = 0;
  };

  explicit Graph(const TypeTable& types) : types_(types) {}
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph();

  [[nodiscard]] const TypeTable& types() const { return types_; }

  // Reading. Each of these expects a value of the kind it names.

  [[nodiscard]] Header HeaderOf(Value node) const { return Header(WordsOf(node)->bits()); }
  [[nodiscard]] Tag TagOf(Value value) const {
    if (value.is_node()) return HeaderOf(value).tag();
    if (value.is_small_int()) return Tag::kInt;
    return value.is_none() ? Tag::kNone : Tag::kBool;
  }
  [[nodiscard]] const Type& TypeOf(Value object) const { return types_[HeaderOf(object).type()]; }
  // Null unless `value` is an object.
  [[nodiscard]] const Type* FindType(Value value) const {
    return TagOf(value) == Tag::kObject ? &TypeOf(value) : nullptr;
  }
  [[nodiscard]] std::span<const Value> FieldsOf(Value object) const {
    return {WordsOf(object) + 1, HeaderOf(object).field_count()};
  }
  [[nodiscard]] Value FieldOf(Value object, FieldIndex field) const {
    return WordsOf(object)[1 + field];
  }
  // For a map: key, value, key, value...
  [[nodiscard]] std::span<const Value> ItemsOf(Value container) const {
    return {WordsOf(container) + 2, WordsOf(container)[1].bits()};
  }
  // All that any value points at, ignored fields and map keys included.
  [[nodiscard]] std::span<const Value> SlotsOf(Value value) const {
    const Tag tag = TagOf(value);
    if (!HasChildren(tag)) return {};
    return tag == Tag::kObject ? FieldsOf(value) : ItemsOf(value);
  }
  [[nodiscard]] uint32_t EntryCount(Value map) const { return WordsOf(map)[1].bits() / 2; }
  [[nodiscard]] Value KeyAt(Value map, uint32_t entry) const {
    return ItemsOf(map)[size_t{entry} * 2];
  }
  [[nodiscard]] Value ValueAt(Value map, uint32_t entry) const {
    return ItemsOf(map)[(size_t{entry} * 2) + 1];
  }
  [[nodiscard]] std::string_view BytesOf(Value blob) const {
    return {reinterpret_cast<const char*>(WordsOf(blob) + 2), WordsOf(blob)[1].bits()};
  }
  // For two blobs. False for long ones, whatever they hold.
  [[nodiscard]] bool SameShortBlob(Value lhs, Value rhs) const {
    const Value* left = WordsOf(lhs) + 1;
    const Value* right = WordsOf(rhs) + 1;
    const uint32_t size = left->bits();
    if (size > 32 || *left != *right) return false;
    for (uint32_t done = 0; done < size; done += 4) {
      if (*++left != *++right) return false;
    }
    return true;
  }
  [[nodiscard]] int64_t IntOf(Value value) const {
    return value.is_small_int() ? value.small_int() : BlobAs<int64_t>(value);
  }
  [[nodiscard]] double FloatOf(Value value) const { return BlobAs<double>(value); }
  template <typename T>
  [[nodiscard]] T BlobAs(Value blob) const {
    return LoadUnaligned<T>(WordsOf(blob) + 2);
  }

  // Adding. Arguments must not point into the graph.

  Value AddObject(const Type& type, std::span<const Value> fields) {
    const Value node = Allocate(fields.empty() ? 2 : 1 + fields.size());
    Value* words = MutableWordsOf(node);
    words[0] = Value::FromBits(Header(type.id, static_cast<uint32_t>(fields.size())).bits());
    words[1] = Value::None();
    Link(fields, words + 1);
    return node;
  }
  // The keys of a map must be distinct.
  Value AddContainer(Tag tag, std::span<const Value> items) {
    const Value node = Allocate(2 + uint64_t{items.size()});
    Value* words = MutableWordsOf(node);
    words[0] = Value::FromBits(Header(tag).bits());
    words[1] = Value::FromBits(static_cast<uint32_t>(items.size()));
    Link(items, words + 2);
    return node;
  }
  Value AddBlob(Tag tag, std::string_view bytes);
  // A blob for the caller to fill through MutableBytesOf.
  Value AddZeroedBlob(Tag tag, uint64_t size);
  char* MutableBytesOf(Value blob) { return reinterpret_cast<char*>(MutableWordsOf(blob) + 2); }
  Value AddString(std::string_view text) { return AddBlob(Tag::kString, text); }
  Value AddInt(int64_t number) {
    return Value::FitsSmallInt(number) ? Value::SmallInt(number) : AddPod(Tag::kInt, number);
  }
  // All NaNs are stored alike, so that floats compare by their bytes.
  Value AddFloat(double number);
  Value AddDataType(DLDataType dtype) { return AddPod(Tag::kDataType, dtype); }
  template <typename T>
  Value AddPod(Tag tag, const T& pod) {
    return AddBlob(tag, {reinterpret_cast<const char*>(&pod), sizeof(T)});
  }

  // Storage, counted in words.

  [[nodiscard]] uint32_t size() const { return storage_.size; }
  Storage& storage() { return storage_; }
  void Reserve(uint64_t more_words) {
    if (more_words > storage_.capacity - storage_.size) Grow(more_words);
  }
  // Forgets every node added since size() was `size`.
  void Truncate(uint32_t size) { storage_.size = size; }
  // Mends the nodes from word `start` on, which were copied here from word `origin` and point
  // only at each other.
  void Relocate(uint32_t start, uint32_t origin);

 private:
  [[nodiscard]] const Value* WordsOf(Value node) const { return storage_.words + node.word(); }
  Value* MutableWordsOf(Value node) { return storage_.words + node.word(); }

  Value Allocate(uint64_t word_count) {
    Reserve(word_count);
    const Value node = Value::AtWord(storage_.size);
    storage_.size += static_cast<uint32_t>(word_count);
    return node;
  }
  void Link(std::span<const Value> children, Value* slots) {
    for (const Value child : children) {
      *slots++ = child;
      if (!child.is_node()) continue;
      *MutableWordsOf(child) = Value::FromBits(HeaderOf(child).WithOneMoreReference().bits());
    }
  }
  void Grow(uint64_t more_words);

  const TypeTable& types_;
  Storage storage_;
};

}  // namespace irlens
