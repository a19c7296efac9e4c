#pragma once

#include "diff/match/pairing.h"
#include "diff/match/statement_reader.h"

namespace irlens {

// Pairs the statements of two ranges that the readers have just listed, and adds the variables that
// those define to `pairing`. Swapping the sides swaps the result. False if some statements were too
// many to try each against each. docs/internals/diff.md gives the method.
bool MatchBlocks(Shapes& shapes, Both<StatementReader>& readers, Both<StatementRange> ranges,
                 Pairing& pairing);

}  // namespace irlens
