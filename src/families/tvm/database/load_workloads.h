#pragma once

#include <cstdint>
#include <vector>

#include "families/tvm/json/load_graph.h"

namespace irlens {

struct Workload {
  // From 1.
  uint32_t line;
  // As stored.
  uint64_t hash;
  Loaded module;
  // Its nodes lie in these words of the graph, and point only at each other.
  uint32_t begin;
  uint32_t end;
};

// Reads a MetaSchedule workload file, each line as LoadGraph would read its graph. A workload's
// index is the number by which tuning records name it.
std::vector<Workload> LoadWorkloads(Graph& graph, Catalog& catalog, const PaddedText& text,
                                    const Schema* schema);

}  // namespace irlens
