#pragma once

#include <cstddef>
#include <vector>

namespace irlens {

// A stack whose frames are written and read in place. With a vector's push_back and pop_back,
// copying frames takes much of a traversal's time.
template <typename Frame>
class FrameStack {
 public:
  // The new frame holds rubbish. References to older ones are invalidated.
  Frame& Push() {
    if (top_ == limit_) Grow();
    return *top_++;
  }
  // The result lasts until the next Push.
  const Frame& Pop() { return *--top_; }

  Frame& back() { return top_[-1]; }
  [[nodiscard]] bool empty() const { return top_ == frames_.data(); }
  [[nodiscard]] const Frame* begin() const { return frames_.data(); }
  [[nodiscard]] const Frame* end() const { return top_; }

 private:
  [[gnu::noinline]] void Grow() {
    const size_t size = frames_.size();
    frames_.resize(size == 0 ? 32 : 2 * size);
    top_ = frames_.data() + size;
    limit_ = frames_.data() + frames_.size();
  }

  std::vector<Frame> frames_;
  Frame* top_ = nullptr;
  Frame* limit_ = nullptr;
};

}  // namespace irlens
