#include "graph/path.h"

#include "graph/node_table.h"

namespace irlens {

std::optional<Value> ValueAfter(const Graph& graph, Value parent, const Step& step) {
  if (step.kind == StepKind::kMapItem) return graph.ValueAt(parent, step.position);
  if (step.kind != StepKind::kAttr && step.kind != StepKind::kArrayItem) return std::nullopt;
  return graph.SlotsOf(parent)[step.position];
}

std::vector<Value> ValuesAlong(const Graph& graph, Value root, const Path& path) {
  std::vector<Value> values{root};
  for (const Step& step : path) {
    if (const auto next = ValueAfter(graph, values.back(), step)) values.push_back(*next);
  }
  return values;
}

Step StepToSlot(const Graph& graph, Value parent, uint32_t slot) {
  const Tag tag = graph.TagOf(parent);
  if (IsMapping(tag)) return {StepKind::kMapItem, slot / 2, {}};
  return {tag == Tag::kObject ? StepKind::kAttr : StepKind::kArrayItem, slot, {}};
}

std::optional<std::vector<uint32_t>> FindRoute(const Graph& graph, Value root, Value target,
                                               bool enters_keys) {
  if (root == target) return std::vector<uint32_t>();
  std::vector<Value> open{root};
  std::vector<uint32_t> route{0};
  NodeSet seen;
  while (!open.empty()) {
    const std::span<const Value> slots = graph.SlotsOf(open.back());
    if (route.back() == slots.size()) {
      open.pop_back();
      route.pop_back();
      continue;
    }
    const Value child = slots[route.back()];
    const bool is_allowed =
        enters_keys || route.back() % 2 == 1 || !IsMapping(graph.TagOf(open.back()));
    if (is_allowed && child == target) return route;
    if (is_allowed && child.is_node() && seen.Insert(child)) {
      open.push_back(child);
      route.push_back(0);
    } else {
      ++route.back();
    }
  }
  return std::nullopt;
}

}  // namespace irlens
