#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "graph/error.h"

// The traversal under the operations on nested messages.

namespace irlens {

// A message that is not shaped like the tuple, or the other message, that it goes with.
class ShapeError : public Error {
 public:
  ShapeError(size_t which, const std::string& message)
      : Error(errc::kShapeMismatch, message), message_index(which) {}

  size_t message_index;  // Among the operation's messages.
  std::vector<size_t> path;
};

// Callbacks run at every occurrence, so a few shared arrays can ask for more work than ever ends.
class VisitBudget {
 public:
  void Spend() {
    if (++spent_ <= kMaxVisits) return;
    throw Error(errc::kLimit, "the nesting has more than " + std::to_string(kMaxVisits) +
                                  " positions, counting a shared part each time it occurs");
  }

 private:
  static constexpr size_t kMaxVisits = size_t{1} << 24U;
  size_t spent_ = 0;
};

// Reduces a tree from left to right. `width(at)` is empty at a leaf, and a ShapeError that it
// throws is given the path. `join(at, results)` gets the results of the children.
template <typename Result, typename At, typename Width, typename Child, typename Leaf,
          typename Join>
Result FoldNested(At at, Width width, Child child, Leaf leaf, Join join) {
  struct Frame {
    At at;
    size_t width;
    std::vector<Result> results;
  };
  std::vector<Frame> open;
  for (VisitBudget budget;; budget.Spend()) {
    std::optional<size_t> count;
    try {
      count = width(at);
    } catch (ShapeError& error) {
      for (const Frame& frame : open) error.path.push_back(frame.results.size());
      throw;
    }
    if (count) {
      open.push_back({std::move(at), *count, {}});
    } else if (open.empty()) {
      return leaf(at);
    } else {
      open.back().results.push_back(leaf(at));
    }
    while (open.back().results.size() == open.back().width) {
      Result joined = join(open.back().at, std::move(open.back().results));
      open.pop_back();
      if (open.empty()) return joined;
      open.back().results.push_back(std::move(joined));
    }
    at = child(open.back().at, open.back().results.size());
  }
}

}  // namespace irlens
