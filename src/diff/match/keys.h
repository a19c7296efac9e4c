#pragma once

#include "diff/match/draft.h"

namespace irlens {

// A key for each statement, on which the two sides are aligned. It is as telling as it can be
// while the other side still has it. Each variable's label must be that of its partner, or 0.
Both<PerStatement<uint64_t>> ChooseKeys(Draft& draft);

}  // namespace irlens
