#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace irlens {

using Vertex = uint32_t;
// A position in the list that a Digraph was made from.
using ArcIndex = uint32_t;

struct Arc {
  Vertex from;
  Vertex to;
};

// A directed graph whose vertices are members, then junctions. A junction stands for arcs that
// several members have in common: it is in no group, and adds nothing to the length of a cycle.
// Junctions alone must form no cycle.
class Digraph {
 public:
  Digraph(uint32_t member_count, uint32_t junction_count, std::vector<Arc> arcs)
      : member_count_(member_count),
        arcs_(std::move(arcs)),
        starts_(size_t{member_count} + junction_count + 1),
        by_source_(arcs_.size()) {
    for (const Arc& arc : arcs_) ++starts_[arc.from];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto index = static_cast<ArcIndex>(arcs_.size()); index-- > 0;) {
      by_source_[--starts_[arcs_[index].from]] = index;
    }
  }

  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(starts_.size() - 1); }
  [[nodiscard]] bool IsMember(Vertex vertex) const { return vertex < member_count_; }
  [[nodiscard]] const Arc& arc(ArcIndex index) const { return arcs_[index]; }
  // In the order they were given.
  [[nodiscard]] std::span<const ArcIndex> ArcsFrom(Vertex vertex) const {
    return std::span(by_source_).subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
  }

 private:
  uint32_t member_count_;
  std::vector<Arc> arcs_;
  std::vector<uint32_t> starts_;
  std::vector<ArcIndex> by_source_;
};

}  // namespace irlens
