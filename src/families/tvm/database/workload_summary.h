#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"

namespace irlens {

// What tells workloads apart at a glance, since their functions are all called main.
struct WorkloadSummary {
  struct Buffer {
    std::string dtype;
    // Numbers, the names of variables, or "?".
    std::vector<std::string> shape;
  };

  // Such as `matmul, relu: float32 [4,8] [8,n] [4,n]`. Long lists are cut.
  [[nodiscard]] std::string Text() const;

  std::vector<std::string> functions;
  // In program order, without the root.
  std::vector<std::string> blocks;
  // The parameters of the functions.
  std::vector<Buffer> buffers;
};

// Linear in the size of the module.
WorkloadSummary SummarizeWorkload(const Graph& graph, Value module);

}  // namespace irlens
