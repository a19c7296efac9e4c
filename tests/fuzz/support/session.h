#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "families/tvm/schemas/catalog.h"
#include "graph/graph.h"

namespace irlens::fuzz {

struct Document {
  Value root;
  // The one that it is saved with.
  const Schema* schema;
};

// Each node that `root` reaches, once, children first.
std::vector<Value> NodesOf(const Graph& graph, Value root);

struct Session {
  // One with an empty graph. It keeps its schemas, which take longer to read than an input does.
  static Session& Reused();

  // Nothing if it is refused.
  std::optional<Document> TryLoad(std::string_view text, const Schema* schema = nullptr);
  [[nodiscard]] std::string Save(const Document& document) const;

  TypeTable types;
  Graph graph{types};
  Catalog catalog{types};
};

}  // namespace irlens::fuzz
