#include <emscripten/bind.h>

#include "analysis/call_graph.h"
#include "analysis/components.h"
#include "analysis/shortest_cycle.h"
#include "api/modules.h"
#include "session.h"

// npm/ops/recursion/core.ts describes the arguments and the report.

namespace irlens::bindings {
namespace {

enum class Question : uint8_t { kGroups, kCycles, kEdges };

void EmitLinks(Emitter& out, std::span<const CallGraph::Link> links) {
  out.Open('[');
  for (const CallGraph::Link& link : links) {
    out.Int(link.from).Int(link.to).Int(static_cast<int>(link.kind));
    out.Int(static_cast<uint32_t>(link.route));
  }
  out.Close(']');
}

void EmitAnswer(Emitter& out, CallGraph& calls, Question question) {
  if (question == Question::kEdges) {
    EmitLinks(out.Key("edges"), DirectLinks(calls));
    return;
  }
  const Digraph graph = calls.ToDigraph();
  const std::vector<Component> components = CyclicComponents(graph);
  out.Key("groups").Open('[');
  for (const Component& component : components) {
    out.Open('[');
    for (const Vertex vertex : component) {
      if (graph.IsMember(vertex)) out.Int(vertex);
    }
    out.Close(']');
  }
  out.Close(']');
  if (question == Question::kGroups) return;
  out.Key("cycles").Open('[');
  for (const Cycle& cycle : ShortestCycles(graph, components)) {
    EmitLinks(out.Open('{').Key("edges"), DirectLinksAlong(calls, cycle.arcs));
    out.Key("shortest").Bool(cycle.is_shortest).Close('}');
  }
  out.Close(']');
}

std::string AnalyzeModule(uint32_t module, int question, bool kernels, bool local_functions) {
  CallGraph calls = CallGraphOf(TheSession(), Value::FromBits(module), {kernels, local_functions});
  Emitter out;
  EmitAnswer(out.Open('{'), calls, static_cast<Question>(question));
  out.Key("names").Open('[');
  for (const auto& function : calls.functions) out.String(function.name);
  out.Close(']').Key("kinds").Open('[');
  for (const auto& function : calls.functions) out.String(function.kind);
  out.Close(']').Key("routes").Open('[');
  if (static_cast<Question>(question) != Question::kGroups) {
    for (const auto& [before, slot, after] : calls.routes.entries()) {
      out.Int(static_cast<uint32_t>(before)).Int(static_cast<int32_t>(slot));
      out.Int(static_cast<uint32_t>(after));
    }
  }
  return out.Close(']').Close('}').Take();
}

// `ends` holds the caller and the callee of each edge. An edge's route is its position.
std::string AnalyzeAdjacency(uint32_t function_count, uint32_t ends, int question) {
  const auto items = TheSession().graph.ItemsOf(Value::FromBits(ends));
  CallGraph calls;
  calls.functions.resize(function_count);
  calls.links.reserve(items.size() / 2);
  for (size_t i = 0; i + 1 < items.size(); i += 2) {
    const uint32_t position = calls.site_count++;
    calls.links.push_back({static_cast<Vertex>(items[i].small_int()),
                           static_cast<Vertex>(items[i + 1].small_int()),
                           CallGraph::MentionKind::kCall, position, static_cast<Route>(position)});
  }
  Emitter out;
  EmitAnswer(out.Open('{'), calls, static_cast<Question>(question));
  return out.Close('}').Take();
}

}  // namespace

EMSCRIPTEN_BINDINGS(cycles) {
  emscripten::function("analyzeModuleCalls", kGuarded<AnalyzeModule>);
  emscripten::function("analyzeAdjacency", kGuarded<AnalyzeAdjacency>);
}

}  // namespace irlens::bindings
