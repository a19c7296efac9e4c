#include "analysis/components.h"

#include <algorithm>
#include <limits>

namespace irlens {
namespace {

constexpr uint32_t kNone = std::numeric_limits<uint32_t>::max();

// Tarjan's algorithm. Each vertex is labelled with one vertex of its component.
std::vector<Vertex> LabelComponents(const Digraph& graph) {
  struct Frame {
    Vertex vertex;
    uint32_t next_arc;
    uint32_t earliest_reached;
  };
  std::vector<Vertex> labels(graph.size(), kNone);
  std::vector<uint32_t> entered_at(graph.size(), kNone);
  std::vector<Vertex> unlabelled;
  std::vector<Frame> stack;
  uint32_t clock = 0;
  const auto enter = [&](Vertex vertex) {
    stack.push_back({vertex, 0, clock});
    entered_at[vertex] = clock++;
    unlabelled.push_back(vertex);
  };

  for (Vertex root = 0; root < graph.size(); ++root) {
    if (entered_at[root] == kNone) enter(root);
    while (!stack.empty()) {
      Frame& frame = stack.back();
      if (const auto arcs = graph.ArcsFrom(frame.vertex); frame.next_arc < arcs.size()) {
        const Vertex target = graph.arc(arcs[frame.next_arc++]).to;
        if (entered_at[target] == kNone) {
          enter(target);
        } else if (labels[target] == kNone) {
          frame.earliest_reached = std::min(frame.earliest_reached, entered_at[target]);
        }
        continue;
      }
      const Frame done = frame;
      stack.pop_back();
      if (done.earliest_reached < entered_at[done.vertex]) {
        uint32_t& earliest = stack.back().earliest_reached;
        earliest = std::min(earliest, done.earliest_reached);
        continue;
      }
      for (; labels[done.vertex] == kNone; unlabelled.pop_back()) {
        labels[unlabelled.back()] = done.vertex;
      }
    }
  }
  return labels;
}

}  // namespace

std::vector<Component> CyclicComponents(const Digraph& graph) {
  const std::vector<Vertex> labels = LabelComponents(graph);
  std::vector<Component> components;
  std::vector<uint32_t> position_of_label(graph.size(), kNone);
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    const auto stays_inside = [&](ArcIndex arc) {
      return labels[graph.arc(arc).to] == labels[vertex];
    };
    if (std::ranges::none_of(graph.ArcsFrom(vertex), stays_inside)) continue;
    uint32_t& position = position_of_label[labels[vertex]];
    if (position == kNone) {
      position = static_cast<uint32_t>(components.size());
      components.emplace_back();
    }
    components[position].push_back(vertex);
  }
  return components;
}

}  // namespace irlens
