#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include "families/tvm/concepts.h"
#include "graph/graph.h"

namespace irlens {

// Relax's tuples, as analysis/nested_tuples.h reads them.
class TupleReader {
 public:
  explicit TupleReader(const Graph& graph) : concepts_(graph) {}

  std::optional<size_t> Width(Value node) {
    const Concept meaning = concepts_.Of(node);
    if (meaning != Concept::kTuple && meaning != Concept::kTupleType) return std::nullopt;
    return concepts_.List(node, Part::kFields).size();
  }

  std::optional<size_t> TypedWidth(Value node) {
    const std::optional<size_t> width = Width(node);
    return width ? width : Width(TypeOf(node));
  }

  std::optional<std::pair<Value, size_t>> AsItem(Value node) {
    if (concepts_.Of(node) != Concept::kTupleGetItem) return std::nullopt;
    const Value index = concepts_.Get(node, Part::kIndex);
    if (!index.is_small_int()) return std::nullopt;
    return std::pair(concepts_.Get(node, Part::kTuple), static_cast<size_t>(index.small_int()));
  }

  Value TypeOf(Value node) { return concepts_.Get(node, Part::kTypeOf); }
  // Of a node that has a Width.
  Value FieldOf(Value node, size_t index) { return concepts_.List(node, Part::kFields)[index]; }

 private:
  Concepts concepts_;
};

}  // namespace irlens
