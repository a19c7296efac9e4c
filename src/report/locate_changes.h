#pragma once

#include <optional>
#include <vector>

#include "diff/change.h"
#include "report/site.h"

namespace irlens {

struct LocatedChange {
  Location plain;
  // For a hidden change that the explicit text shows.
  std::optional<Location> in_explicit_text;
};

// npm/diff/core.ts mirrors it.
enum class Detail : uint8_t { kNone, kOnlyHidden, kSites };

// One for each change. It prints only the functions that changed, one pair at a time, and adds
// scratch nodes to `graph`.
std::vector<LocatedChange> LocateChanges(Graph& graph, const DiffResult& result, Detail detail);

// Lists the functions of two equal modules, which a diff leaves out but a viewer shows.
void PairEqualFunctions(const Graph& graph, DiffResult& result);

}  // namespace irlens
