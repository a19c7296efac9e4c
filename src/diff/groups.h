#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace irlens {

// The numbers below some count, in groups that can be joined. A group is known by its least member.
class Groups {
 public:
  explicit Groups(size_t count) : links_(count) { std::iota(links_.begin(), links_.end(), 0); }

  uint32_t Of(uint32_t member) {
    while (links_[member] != member) member = links_[member] = links_[links_[member]];
    return member;
  }

  void Join(uint32_t a, uint32_t b) {
    a = Of(a);
    b = Of(b);
    links_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<uint32_t> links_;
};

}  // namespace irlens
