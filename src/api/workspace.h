#pragma once

#include <memory>
#include <vector>

#include "families/own/own_types.h"
#include "families/tvm/schemas/catalog.h"
#include "family/family.h"
#include "graph/graph.h"

namespace irlens {

// All that the pipelines of this folder work on: the types, the graph, and the registry of
// families.
struct Workspace {
  Workspace();

  const Family& Register(std::unique_ptr<Family> family);

  [[nodiscard]] const Family& FamilyOf(Value value) const { return families.Of(graph, value); }

  TypeTable types;
  Graph graph{types};
  OwnTypes own_types{types, ReservedTypeKeys()};
  Catalog catalog{types, own_types};
  Families families;

 private:
  std::vector<std::unique_ptr<Family>> registered_;
};

}  // namespace irlens
