#pragma once

#include "diff/changes/change.h"
#include "family/family.h"

namespace irlens {

// Every difference between two values, one change an edit. docs/internals/diff.md gives the method.
// `lists_equal_functions` asks for the functions of two modules even if those are equal.
DiffResult Diff(const Graph& graph, const Families& families, Both<Value> roots,
                const CompareOptions& options, bool lists_equal_functions = false);

// Fills in the matching of two functions that Diff passed over as equal.
void MatchEqualFunctions(const Graph& graph, const Families& families, DiffResult& result,
                         uint32_t function);

}  // namespace irlens
