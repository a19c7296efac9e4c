#include "analysis/call_graph.h"

#include <limits>
#include <ranges>

namespace irlens {
namespace {

using Link = CallGraph::Link;

Link Joined(Routes& routes, const Link& first, Link second) {
  second.from = first.from;
  second.route = routes.Join(first.route, second.route);
  return second;
}

}  // namespace

Digraph CallGraph::ToDigraph() const {
  std::vector<Arc> arcs;
  arcs.reserve(links.size());
  for (const Link& link : links) arcs.push_back({link.from, link.to});
  return {static_cast<uint32_t>(functions.size()), junction_count, std::move(arcs)};
}

std::vector<Link> DirectLinks(CallGraph& calls) {
  const Digraph graph = calls.ToDigraph();
  std::vector<Link> direct;
  std::vector<Link> pending;
  std::vector<Vertex> last_seen_from(calls.site_count, std::numeric_limits<Vertex>::max());
  for (Vertex function = 0; function < calls.functions.size(); ++function) {
    for (const ArcIndex arc : std::views::reverse(graph.ArcsFrom(function))) {
      pending.push_back(calls.links[arc]);
    }
    while (!pending.empty()) {
      const Link link = pending.back();
      pending.pop_back();
      if (last_seen_from[link.site] == function) continue;
      last_seen_from[link.site] = function;
      if (graph.IsMember(link.to)) {
        direct.push_back(link);
        continue;
      }
      for (const ArcIndex arc : std::views::reverse(graph.ArcsFrom(link.to))) {
        pending.push_back(Joined(calls.routes, link, calls.links[arc]));
      }
    }
  }
  return direct;
}

std::vector<Link> DirectLinksAlong(CallGraph& calls, std::span<const ArcIndex> walk) {
  std::vector<Link> direct;
  for (const ArcIndex arc : walk) {
    const Link& link = calls.links[arc];
    if (link.from < calls.functions.size()) {
      direct.push_back(link);
    } else {
      direct.back() = Joined(calls.routes, direct.back(), link);
    }
  }
  return direct;
}

}  // namespace irlens
