#include "families/tvm/database/workload_summary.h"

#include <algorithm>
#include <ranges>
#include <span>

#include "families/tvm/script/print/reader.h"
#include "families/tvm/script/print/tir_nodes.h"
#include "graph/describe.h"
#include "graph/dtype.h"
#include "graph/module.h"
#include "graph/node_table.h"
#include "graph/text.h"

namespace irlens {
namespace {

constexpr size_t kMostNames = 4;
constexpr size_t kMostBuffers = 4;
constexpr size_t kMostDimensions = 8;

// A long list keeps its start and its last item, which is usually the result.
std::string Joined(std::span<const std::string> items, std::string_view separator, size_t most) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += separator;
    if (items.size() > most && i == most - 1) {
      text += Concat("…", separator);
      i = items.size() - 1;
    }
    text += items[i];
  }
  return text;
}

void AddBlocks(const NodeReader& reader, Value function, NodeSet& seen,
               std::vector<std::string>& blocks) {
  const Graph& graph = reader.graph();
  std::vector<Value> pending{function};
  while (!pending.empty()) {
    const Value value = pending.back();
    pending.pop_back();
    if (!HasChildren(graph.TagOf(value)) || !seen.Insert(value)) continue;
    if (tir::IsKind(reader, value, "SBlock") || tir::IsKind(reader, value, "Block")) {
      const std::string_view name = reader.StringOf(reader.Get(value, "name_hint"));
      if (!name.empty() && name != "root") blocks.emplace_back(name);
    }
    for (const Value slot : graph.SlotsOf(value) | std::views::reverse) pending.push_back(slot);
  }
}

std::string DimensionText(const NodeReader& reader, Value extent) {
  if (const auto number = reader.IntOf(reader.Get(extent, "value"))) return Concat(*number);
  return std::string(NameOf(reader.graph(), extent).value_or("?"));
}

// A parameter's buffer is in the function's buffer_map or, in later releases, is its type.
void AddBuffers(const NodeReader& reader, Value function,
                std::vector<WorkloadSummary::Buffer>& buffers) {
  NodeMap<Value> mapped;
  const std::span<const Value> entries = reader.EntriesOf(reader.Get(function, "buffer_map"));
  for (size_t i = 0; i < entries.size(); i += 2) {
    if (entries[i].is_node()) mapped.Set(entries[i], entries[i + 1]);
  }
  for (const Value param : tir::ListOf(reader, function, "params")) {
    const Value* found = param.is_node() ? mapped.Find(param) : nullptr;
    const Value buffer = found != nullptr ? *found : reader.Get(param, "ty");
    const Value shape = reader.Get(buffer, "shape");
    const auto dtype = tir::DataTypeOf(reader, reader.Get(buffer, "dtype"));
    if (!dtype || !IsSequence(reader.graph().TagOf(shape))) continue;
    WorkloadSummary::Buffer& added = buffers.emplace_back();
    added.dtype = DataTypeName(*dtype);
    for (const Value extent : reader.ItemsOf(shape)) {
      added.shape.push_back(DimensionText(reader, extent));
    }
  }
}

}  // namespace

std::string WorkloadSummary::Text() const {
  std::vector<std::string> shapes;
  for (size_t i = 0; i < buffers.size(); ++i) {
    const bool follows_gap = buffers.size() > kMostBuffers && i + 1 == buffers.size();
    const Buffer* before = i == 0 ? nullptr : &buffers[follows_gap ? kMostBuffers - 2 : i - 1];
    const bool repeats_type = before != nullptr && before->dtype == buffers[i].dtype;
    shapes.push_back(Concat(repeats_type ? "" : buffers[i].dtype + ' ', '[',
                            Joined(buffers[i].shape, ",", kMostDimensions), ']'));
  }
  const std::string names = Joined(blocks.empty() ? functions : blocks, ", ", kMostNames);
  if (shapes.empty()) return functions.empty() ? "no functions" : names;
  return Concat(names, ": ", Joined(shapes, " ", kMostBuffers));
}

WorkloadSummary SummarizeWorkload(const Graph& graph, Value module) {
  const NodeReader reader(graph);
  WorkloadSummary summary;
  NodeSet seen;
  for (const Member& member : MembersByName(graph, module)) {
    summary.functions.emplace_back(graph.BytesOf(member.name));
    AddBlocks(reader, member.function, seen, summary.blocks);
    AddBuffers(reader, member.function, summary.buffers);
  }
  return summary;
}

}  // namespace irlens
