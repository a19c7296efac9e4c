#pragma once

#include "diff/match/draft.h"

// What follows, from the top down, once containers are paired. A container without a partner is
// looked through, so that wrapping a statement does not move it.

namespace irlens {

// Sets the placement of every pair, moving as few as it can.
void DecidePlacements(Draft& draft);

// Parts the pairs that are out of place and have little else to speak for them. Such a pair is more
// likely two statements that happen to be alike. The placements must be decided again afterwards.
void PartDoubtfulMoves(Draft& draft);

// Pairs the lone statements that stand between the same neighbours in the same block, so that a
// replacement is one change, and then does the same inside them.
void PairReplacements(Draft& draft);

}  // namespace irlens
