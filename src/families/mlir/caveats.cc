#include "families/mlir/caveats.h"

#include <algorithm>
#include <map>

#include "graph/text.h"

namespace irlens::mlir {
namespace {

constexpr size_t kMostNamed = 3;

// How often each thing that the file leaves out occurs in a statement.
std::map<std::string_view, size_t> UnknownsIn(const Graph& graph, Value statement) {
  const std::span<const Value> all =
      graph.ItemsOf(graph.FieldOf(graph.FieldOf(statement, kSource), kUnknowns));
  std::map<std::string_view, size_t> counts;
  for (size_t i = 0; i + 1 < all.size(); i += 2) {
    const int32_t offset = all[i].small_int();
    if (offset >= graph.IntOf(graph.FieldOf(statement, kBegin)) &&
        offset < graph.IntOf(graph.FieldOf(statement, kEnd))) {
      ++counts[TextOf(graph, all[i + 1])];
    }
  }
  return counts;
}

bool IsGeneric(const Graph& graph, Value statement) {
  return graph.FieldOf(graph.FieldOf(statement, kSource), kIsGeneric).is_true();
}

}  // namespace

std::vector<std::string> Caveats(const Graph& graph, const NodeTypes& types, Value lhs, Value rhs) {
  if (!types.IsStatement(graph, lhs) || !types.IsStatement(graph, rhs)) return {};
  // What a program has changed has no file, but may have come from the other side's.
  if (graph.FieldOf(lhs, kSource).is_none()) lhs = rhs;
  if (graph.FieldOf(rhs, kSource).is_none()) rhs = lhs;
  if (graph.FieldOf(lhs, kSource).is_none()) return {};
  std::vector<std::string> phrases;
  if (IsGeneric(graph, lhs) != IsGeneric(graph, rhs)) {
    phrases.emplace_back(
        "the custom form with the generic one, which spell one program differently; print both "
        "with --mlir-print-op-generic");
  }
  std::map<std::string_view, size_t> unknowns = UnknownsIn(graph, lhs);
  for (const auto& [what, count] : UnknownsIn(graph, rhs)) {
    unknowns[what] = std::max(unknowns[what], count);
  }
  if (const auto elided = unknowns.extract(kElided)) {
    phrases.push_back(Concat("the contents of ", Count(elided.mapped(), "elided constant")));
  }
  size_t named = 0;
  for (const auto& [what, count] : unknowns) {
    if (++named <= kMostNamed) phrases.push_back(Printable(what));
  }
  if (named > kMostNamed) phrases.push_back(Concat(named - kMostNamed, " more like them"));
  return phrases;
}

}  // namespace irlens::mlir
