#include "diff/match/sketch.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace irlens {
namespace {

// Features collide as the bits fill up. This undoes that, on average (linear counting).
float FeaturesBehind(uint32_t bits_set) {
  static const auto kTable = [] {
    std::array<float, Sketch::kBits + 1> table{};
    for (size_t i = 0; i < table.size(); ++i)
      table[i] = -std::log(1 - (static_cast<float>(i) / table.size()));
    return table;
  }();
  return kTable[bits_set];
}

}  // namespace

float Sketch::Likeness(const Sketch& other) const {
  uint32_t in_either = 0;
  for (size_t i = 0; i < words_.size(); ++i)
    in_either += std::popcount(words_[i] | other.words_[i]);
  if (in_either == 0) return 1;
  const float all = FeaturesBehind(in_either);
  return std::max(0.0F, (FeaturesBehind(count_) + FeaturesBehind(other.count_) - all) / all);
}

}  // namespace irlens
