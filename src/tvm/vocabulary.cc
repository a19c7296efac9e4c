#include "tvm/vocabulary.h"

#include <memory>
#include <span>

#include "graph/describe.h"
#include "graph/text.h"
#include "tvm/print/reader.h"
#include "tvm/print/tir_nodes.h"

namespace irlens {
namespace {

using tir::IsKind;

// By TVM's IterVarType.
constexpr auto kAxisKinds =
    std::to_array<std::string_view>({"spatial", "thread index", "reduce", "scan", "opaque",
                                     "unrolled", "vectorized", "parallelized", "tensorized"});

std::string QuotedName(const NodeReader& reader, Value value) {
  return Quote(NameOf(reader.graph(), value).value_or(""));
}

// `relax.nn.relu(...)`, or `relax.call_tir(matmul, ...)` when it passes a function of the module.
std::string BoundValue(NodeReader& reader, Value value) {
  const Graph& graph = reader.graph();
  const auto callee = NameOf(graph, reader.Get(value, Part::kCallee));
  if (!reader.Is(value, Concept::kCall) || !callee) return Describe(graph, value);
  const std::span<const Value> arguments = reader.ItemsOf(reader.Get(value, Part::kArguments));
  std::string first;
  if (!arguments.empty() && reader.Is(arguments[0], Concept::kGlobalVar)) {
    first = Printable(NameOf(graph, arguments[0]).value_or("")) + ", ";
  }
  return Concat(Printable(*callee), '(', first, arguments.empty() ? ")" : "...)");
}

std::optional<std::string> StatementPhrase(NodeReader& reader, Value statement) {
  const bool is_cast = reader.Is(statement, Concept::kMatchCast);
  if (is_cast || reader.Is(statement, Concept::kVarBinding) || IsKind(reader, statement, "Bind")) {
    const std::string value = BoundValue(reader, reader.Get(statement, "value"));
    return Concat("the binding ", QuotedName(reader, reader.Get(statement, "var")), " = ",
                  is_cast ? Concat("match_cast(", value, ", ...)") : value);
  }
  // In text, the same statements have a target.
  if (const Value target = reader.Get(statement, "target"); NameOf(reader.graph(), target)) {
    if (IsKind(reader, statement, "Assign")) return "the binding " + QuotedName(reader, target);
    if (IsKind(reader, statement, "For")) return "the loop over " + QuotedName(reader, target);
  }
  if (IsKind(reader, statement, "For")) {
    return Concat("the loop over ", QuotedName(reader, reader.Get(statement, "loop_var")));
  }
  if (IsKind(reader, statement, "BufferStore")) {
    return Concat("the store to ", QuotedName(reader, reader.Get(statement, "buffer")));
  }
  if (IsKind(reader, statement, "Evaluate")) {
    return Concat("the statement ", BoundValue(reader, reader.Get(statement, "value")));
  }
  if (IsKind(reader, statement, "SBlockRealize")) statement = reader.Get(statement, "block");
  if (IsKind(reader, statement, "SBlock"))
    return Concat("the block ", QuotedName(reader, statement));
  return std::nullopt;
}

std::optional<std::string_view> Enumerator(const NodeReader& reader, Value owner,
                                           FieldIndex field) {
  const std::string& name = reader.graph().TypeOf(owner).fields[field].name;
  std::span<const std::string_view> names;
  if (name == "kind" && IsKind(reader, owner, "For")) names = kLoopKinds;
  if (name == "iter_type" && IsKind(reader, owner, "IterVar")) names = kAxisKinds;
  const int64_t number = reader.IntOf(reader.graph().FieldOf(owner, field)).value_or(-1);
  if (number < 0 || number >= std::ssize(names)) return std::nullopt;
  return names[static_cast<size_t>(number)];
}

}  // namespace

Vocabulary TvmVocabulary(const Graph& graph) {
  const auto reader = std::make_shared<NodeReader>(graph);
  return {[reader](Value statement) { return StatementPhrase(*reader, statement); },
          [reader](Value owner, FieldIndex field) { return Enumerator(*reader, owner, field); }};
}

}  // namespace irlens
