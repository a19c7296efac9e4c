#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "graph/graph.h"
#include "graph/path.h"
#include "structural/options.h"

namespace irlens {

struct Mismatch {
  enum class Cause : uint8_t {
    kValues,         // Other types, or other contents.
    kLength,         // One sequence is a prefix of the other.
    kMissingKey,     // One map lacks a key.
    kKeys,           // Two keys that were to pair differ.
    kAlreadyPaired,  // One of two vars or dags has another partner.
    kFreeVars,       // Two variables, one of which at least nothing defines.
    kInstances,      // Two singletons.
  };

  Cause cause;
  Path lhs_path;
  Path rhs_path;
  // The two values that differ: the containers for kLength and kMissingKey, the keys for kKeys.
  Value lhs;
  Value rhs;
  // For kAlreadyPaired.
  std::optional<Value> partner_of_lhs;
  std::optional<Value> partner_of_rhs;
};

class Constants;

using PairTest = std::function<bool(Value lhs, Value rhs)>;

// Equality up to the renaming of defined variables. Linear in the number of distinct pairs met.
bool StructuralEqual(const Graph& graph, Value lhs, Value rhs, const CompareOptions& options,
                     Constants* constants = nullptr);

// The var and dag nodes that pair, in the order in which they do. Nothing for unequal values.
// Two nodes with children that `may_skip` accepts count as equal, unseen. That rules out
// `constants`.
std::optional<std::vector<std::pair<Value, Value>>> PairsIfEqual(const Graph& graph, Value lhs,
                                                                 Value rhs,
                                                                 const CompareOptions& options,
                                                                 const PairTest& may_skip = {},
                                                                 Constants* constants = nullptr);

std::optional<Mismatch> FirstMismatch(const Graph& graph, Value lhs, Value rhs,
                                      const CompareOptions& options);

}  // namespace irlens
