#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/digraph.h"
#include "analysis/routes.h"

namespace irlens {

// Who mentions whom, whatever the program was read from. A piece of code with several mentions
// may be a junction (see Digraph), so code that functions share is stored once.
struct CallGraph {
  enum class MentionKind : uint8_t { kCall, kReference };

  struct Function {
    std::string name;
    // As its family calls it, or "local".
    std::string_view kind;
  };
  struct Link {
    Vertex from;
    Vertex to;
    // Means nothing in a link to a junction.
    MentionKind kind;
    // The same for links that lead to the same mention or junction. Counts from 0 without gaps.
    uint32_t site;
    // From the root if `from` is a function, otherwise from the junction.
    Route route;
  };

  [[nodiscard]] Digraph ToDigraph() const;

  std::vector<Function> functions;
  uint32_t junction_count = 0;
  uint32_t site_count = 0;
  std::vector<Link> links;
  Routes routes;
};

// A link between two functions for each mention in each function. Adds the routes that it needs.
std::vector<CallGraph::Link> DirectLinks(CallGraph& calls);

// The same for the links of one walk from function to function.
std::vector<CallGraph::Link> DirectLinksAlong(CallGraph& calls, std::span<const ArcIndex> walk);

}  // namespace irlens
