#pragma once

#include "diff/match/draft.h"

// Pairs the statements that hold no others, whatever they are nested in.

namespace irlens {

// Aligns all statements on their keys, in pre-order. Containers are paired too, but only so that
// their variables have labels until PairContainers decides.
void PairEqualKeys(Draft& draft);

// Pairs the leaves that are left: those that moved unchanged, then those that were edited where
// they stand, then those whose results have the same users.
void PairOtherLeaves(Draft& draft);

// Pairs lone leaves that are much alike, wherever they are.
void PairMovedAndEdited(Draft& draft);

}  // namespace irlens
