#include "families/tvm/script/read/int_width.h"

#include <array>

#include "families/tvm/script/read/script_nodes.h"
#include "graph/text_predicates.h"

namespace irlens {
namespace {

constexpr auto kSigned =
    std::to_array<std::string_view>({"T.int8", "T.int16", "T.int32", "T.int64"});

Value BareInteger(const Graph& graph, Value node) {
  Value literal = node;
  if (IsOneOf(kSigned, CalledSymbol(graph, node))) {
    const std::span<const Value> arguments = graph.SlotsOf(ScriptField(graph, node, "args"));
    if (arguments.size() != 1 || !graph.SlotsOf(ScriptField(graph, node, "keywords")).empty())
      return node;
    literal = arguments[0];
  }
  const Value number =
      ScriptKind(graph, literal) == "Constant" ? ScriptField(graph, literal, "value") : Value();
  return graph.TagOf(number) == Tag::kInt ? number : node;
}

// The name of a symbol, or the type of a symbolic variable.
std::string_view IntegerType(const Graph& graph, const Type& owner, Value child) {
  const std::string_view name = StringIn(graph, child);
  if (owner.kind == NodeKind::kVar) return owner.key == "script.Var" ? name : "";
  return owner.key == "script.Symbol" && name.starts_with("T.") ? name.substr(2) : "";
}

}  // namespace

const WidthRules& ScriptWidthRules() {
  static constexpr WidthRules kRules{BareInteger, IntegerType};
  return kRules;
}

}  // namespace irlens
