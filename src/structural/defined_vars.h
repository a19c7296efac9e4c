#pragma once

#include "graph/node_table.h"
#include "structural/compared_view.h"

namespace irlens {

// The variables that occur in a defining region anywhere under `root`: all that a comparison
// could rename, whichever order it meets map entries in. Linear in the size of `root`.
NodeSet DefinedVars(ComparedView& view, Value root);

}  // namespace irlens
