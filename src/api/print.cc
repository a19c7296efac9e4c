#include "api/print.h"

#include <algorithm>
#include <utility>

#include "graph/error.h"
#include "graph/text.h"

namespace irlens {
namespace {

Subject SubjectOf(const Workspace& workspace, Value root,
                  std::optional<std::string_view> function) {
  if (!function) return {root};
  for (Symbol& symbol : FunctionsOf(workspace.graph, workspace.FamilyOf(root), root)) {
    if (symbol.name == *function) return {root, std::move(symbol)};
  }
  throw Error(errc::kBadArgument, Concat("the module has no function ", Quote(*function)));
}

}  // namespace

Printout::Printout(const Workspace& workspace, Value root, std::optional<std::string_view> function,
                   const ShowOptions& options)
    : graph_(workspace.graph),
      subject_(SubjectOf(workspace, root, function)),
      document_(workspace.families.Show(
          graph_, subject_,
          {options.is_explicit, options.with_spans, /*with_surroundings=*/false})) {}

Path Printout::PathOf(SpanIndex span) const {
  if (span >= document_.spans().size())
    throw Error(errc::kBadArgument, Concat("there is no span ", span));
  Path path = document_.PathOf(span);
  if (const auto& symbol = subject_.symbol)
    path.insert(path.begin(), symbol->steps.begin(), symbol->steps.end());
  return path;
}

std::optional<Document::Occurrence> Printout::Follow(std::span<const uint32_t> positions) const {
  Path path;
  Value at = subject_.root;
  for (const uint32_t position : positions) {
    const uint32_t slot = IsMapping(graph_.TagOf(at)) ? (position * 2) + 1 : position;
    if (slot >= graph_.SlotsOf(at).size())
      throw Error(errc::kBadArgument, "the path leads nowhere");
    path.push_back(StepToSlot(graph_, at, slot));
    at = graph_.SlotsOf(at)[slot];
  }
  const Path prefix = subject_.symbol ? subject_.symbol->steps : Path();
  const auto [prefix_end, rest] = std::ranges::mismatch(prefix, path);
  if (prefix_end != prefix.end()) return std::nullopt;
  return document_.Find(Path(rest, path.end()));
}

}  // namespace irlens
