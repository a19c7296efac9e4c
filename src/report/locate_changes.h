#pragma once

#include <optional>
#include <vector>

#include "diff/change.h"
#include "family/family.h"
#include "report/site.h"

namespace irlens {

struct LocatedChange {
  Location plain;
  // For a hidden change that the explicit text shows.
  std::optional<Location> in_explicit_text;
};

// npm/ops/diff/core.ts mirrors it.
enum class Detail : uint8_t { kNone, kOnlyHidden, kSites };

// A text in which changes were located, so that nobody need print it again.
struct LocatedText {
  // As in Change.
  std::optional<uint32_t> function;
  bool is_explicit;
  PairText text;
};

struct LocatedChanges {
  // One for each change.
  std::vector<LocatedChange> changes;
  // Only for Detail::kSites.
  std::vector<LocatedText> texts;
};

// It prints only the functions that changed, one pair at a time, and adds scratch nodes to `graph`.
LocatedChanges LocateChanges(Graph& graph, const Families& families, const DiffResult& result,
                             Detail detail);

// Lists the functions of two equal modules, which a diff leaves out but a viewer shows.
void PairEqualFunctions(const Graph& graph, DiffResult& result);

}  // namespace irlens
