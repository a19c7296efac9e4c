#pragma once

#include "diff/change.h"
#include "family/outline.h"
#include "graph/graph.h"
#include "structural/options.h"

namespace irlens {

// Every difference between two values, one change an edit. docs/guides/diff.md gives the method.
DiffResult Diff(const Graph& graph, Value lhs, Value rhs, const CompareOptions& options,
                Outline& outline);

}  // namespace irlens
