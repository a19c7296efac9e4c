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
  NodeTable() = default;
  NodeTable(NodeTable&& other) noexcept = default;
  NodeTable& operator=(NodeTable&& other) noexcept {
    directory_.swap(other.directory_);
    pages_.swap(other.pages_);
    return *this;
  }
  ~NodeTable() {
    if (!directory_.empty()) GiveUpDirectory();
  }

  [[nodiscard]] uint32_t Get(Value node) const {
    const size_t page = Slot(node) / kPageSize;
    if (page >= directory_.size() || directory_[page] == nullptr) return 0;
    return directory_[page][Slot(node) % kPageSize];
  }

  uint32_t& operator[](Value node) {
    const size_t page = Slot(node) / kPageSize;
    if (page >= directory_.size() || directory_[page] == nullptr) AddPage(page);
    return directory_[page][Slot(node) % kPageSize];
  }

 private:
  static constexpr size_t kPageSize = 1024;
  struct Page {
    size_t index = 0;
    std::array<uint32_t, kPageSize> numbers = {};
  };

  // No two nodes start in adjacent words.
  static size_t Slot(Value node) { return node.word() / 2; }

  void AddPage(size_t index);
  void GiveUpDirectory() noexcept;

  // As long as the graph, so one table leaves it to the next: a diff makes several per function.
  std::vector<uint32_t*> directory_;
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
