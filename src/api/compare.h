#pragma once

#include <optional>
#include <vector>

#include "api/workspace.h"
#include "diff/change.h"
#include "report/excerpt.h"
#include "report/locate_changes.h"
#include "report/printed_pair.h"

namespace irlens {

// Whatever prints here adds scratch nodes to the graph.

struct LocatedDiff {
  DiffResult result;
  LocatedChanges located;
};

// With Detail::kSites, the functions of two equal modules are listed too.
LocatedDiff DiffValues(Workspace& workspace, Both<Value> roots, const CompareOptions& options,
                       Detail detail);

// For each change of an earlier diff, whether the usual text fails to show it.
std::vector<bool> HiddenChanges(Workspace& workspace, const DiffResult& result);

// The text around the first mismatch. Nothing for equal values.
std::optional<Excerpt> ExcerptOfMismatch(Workspace& workspace, Both<Value> roots,
                                         const CompareOptions& options);

struct SideBySide {
  PairText text;
  std::vector<PrintedPair::Row> rows;
};

// One function of each module, by its entry in the map of members. With neither entry, all that
// lies outside functions.
SideBySide ShowSideBySide(Workspace& workspace, Both<Value> roots,
                          Both<std::optional<uint32_t>> entries, bool is_explicit);

// The hash that the value's compiler would give. With no schema it is that of the newest TVM, which
// a value of any family has.
uint64_t NativeHash(const Workspace& workspace, Value value, const HashOptions& options);

}  // namespace irlens
