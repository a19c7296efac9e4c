#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "graph/value.h"

namespace irlens {

// A number for each node, zero at first. Access is O(1), and pages are made on first write, so a
// small job on a large graph stays small.
class NodeTable {
 public:
  [[nodiscard]] uint32_t Get(Value node) const {
    const size_t page = Slot(node) / kPageSize;
    if (page >= pages_.size() || !pages_[page]) return 0;
    return (*pages_[page])[Slot(node) % kPageSize];
  }

  uint32_t& operator[](Value node) {
    const size_t page = Slot(node) / kPageSize;
    if (page >= pages_.size()) pages_.resize(page + 1);
    if (!pages_[page]) pages_[page] = std::make_unique<Page>();
    return (*pages_[page])[Slot(node) % kPageSize];
  }

 private:
  static constexpr size_t kPageSize = 1024;
  using Page = std::array<uint32_t, kPageSize>;

  // No two nodes start in adjacent words.
  static size_t Slot(Value node) { return node.word() / 2; }

  std::vector<std::unique_ptr<Page>> pages_;
};

class NodeSet {
 public:
  [[nodiscard]] bool Contains(Value node) const { return table_.Get(node) != 0; }

  // False if it was there already.
  bool Insert(Value node) {
    uint32_t& mark = table_[node];
    const bool is_new = mark == 0;
    mark = 1;
    return is_new;
  }

 private:
  NodeTable table_;
};

// Pointers into it last until the next Set.
template <typename T>
class NodeMap {
 public:
  [[nodiscard]] const T* Find(Value node) const {
    const uint32_t slot = slots_.Get(node);
    return slot == 0 ? nullptr : &items_[slot - 1];
  }

  void Set(Value node, T item) {
    uint32_t& slot = slots_[node];
    if (slot != 0) {
      items_[slot - 1] = std::move(item);
      return;
    }
    items_.push_back(std::move(item));
    slot = static_cast<uint32_t>(items_.size());
  }

 private:
  NodeTable slots_;
  std::vector<T> items_;
};

}  // namespace irlens
