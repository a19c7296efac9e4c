#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "diff/match/sketch.h"
#include "diff/sides.h"

namespace irlens {

// How often each key occurs on each side.
class KeyTally {
 public:
  // `most_keys` bounds the distinct keys that will be added.
  explicit KeyTally(size_t most_keys) : entries_(std::bit_ceil((most_keys * 3 / 2) + 1)) {}

  void Add(Side side, uint64_t key) {
    Entry& entry = entries_[PlaceOf(key)];
    entry.key = key;
    ++entry.count[side];
  }

  [[nodiscard]] Both<uint32_t> CountOf(uint64_t key) const { return entries_[PlaceOf(key)].count; }

  // A number below capacity() that no other added key has.
  [[nodiscard]] size_t PlaceOf(uint64_t key) const {
    const size_t mask = entries_.size() - 1;
    size_t at = static_cast<size_t>(Blend(key, 0) >> 32) & mask;
    while (entries_[at].key != key && !entries_[at].is_free()) at = (at + 1) & mask;
    return at;
  }
  [[nodiscard]] size_t capacity() const { return entries_.size(); }

 private:
  struct Entry {
    uint64_t key = 0;
    Both<uint32_t> count{0, 0};

    [[nodiscard]] bool is_free() const { return count[kLeft] == 0 && count[kRight] == 0; }
  };

  std::vector<Entry> entries_;
};

}  // namespace irlens
