#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "diff/match/shapes.h"
#include "diff/sides.h"
#include "family/family.h"

namespace irlens {

struct SymbolMatch {
  Both<std::optional<Symbol>> symbols;
  // Set if they have one name, and are equal where the functions that they call are paired by
  // name. It holds the pairs of their variables.
  std::optional<std::vector<std::pair<Value, Value>>> if_equal = {};
};

struct ScopeMatch {
  // By left name, and then the added ones by name.
  std::vector<SymbolMatch> matches;
  // Too many functions were left over to try each against each.
  bool is_coarse = false;
};

// Pairs the symbols of two scopes, each list sorted by name. Content counts for more than names,
// because a rebuild renumbers kernels and gives old names to new ones. Scopes pair only by name.
ScopeMatch MatchSymbols(Shapes& shapes, Both<std::vector<Symbol>> symbols);

}  // namespace irlens
