#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "diff/rewrites/restructuring.h"
#include "diff/rewrites/tabulate.h"
#include "report/report.h"

namespace irlens {

// One occurrence of a hole.
struct HoleMark {
  Mark mark;
  uint32_t hole;
};

// One hunk that is shown, and those that are only listed under it. See Form.
struct ShownForm {
  // An index into Report::hunks, as the places of the folds are.
  uint32_t hunk;
  bool is_exception = false;
  // Its hunks show only consequences. Such forms come after the others.
  bool is_result = false;
  // In the hunk's right lines, in order.
  std::vector<HoleMark> holes = {};
  // For a substitution: what was replaced, and by what.
  std::vector<Both<std::string>> replacements = {};
  std::vector<Fold> folds = {};
};

// A difference that no line shows, and the hunks that have it.
struct Note {
  std::string text;
  std::vector<uint32_t> hunks;
};

// One thing that a pass did, in any number of places.
struct Rewrite {
  RewriteKind kind;
  std::string summary;
  // Indices into DiffResult::changes: all that it owns, and the first of each place.
  std::vector<uint32_t> changes;
  std::vector<uint32_t> places;
  // Between them they have every hunk of its changes and of their consequences.
  std::vector<ShownForm> forms;
  std::vector<Note> notes;
};

// Each change belongs to exactly one. Those with the most changes come first.
std::vector<Rewrite> Explain(const Graph& graph, const Families& families, const DiffResult& result,
                             const Report& report);

}  // namespace irlens
