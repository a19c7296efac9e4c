#pragma once

#include <array>
#include <vector>

#include "diff/statements.h"

namespace irlens {

// Finds the loops, conditions and the like that one side has put around statements of the other.
// Each is marked as a wrapper and followed in its list by what it holds, so that this can pair.
void OpenWrappers(Shapes& shapes, std::array<StatementReader, 2>& readers,
                  std::array<std::vector<Statement>, 2>& lists);

}  // namespace irlens
