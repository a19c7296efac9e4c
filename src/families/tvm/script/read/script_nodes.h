#pragma once

#include <string_view>
#include <vector>

#include "families/tvm/script/read/node_maker.h"
#include "graph/node_table.h"

// Reading a script graph. Each of these takes any value, as a saved graph may hold anything.

namespace irlens {

// Empty unless it is a node of the script schema: "Call" for script.Call.
inline std::string_view ScriptKind(const Graph& graph, Value value) {
  const Type* type = graph.FindType(value);
  if (type == nullptr || !IsScriptType(*type)) return {};
  return std::string_view(type->key).substr(type->key.find('.') + 1);
}

inline Value ScriptField(const Graph& graph, Value node, std::string_view name) {
  const Type* type = graph.FindType(node);
  const auto field = type != nullptr ? type->FindField(name) : std::nullopt;
  return field ? graph.FieldOf(node, *field) : Value::None();
}

inline std::string_view StringIn(const Graph& graph, Value value) {
  return graph.TagOf(value) == Tag::kString ? graph.BytesOf(value) : std::string_view();
}

// "T.exp" for a call of it. Empty for anything else.
inline std::string_view CalledSymbol(const Graph& graph, Value call) {
  const Value callee = ScriptKind(graph, call) == "Call" ? ScriptField(graph, call, "op") : Value();
  return ScriptKind(graph, callee) == "Symbol" ? StringIn(graph, ScriptField(graph, callee, "name"))
                                               : "";
}

// Visits each node under `root` once, after those that it points at. `visit` may add nodes.
template <typename Visit>
void VisitChildrenFirst(const Graph& graph, Value root, Visit visit) {
  NodeSet seen;
  std::vector<std::pair<Value, bool>> pending{{root, false}};
  while (!pending.empty()) {
    const auto [value, is_ready] = pending.back();
    pending.pop_back();
    if (is_ready) {
      visit(value);
    } else if (value.is_node() && seen.Insert(value)) {
      pending.emplace_back(value, true);
      for (const Value child : graph.SlotsOf(value)) {
        if (child.is_node()) pending.emplace_back(child, false);
      }
    }
  }
}

}  // namespace irlens
