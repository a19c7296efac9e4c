#include "families/tvm/database/load_workloads.h"

#include <utility>

#include "families/tvm/database/workload_file.h"
#include "graph/describe.h"
#include "graph/error.h"
#include "graph/text.h"

namespace irlens {

std::vector<Workload> LoadWorkloads(Graph& graph, Catalog& catalog, const PaddedText& text,
                                    const Schema* schema) {
  std::vector<Workload> workloads;
  WorkloadFileReader reader(text);
  while (const std::optional<WorkloadLine> row = reader.Next()) {
    try {
      const uint32_t begin = graph.size();
      Loaded module = LoadGraph(graph, catalog, row->graph, schema);
      if (const Type* type = graph.FindType(module.root); type == nullptr || !type->module) {
        throw Error(errc::kBadGraph, Concat("a workload is an IRModule, but this is ",
                                            Describe(graph, module.root)));
      }
      workloads.push_back({row->line, row->hash, std::move(module), begin, graph.size()});
    } catch (const Error& error) {
      throw OnLine(row->line, error);
    }
  }
  return workloads;
}

}  // namespace irlens
