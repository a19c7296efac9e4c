#pragma once

#include "diff/match/draft.h"

namespace irlens {

// Two keys for each statement, on which the sides are aligned. One that can have only one partner
// has the same key in both.
struct StatementKeys {
  // Its shape and the variables that it uses, if the other side has the like.
  Both<PerStatement<uint64_t>> sharp;
  // Its shape alone, which survives a rewiring.
  Both<PerStatement<uint64_t>> blunt;
};

// Each variable's label must be that of its partner, or 0.
StatementKeys ChooseKeys(Draft& draft);

}  // namespace irlens
