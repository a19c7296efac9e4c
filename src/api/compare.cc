#include "api/compare.h"

#include <utility>

#include "diff/diff.h"

namespace irlens {

DiffResult DiffValues(const Workspace& workspace, Both<Value> roots, const CompareOptions& options,
                      bool lists_equal_functions) {
  return Diff(workspace.graph, workspace.families, roots, options, lists_equal_functions);
}

Explanation ExplainValues(Workspace& workspace, Both<Value> roots, const CompareOptions& options) {
  DiffResult result = DiffValues(workspace, roots, options, true);
  Report report = ReportOf(workspace.graph, workspace.families, result);
  std::vector<Rewrite> rewrites = Explain(workspace.graph, workspace.families, result, report);
  return {std::move(result), std::move(report), std::move(rewrites)};
}

std::optional<Excerpt> ExcerptOfMismatch(Workspace& workspace, Both<Value> roots,
                                         const CompareOptions& options) {
  const auto mismatch = FirstMismatch(workspace.graph, roots[0], roots[1], options);
  if (!mismatch) return std::nullopt;
  return ExcerptOf(workspace.graph, workspace.families, roots, *mismatch);
}

uint64_t NativeHash(const Workspace& workspace, Value value, const HashOptions& options) {
  const Family& family =
      options.schema != nullptr ? workspace.FamilyOf(value) : workspace.families.host();
  return family.NativeHash(workspace.graph, value, options);
}

}  // namespace irlens
