#pragma once

#include "diff/match/draft.h"

namespace irlens {

// Pairs loops, conditions and the like by the paired leaves that they hold. The pairs of containers
// that the draft has so far count only as evidence of position. Linear in the statements.
void PairContainers(Draft& draft);

}  // namespace irlens
