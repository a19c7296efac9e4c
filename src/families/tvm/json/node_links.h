#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "graph/error.h"
#include "graph/type.h"
#include "graph/value.h"

namespace irlens {

// Resolves the indices by which the nodes of a file refer to each other, and knows which node is
// being decoded. A node whose children are not all there yet waits, and is decoded again later.
class NodeLinks {
 public:
  void Begin(uint32_t index) {
    index_ = index;
    Restart();
  }
  void Restart() {
    type_key_ = {};
    field_ = nullptr;
    wanted_.clear();
  }
  // Keeps `value` as the current node's, unless it is waiting.
  bool End(Value value) {
    if (is_waiting()) return false;
    if (index_ >= slots_.size()) Grow();
    slots_[index_] = value;
    return true;
  }

  // For messages. The key must outlast the node.
  void set_type_key(std::string_view key) { type_key_ = key; }
  void set_field(const Field* field) { field_ = field; }

  // None, and the current node waits, if that node has not been decoded.
  [[gnu::always_inline]] Value Follow(int64_t index) {
    if (const std::optional<Value> value = Decoded(index)) {
      referenced_[static_cast<size_t>(index)] = 1;
      return *value;
    }
    return WaitFor(index);
  }
  [[nodiscard]] bool is_waiting() const { return !wanted_.empty(); }

  [[nodiscard]] std::optional<Value> Decoded(int64_t index) const {
    if (static_cast<uint64_t>(index) >= slots_.size()) return std::nullopt;
    const Value value = slots_[static_cast<size_t>(index)];
    return value == kUndecoded ? std::nullopt : std::optional(value);
  }
  // How many nodes some decoded node refers to.
  [[nodiscard]] size_t ReferencedCount() const;

  // Decodes what `root` reaches among `count` nodes, each at most twice. `decode` goes from Begin
  // to End. Errors gain the node's place; `root_member` is what the file calls its root.
  Value DecodeFrom(std::string_view root_member, int64_t root, size_t count,
                   const std::function<bool(uint32_t)>& decode);

 private:
  static constexpr Value kUndecoded = Value::FromBits(3);

  struct Wanted {
    int64_t index;
    const Field* field;
  };

  void Grow();
  Value WaitFor(int64_t index);
  void CheckWanted(const std::vector<bool>& waiting) const;
  [[nodiscard]] Error AtCurrentNode(const Error& cause) const;

  // By node index.
  std::vector<Value> slots_;
  std::vector<uint8_t> referenced_;

  uint32_t index_ = 0;
  std::string_view type_key_;
  const Field* field_ = nullptr;
  std::vector<Wanted> wanted_;
};

}  // namespace irlens
