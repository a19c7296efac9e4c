#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "diff/changes/change.h"
#include "diff/match/shapes.h"

namespace irlens {

// npm/ops/diff/explain.ts mirrors it.
enum class RewriteKind : uint8_t {
  kEdit,
  kAdd,
  kRemove,
  kRename,
  kMove,
  kWrap,
  kUnwrap,
  kSplit,
  kFuse,
  kReorder,
  kUnroll,
  kExtract,
  kInline,
};

// What was done in one place. Places with the same kind and `general` are one rewrite.
struct Theme {
  RewriteKind kind = RewriteKind::kEdit;
  // "a loop split into 3"
  std::string general;
  // "loop i (1024) split into i_0 (16), i_1 (16), i_2 (4)"
  std::string particular;
};

// For a nest in which more was done than has a name.
inline constexpr std::string_view kLoopsRebuilt = "loops rebuilt";

// Several changes that are one step of a transformation. It only names and gathers them: each is
// still shown.
struct Restructuring {
  Theme theme;
  // Indices into DiffResult::changes. A change is in at most one restructuring.
  std::vector<uint32_t> changes;
};

// For each statement of a pair's matching, the change that it is, or that lies around it because
// only one side has that. kNoIndex for the rest.
Both<std::vector<uint32_t>> ChangesByStatement(const DiffResult& result, const FunctionPair& pair);

// Splits, fusions, reorderings and unrollings of loops, and moves that rebuild the loops around.
void FindLoopRestructurings(Shapes& shapes, const DiffResult& result, const FunctionPair& pair,
                            std::vector<Restructuring>& found);

// Statements that went into a new function, or came from one that is gone. It leaves alone the
// changes that are in `found` already.
void FindExtractions(Shapes& shapes, const DiffResult& result, std::vector<Restructuring>& found);

}  // namespace irlens
