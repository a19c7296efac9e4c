#pragma once

#include "graph/graph.h"
#include "structural/digest.h"
#include "structural/options.h"

namespace irlens {

// A digest on which values equal under `options` agree, however their trees are shared and their
// maps ordered. People store these, so its bits must never change: docs/comparing.md.
Digest Fingerprint(const Graph& graph, Value value, const CompareOptions& options);

// A coarser digest, in which all variables of one type look alike.
Digest OutlineDigest(const Graph& graph, Value value);

}  // namespace irlens
