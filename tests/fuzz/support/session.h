#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/workspace.h"
#include "graph/graph.h"

namespace irlens::fuzz {

struct Sample {
  Value root;
  // The one that it is saved with.
  const Schema* schema;
};

// Each node that `root` reaches, once, children first.
std::vector<Value> NodesOf(const Graph& graph, Value root);

struct Session : Workspace {
  // One with an empty graph. It keeps its schemas, which take longer to read than an input does.
  static Session& Reused();

  // Nothing if it is refused.
  std::optional<Sample> TryLoad(std::string_view text, const Schema* schema = nullptr);
  std::string Save(const Sample& sample);
  void ExpectSoundGraph() const;
};

}  // namespace irlens::fuzz
