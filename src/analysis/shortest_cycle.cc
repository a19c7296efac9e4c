#include "analysis/shortest_cycle.h"

#include <algorithm>
#include <limits>
#include <optional>

namespace irlens {
namespace {

constexpr uint32_t kNone = std::numeric_limits<uint32_t>::max();
constexpr uint64_t kStepsPerArc = 8;

// Searches breadth first from each member in turn, and then removes it, along with whatever only
// it led to. So a ring takes one search.
class CycleFinder {
 public:
  CycleFinder(const Digraph& graph, uint64_t spare_steps)
      : graph_(graph), states_(graph.size()), allowed_steps_(spare_steps) {}

  Cycle Find(const Component& component) {
    Admit(component);
    Cycle best;
    uint32_t best_length = kNone;
    for (const Vertex start : component) {
      if (!graph_.IsMember(start) || best_length == 1) break;
      if (!states_[start].present) continue;
      if (best_length != kNone && steps_ > allowed_steps_) {
        best.is_shortest = false;
        break;
      }
      if (const auto closing = Search(start, best_length)) {
        best.arcs = TraceBack(start, closing->arc);
        best_length = closing->length;
      }
      Remove(start);
    }
    for (const Vertex vertex : component) states_[vertex].present = false;
    return best;
  }

 private:
  struct State {
    bool present = false;
    uint32_t arcs_in = 0;
    Vertex reached_from_start = kNone;
    ArcIndex reached_by = kNone;
  };
  struct Closing {
    ArcIndex arc;
    uint32_t length;
  };

  void Admit(const Component& component) {
    for (const Vertex vertex : component) states_[vertex].present = true;
    for (const Vertex vertex : component) {
      for (const ArcIndex arc : graph_.ArcsFrom(vertex)) {
        allowed_steps_ += kStepsPerArc;
        State& target = states_[graph_.arc(arc).to];
        if (target.present) ++target.arcs_in;
      }
    }
  }

  // The last arc of the shortest cycle through `start`, if that is shorter than `limit`.
  std::optional<Closing> Search(Vertex start, uint32_t limit) {
    std::vector<Vertex> level{start};
    std::vector<Vertex> next_level;
    for (uint32_t length = 1; length < limit && !level.empty(); ++length) {
      for (size_t i = 0; i < level.size(); ++i) {
        for (const ArcIndex arc : graph_.ArcsFrom(level[i])) {
          ++steps_;
          const Vertex target = graph_.arc(arc).to;
          if (target == start) return Closing{arc, length};
          State& state = states_[target];
          if (!state.present || state.reached_from_start == start) continue;
          state.reached_from_start = start;
          state.reached_by = arc;
          (graph_.IsMember(target) ? next_level : level).push_back(target);
        }
      }
      level.swap(next_level);
      next_level.clear();
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<ArcIndex> TraceBack(Vertex start, ArcIndex last) const {
    std::vector<ArcIndex> arcs{last};
    while (graph_.arc(arcs.back()).from != start) {
      arcs.push_back(states_[graph_.arc(arcs.back()).from].reached_by);
    }
    std::ranges::reverse(arcs);
    return arcs;
  }

  void Remove(Vertex first) {
    states_[first].present = false;
    std::vector<Vertex> removed{first};
    while (!removed.empty()) {
      const Vertex vertex = removed.back();
      removed.pop_back();
      for (const ArcIndex arc : graph_.ArcsFrom(vertex)) {
        const Vertex target = graph_.arc(arc).to;
        State& state = states_[target];
        if (!state.present || --state.arcs_in > 0) continue;
        state.present = false;
        removed.push_back(target);
      }
    }
  }

  const Digraph& graph_;
  std::vector<State> states_;
  uint64_t steps_ = 0;
  uint64_t allowed_steps_;
};

}  // namespace

std::vector<Cycle> ShortestCycles(const Digraph& graph, std::span<const Component> components,
                                  uint64_t spare_steps) {
  CycleFinder finder(graph, spare_steps);
  std::vector<Cycle> cycles;
  cycles.reserve(components.size());
  for (const Component& component : components) cycles.push_back(finder.Find(component));
  return cycles;
}

}  // namespace irlens
