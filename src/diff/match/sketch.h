#pragma once

#include <array>
#include <cstdint>

namespace irlens {

constexpr uint64_t Blend(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15;
  return ((hash ^ (hash >> 29)) * 0xBF58476D1CE4E5B9) + 1;
}

// A set of features, one bit each. It tells sets of up to a few thousand features apart.
class Sketch {
 public:
  static constexpr uint32_t kBits = 1024;

  void Add(uint64_t feature) {
    const uint64_t bit = (Blend(feature, kBits) >> 32) % kBits;
    uint64_t& word = words_[bit / 64];
    count_ += static_cast<uint32_t>(~word >> (bit % 64) & 1);
    word |= uint64_t{1} << (bit % 64);
  }
  [[nodiscard]] bool empty() const { return count_ == 0; }
  // The share of all the two sets' features that both have, from 0 to 1.
  [[nodiscard]] float Likeness(const Sketch& other) const;

 private:
  std::array<uint64_t, kBits / 64> words_{};
  uint32_t count_ = 0;
};

}  // namespace irlens
