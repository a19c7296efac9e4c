#include "families/tvm/script/print/sharing.h"

#include <algorithm>
#include <vector>

#include "families/tvm/concepts.h"

namespace irlens {
namespace {

constexpr uint64_t kAlwaysAffordable = 20000;
constexpr uint64_t kAffordableGrowth = 200;
constexpr uint32_t kLargestRepeated = 24;
constexpr size_t kBytesPerNode = 16;

}  // namespace

Sharing::Sharing(const Graph& graph, Value root) {
  struct Visit {
    Value node;
    uint32_t next = 0;
    uint64_t size = 1;
  };
  if (!HasChildren(graph.TagOf(root))) return;
  uint64_t stored = 0;
  uint64_t expanded = 0;
  std::vector<Visit> stack{{root}};
  while (!stack.empty()) {
    Visit& visit = stack.back();
    const std::span<const Value> slots = graph.SlotsOf(visit.node);
    if (visit.next < slots.size()) {
      const Value child = slots[visit.next++];
      ++stored;
      if (!child.is_node()) {
        ++visit.size;
      } else if (const uint32_t size = sizes_.Get(child); size != 0) {
        shared_.Insert(child);
        visit.size += size;
      } else {
        stack.push_back({child});
      }
      continue;
    }
    uint64_t size = visit.size;
    if (graph.TagOf(visit.node) == Tag::kString || graph.TagOf(visit.node) == Tag::kBytes) {
      size += graph.BytesOf(visit.node).size() / kBytesPerNode;
      stored += size;
    }
    // A variable or a Relay operation is written out once, and is then only a name.
    const Type* type = graph.FindType(visit.node);
    if (stack.size() == 1 ||
        (type != nullptr && (type->kind == NodeKind::kVar || IsRelayOperation(*type)))) {
      expanded += size;
      size = 1;
    }
    size = std::min<uint64_t>(size, UINT32_MAX);
    sizes_[visit.node] = static_cast<uint32_t>(size);
    stack.pop_back();
    if (!stack.empty()) stack.back().size += size;
  }
  explodes_ =
      expanded > std::min<uint64_t>(kAlwaysAffordable + (kAffordableGrowth * stored), INT32_MAX);
}

bool Sharing::IsHeavy(Value value) const {
  return explodes_ && value.is_node() && sizes_.Get(value) > kLargestRepeated;
}

}  // namespace irlens
