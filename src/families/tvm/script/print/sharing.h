#pragma once

#include "graph/graph.h"
#include "graph/node_table.h"

namespace irlens {

// How much a value would grow if it were written out as a tree. Linear in its size.
class Sharing {
 public:
  Sharing(const Graph& graph, Value root);

  [[nodiscard]] bool IsShared(Value node) const { return shared_.Contains(node); }
  // A large value within a root that would grow far more than real programs do.
  [[nodiscard]] bool IsHeavy(Value value) const;

 private:
  NodeTable sizes_;
  NodeSet shared_;
  bool explodes_ = false;
};

}  // namespace irlens
