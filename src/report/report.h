#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "diff/changes/change.h"
#include "report/hunks.h"

// All of these print the functions that they need, a pair at a time, and add scratch nodes to
// `graph`. They may fill in matchings of `result`.

namespace irlens {

struct LocatedChange {
  Location plain;
  // For a hidden change that the explicit text shows.
  std::optional<Location> in_explicit_text;
};

// A diff, found in the text of the functions that changed.
struct Report {
  // One for each change.
  std::vector<LocatedChange> changes;
  // In reading order.
  std::vector<Hunk> hunks;
  // By function, and whether it is the explicit text.
  std::map<std::pair<uint32_t, bool>, PairText> texts;

  [[nodiscard]] std::string_view TextOf(const Hunk& hunk, Side side, TextRange range) const {
    const std::string_view text = *texts.at({hunk.function, hunk.is_explicit}).texts[side];
    return text.substr(range.begin, range.end - range.begin);
  }
};

Report ReportOf(Graph& graph, const Families& families, DiffResult& result);

// For each change, whether the usual text fails to show it.
std::vector<bool> HiddenChanges(Graph& graph, const Families& families, DiffResult& result);

// A name in the text. Those of one variable, and of its partner, have the same number.
struct VariableMark {
  Mark mark;
  uint32_t number;
};

struct SideBySide {
  PairText text;
  Both<std::vector<VariableMark>> variables;
};

SideBySide SideBySideOf(Graph& graph, const Families& families, DiffResult& result,
                        uint32_t function, bool is_explicit);

}  // namespace irlens
