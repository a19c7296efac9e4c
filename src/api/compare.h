#pragma once

#include <optional>
#include <vector>

#include "api/workspace.h"
#include "report/excerpt.h"
#include "report/explanation.h"
#include "report/report.h"

namespace irlens {

// Whatever prints here adds scratch nodes to the graph. The questions that report/report.h answers
// can be put to a result later, for as long as the graph holds its values.

struct Explanation {
  DiffResult result;
  Report report;
  std::vector<Rewrite> rewrites;
};

// The changes alone. Nothing is printed.
DiffResult DiffValues(const Workspace& workspace, Both<Value> roots, const CompareOptions& options,
                      bool lists_equal_functions = false);

// The changes, their text and their rewrites. The functions of two equal modules are listed too.
Explanation ExplainValues(Workspace& workspace, Both<Value> roots, const CompareOptions& options);

// The text around the first mismatch. Nothing for equal values.
std::optional<Excerpt> ExcerptOfMismatch(Workspace& workspace, Both<Value> roots,
                                         const CompareOptions& options);

// The hash that the value's compiler would give. With no schema it is that of the newest TVM, which
// a value of any family has.
uint64_t NativeHash(const Workspace& workspace, Value value, const HashOptions& options);

}  // namespace irlens
