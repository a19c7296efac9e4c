#pragma once

#include <cstdint>
#include <vector>

namespace irlens {

// A list that grows without moving its items. Doubling a vector of millions copies them all, and
// briefly needs three times their room.
template <typename T>
class PagedVector {
 public:
  // It starts with one default item.
  PagedVector() { Append({}); }

  const T& operator[](uint32_t index) const { return pages_[index / kPageSize][index % kPageSize]; }
  T& operator[](uint32_t index) { return pages_[index / kPageSize][index % kPageSize]; }
  [[nodiscard]] uint32_t size() const { return size_; }

  // Returns the item's index.
  uint32_t Append(const T& item) {
    if (size_ % kPageSize == 0) pages_.emplace_back().reserve(kPageSize);
    pages_.back().push_back(item);
    return size_++;
  }

 private:
  static constexpr uint32_t kPageSize = 4096;

  std::vector<std::vector<T>> pages_;
  uint32_t size_ = 0;
};

}  // namespace irlens
