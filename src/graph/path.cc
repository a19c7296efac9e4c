#include "graph/path.h"

#include "graph/node_table.h"

namespace irlens {

std::vector<Value> ValuesAlong(const Graph& graph, Value root, const Path& path) {
  std::vector<Value> values{root};
  for (const Step& step : path) {
    if (step.kind == StepKind::kMapItem) {
      values.push_back(graph.ValueAt(values.back(), step.position));
    } else if (step.kind == StepKind::kAttr || step.kind == StepKind::kArrayItem) {
      values.push_back(graph.SlotsOf(values.back())[step.position]);
    }
  }
  return values;
}

std::optional<std::vector<uint32_t>> FindRoute(const Graph& graph, Value root, Value target) {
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
    if (child == target) return route;
    if (child.is_node() && seen.Insert(child)) {
      open.push_back(child);
      route.push_back(0);
    } else {
      ++route.back();
    }
  }
  return std::nullopt;
}

}  // namespace irlens
