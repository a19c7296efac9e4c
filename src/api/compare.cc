#include "api/compare.h"

#include <utility>

#include "diff/diff.h"

namespace irlens {

LocatedDiff DiffValues(Workspace& workspace, Both<Value> roots, const CompareOptions& options,
                       Detail detail) {
  Graph& graph = workspace.graph;
  Outline outline(graph, workspace.families, roots);
  DiffResult result = Diff(graph, roots[0], roots[1], options, outline);
  if (detail == Detail::kSites && result.changes.empty()) PairEqualFunctions(graph, result);
  LocatedChanges located = LocateChanges(graph, workspace.families, result, detail);
  return {std::move(result), std::move(located)};
}

std::vector<bool> HiddenChanges(Workspace& workspace, const DiffResult& result) {
  const LocatedChanges located =
      LocateChanges(workspace.graph, workspace.families, result, Detail::kOnlyHidden);
  std::vector<bool> hidden;
  hidden.reserve(located.changes.size());
  for (const LocatedChange& change : located.changes) hidden.push_back(change.plain.hidden);
  return hidden;
}

std::optional<Excerpt> ExcerptOfMismatch(Workspace& workspace, Both<Value> roots,
                                         const CompareOptions& options) {
  const auto mismatch = FirstMismatch(workspace.graph, roots[0], roots[1], options);
  if (!mismatch) return std::nullopt;
  return ExcerptOf(workspace.graph, workspace.families, roots, *mismatch);
}

SideBySide ShowSideBySide(Workspace& workspace, Both<Value> roots,
                          Both<std::optional<uint32_t>> entries, bool is_explicit) {
  Graph& graph = workspace.graph;
  Both<std::optional<Subject>> subjects;
  if (!entries[0] && !entries[1]) subjects = OutsideFunctions(graph, roots);
  for (const int side : {0, 1}) {
    if (entries[side])
      subjects[side] = Subject{roots[side], SymbolAt(graph, roots[side], *entries[side])};
  }
  const PrintedPair pair(graph, workspace.families, subjects, is_explicit);
  return {pair.Text(), pair.Rows()};
}

uint64_t NativeHash(const Workspace& workspace, Value value, const HashOptions& options) {
  const Family& family =
      options.schema != nullptr ? workspace.FamilyOf(value) : workspace.families.host();
  return family.NativeHash(workspace.graph, value, options);
}

}  // namespace irlens
