#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <string_view>

namespace irlens {

// Text followed by zeros, so that a scanner can read ahead without checking for the end.
class PaddedText {
 public:
  static constexpr size_t kPadding = 64;

  // The text is left for the caller to fill through data().
  explicit PaddedText(size_t size)
      : bytes_(std::make_unique_for_overwrite<char[]>(size + kPadding)), size_(size) {
    std::memset(data() + size, 0, kPadding);
  }
  explicit PaddedText(std::string_view text) : PaddedText(text.size()) {
    text.copy(data(), text.size());
  }

  char* data() { return bytes_.get(); }
  [[nodiscard]] std::string_view view() const { return {bytes_.get(), size_}; }

 private:
  std::unique_ptr<char[]> bytes_;
  size_t size_;
};

}  // namespace irlens
