#include "structural/recursive_equal.h"

#include <utility>
#include <vector>

#include "graph/node_table.h"
#include "structural/entry_matcher.h"

namespace irlens {
namespace {

// Hopcroft and Karp's method: a pair is assumed equal while its parts are checked, and merging the
// two into one class bounds the work by the number of nodes.
class Bisimulation {
 public:
  explicit Bisimulation(const Graph& graph) : graph_(graph), view_(graph, options_) {
    options_.map_key_vars = true;
  }

  bool Run(Value lhs, Value rhs) {
    pending_.emplace_back(lhs, rhs);
    while (!pending_.empty()) {
      const auto [left, right] = pending_.back();
      pending_.pop_back();
      if (left != right && !Check(left, right)) return false;
    }
    return true;
  }

 private:
  bool Check(Value lhs, Value rhs) {
    const Tag tag = graph_.TagOf(lhs);
    if (!lhs.is_node() || !rhs.is_node() || tag != graph_.TagOf(rhs)) return false;
    const Value left_class = ClassOf(lhs);
    const Value right_class = ClassOf(rhs);
    if (left_class == right_class) return true;
    merged_into_.Set(left_class, right_class);

    if (!HasChildren(tag)) return graph_.BytesOf(lhs) == graph_.BytesOf(rhs);
    if (tag == Tag::kObject && graph_.TypeOf(lhs).layout != graph_.TypeOf(rhs).layout) return false;
    const std::span<const Value> left = graph_.SlotsOf(lhs);
    const std::span<const Value> right = graph_.SlotsOf(rhs);
    if (left.size() != right.size()) return false;
    if (IsMapping(tag)) return PairEntries(lhs, rhs);
    for (size_t i = 0; i < left.size(); ++i) pending_.emplace_back(left[i], right[i]);
    return true;
  }

  bool PairEntries(Value lhs, Value rhs) {
    EntryMatcher matcher(view_, no_bindings_, lhs, rhs);
    for (uint32_t i = 0; i < graph_.EntryCount(lhs); ++i) {
      const auto match = matcher.Find(i);
      if (!match) return false;
      if (match->by_order) {
        pending_.emplace_back(graph_.KeyAt(lhs, i), graph_.KeyAt(rhs, match->position));
      }
      pending_.emplace_back(graph_.ValueAt(lhs, i), graph_.ValueAt(rhs, match->position));
    }
    return true;
  }

  Value ClassOf(Value node) {
    Value root = node;
    while (const Value* next = merged_into_.Find(root)) root = *next;
    while (node != root) {
      const Value next = *merged_into_.Find(node);
      merged_into_.Set(node, root);
      node = next;
    }
    return root;
  }

  const Graph& graph_;
  CompareOptions options_;
  ComparedView view_;
  Bindings no_bindings_;
  NodeMap<Value> merged_into_;
  std::vector<std::pair<Value, Value>> pending_;
};

}  // namespace

bool RecursiveEqual(const Graph& graph, Value lhs, Value rhs) {
  return Bisimulation(graph).Run(lhs, rhs);
}

}  // namespace irlens
