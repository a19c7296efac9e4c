#include "families/mlir/parts.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <vector>

namespace irlens::mlir {
namespace {

std::string_view KindOf(const Graph& graph, Value op) {
  return Unquoted(graph.BytesOf(graph.FieldOf(op, kName)));
}

std::string_view SymbolOf(const Graph& graph, Value op) {
  return Has(graph, op, kIsAnonymous) ? "" : TextOf(graph, graph.FieldOf(op, kListedAs));
}

// Sorted hashes: of the symbols in a table, which outlast any lowering, or else of the operations.
std::vector<size_t> FeaturesOf(const Graph& graph, const NodeTypes& types, Value root) {
  const std::hash<std::string_view> hash;
  std::vector<size_t> features;
  for (std::vector<Value> pending = {root}; !pending.empty();) {
    const Value parent = pending.back();
    pending.pop_back();
    for (const std::span<const Value> children :
         {types.BodyOf(graph, parent), types.ClausesOf(graph, parent)}) {
      for (const Value child : children) {
        if (!types.IsStatement(graph, child)) continue;
        if (Has(graph, root, kIsTable)) {
          const std::string_view symbol = SymbolOf(graph, child);
          features.push_back(hash(symbol.empty() ? KindOf(graph, child) : symbol));
          continue;
        }
        size_t feature = hash(KindOf(graph, child));
        for (const Value item : graph.ItemsOf(graph.FieldOf(child, kHeader))) {
          const Value text =
              graph.FindType(item) == types.symbol ? graph.FieldOf(item, kSpelling) : item;
          feature = (feature * 31) + hash(TextOf(graph, text));
        }
        features.push_back(feature);
        pending.push_back(child);
      }
    }
  }
  std::ranges::sort(features);
  return features;
}

double Likeness(const std::vector<size_t>& lhs, const std::vector<size_t>& rhs) {
  std::vector<size_t> common;
  std::ranges::set_intersection(lhs, rhs, std::back_inserter(common));
  const size_t total = lhs.size() + rhs.size();
  return total == 0 ? 1 : 2.0 * static_cast<double>(common.size()) / static_cast<double>(total);
}

}  // namespace

std::optional<PartPlaces> FindPlaces(const Graph& graph, const NodeTypes& types, Value whole,
                                     Value dump) {
  if (!types.IsOp(graph, whole) || !types.IsOp(graph, dump)) return std::nullopt;
  PartPlaces places;
  Value part = dump;
  if (Has(graph, dump, kIsImplicit)) {
    const std::span<const Value> ops = types.BodyOf(graph, dump);
    if (ops.size() != 1 || !types.IsOp(graph, ops[0])) return std::nullopt;
    part = ops[0];
    places.in_dump = StepsToStatement({}, 0);
  }
  std::vector<std::pair<Value, Path>> candidates;
  std::vector<std::pair<Value, Path>> tables = {{whole, {}}};
  // A module is the whole, unless a nested one is more like it.
  if (part == dump) candidates = tables;
  for (size_t next = 0; next < tables.size(); ++next) {
    const auto [table, path] = tables[next];
    const std::span<const Value> ops = types.BodyOf(graph, table);
    for (uint32_t i = 0; i < ops.size(); ++i) {
      if (!types.IsOp(graph, ops[i])) continue;
      if (Has(graph, ops[i], kIsTable)) tables.emplace_back(ops[i], StepsToStatement(path, i));
      if (SymbolOf(graph, ops[i]) == SymbolOf(graph, part) &&
          KindOf(graph, ops[i]) == KindOf(graph, part)) {
        candidates.emplace_back(ops[i], StepsToStatement(path, i));
      }
    }
  }
  const bool is_plain = candidates.size() <= 1;
  const std::vector<size_t> features =
      is_plain ? std::vector<size_t>() : FeaturesOf(graph, types, part);
  double best = -1;
  for (auto& [op, path] : candidates) {
    double likeness = is_plain ? 1 : Likeness(features, FeaturesOf(graph, types, op));
    if (path.empty() && SymbolOf(graph, op) != SymbolOf(graph, part)) likeness = -1;
    if (likeness > best) places.in_whole.clear();
    if (likeness >= best) places.in_whole.push_back(std::move(path));
    best = std::max(best, likeness);
  }
  if (!places.in_whole.empty() && places.in_whole[0].empty()) return std::nullopt;
  places.end = StepsToStatement({}, static_cast<uint32_t>(types.BodyOf(graph, whole).size()));
  places.inherited = {kListedAs, kTraits};
  return places;
}

}  // namespace irlens::mlir
