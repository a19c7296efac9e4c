#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "graph/text_range.h"

// Terms are shared, so they cannot know their places. A statement keeps the place of each of its
// results, its name and each item of its header as two varints: the gap since the last, and the
// length. Most statements are laid out like some other, and share those bytes too.

namespace irlens::mlir {

class LayoutWriter {
 public:
  void Start(uint32_t begin) {
    bytes_.clear();
    at_ = begin;
  }
  // An item that starts before the last has ended, as all but the first of an alias do, is empty.
  void Add(TextRange range) {
    if (range.begin < at_) range = {at_, at_};
    Put(range.begin - at_);
    Put(range.end - range.begin);
    at_ = range.end;
  }
  [[nodiscard]] std::string_view bytes() const { return {bytes_.data(), bytes_.size()}; }

 private:
  void Put(uint32_t number) {
    for (; number >= 0x80; number >>= 7) bytes_.push_back(static_cast<char>(number | 0x80));
    bytes_.push_back(static_cast<char>(number));
  }

  // Unlike a string's, its push_back is inlined.
  std::vector<char> bytes_;
  uint32_t at_ = 0;
};

class LayoutReader {
 public:
  LayoutReader(std::string_view bytes, uint32_t begin) : bytes_(bytes), at_(begin) {}

  // Empty once the bytes have run out.
  TextRange Next() {
    const uint32_t begin = at_ + Take();
    at_ = begin + Take();
    return {begin, at_};
  }

 private:
  uint32_t Take() {
    uint32_t number = 0;
    for (int shift = 0; shift < 32 && !bytes_.empty(); shift += 7) {
      const auto byte = static_cast<uint8_t>(bytes_[0]);
      bytes_.remove_prefix(1);
      number |= (byte & 0x7FU) << shift;
      if (byte < 0x80) break;
    }
    return number;
  }

  std::string_view bytes_;
  uint32_t at_;
};

}  // namespace irlens::mlir
