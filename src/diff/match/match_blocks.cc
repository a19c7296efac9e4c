#include "diff/match/match_blocks.h"

#include <algorithm>
#include <map>

#include "diff/match/containers.h"
#include "diff/match/draft.h"
#include "diff/match/leaves.h"
#include "diff/match/siblings.h"

namespace irlens {
namespace {

// Gives the mentioned variables the partners that they have from outside the ranges.
void ImportPartners(Both<StatementReader>& readers, Both<StatementRange> ranges,
                    const Pairing& pairing) {
  for (const Side side : kSides) {
    StatementTree& tree = readers[side].tree();
    for (StatementId id = ranges[side].begin; id < ranges[side].end; ++id) {
      for (const VariableId each : tree.MentionedBy(id)) {
        if (tree.variables[each].is_settled) continue;
        const std::optional<Value> partner = pairing.PartnerOf(side, tree.variables[each].node);
        if (!partner) continue;
        const VariableId other = readers[Other(side)].IdOf(*partner);
        Variable& far = readers[Other(side)].tree().variables[other];
        tree.variables[each].partner = other;
        far.partner = each;
        tree.variables[each].is_settled = far.is_settled = true;
      }
    }
  }
}

void ExportPartners(Both<StatementReader>& readers, StatementRange left, Pairing& pairing) {
  StatementTree& tree = readers[kLeft].tree();
  for (StatementId id = left.begin; id < left.end; ++id) {
    for (const VariableId each : tree.DefinedBy(id)) {
      Variable& variable = tree.variables[each];
      if (variable.is_settled || variable.partner == kNoIndex) continue;
      Variable& partner = readers[kRight].tree().variables[variable.partner];
      pairing.Bind(variable.node, partner.node);
      variable.is_settled = partner.is_settled = true;
    }
  }
}

uint64_t DigestOf(const StatementTree& tree, StatementRange range) {
  uint64_t digest = 0;
  for (StatementId id = range.begin; id < range.end; ++id) {
    digest = Blend(Blend(Blend(digest, tree[id].head), tree[id].end - id), tree[id].block);
    for (const VariableId each : tree.MentionedBy(id)) digest = Blend(digest, each);
  }
  return digest;
}

// Callers pass arguments by position. So parameters pair by position, unless there are more or
// fewer of them, or they are the same ones in another order.
void PairParameters(Draft& draft) {
  Both<std::vector<uint64_t>> heads;
  for (const Side side : kSides) {
    for (const StatementId id : draft.ids(side)) {
      const Statement& statement = draft[side][id];
      if (statement.def_mode != DefMode::kRecursive || statement.is_container) break;
      heads[side].push_back(statement.head);
    }
  }
  if (heads[kLeft].size() != heads[kRight].size()) return;
  if (heads[kLeft] != heads[kRight]) {
    for (const Side side : kSides) std::ranges::sort(heads[side]);
    if (heads[kLeft] == heads[kRight]) return;
  }
  for (uint32_t i = 0; i < heads[kLeft].size(); ++i)
    draft.Pair(draft.range(kLeft).begin + i, draft.range(kRight).begin + i);
}

void PairFunctions(Draft& draft) {
  std::map<uint32_t, StatementId> on_right;
  for (const StatementId rhs : draft.ids(kRight)) {
    if (draft[kRight][rhs].function != kNoIndex) on_right.emplace(draft[kRight][rhs].function, rhs);
  }
  for (const StatementId lhs : draft.ids(kLeft)) {
    if (const auto found = on_right.extract(draft[kLeft][lhs].function))
      draft.Pair(lhs, found.mapped());
  }
}

// Starts afresh, but for the labels that the variables have from the draft so far.
void MatchOnce(Draft& draft) {
  const auto label_variables = [&](bool keeps_labels) {
    for (const Side side : kSides) {
      for (const StatementId id : draft.ids(side)) {
        for (const VariableId each : draft[side].MentionedBy(id)) {
          uint64_t& label = draft.variable(side, each).label;
          if (!keeps_labels || label == 0) label = draft.LabelOf(side, each);
        }
      }
    }
  };
  label_variables(false);
  for (const StatementId lhs : draft.ids(kLeft)) draft.Unpair(kLeft, lhs);
  PairParameters(draft);
  PairFunctions(draft);
  label_variables(true);
  PairEqualKeys(draft);
  PairOtherLeaves(draft);
  PairContainers(draft);
  DecidePlacements(draft);
  PartDoubtfulMoves(draft);
  PairReplacements(draft);
  PairMovedAndEdited(draft);
  DecidePlacements(draft);
}

// Whether a statement may have been taken for its look-alike, when their variables had no labels.
bool MayBeMistaken(Draft& draft) {
  std::vector<uint64_t> heads;
  std::vector<uint64_t> rewired;
  for (const Side side : kSides) {
    for (const StatementId id : draft.ids(side)) {
      const Statement& statement = draft[side][id];
      if (statement.is_lone()) {
        heads.push_back(statement.head);
      } else if (side == kLeft && statement.head == draft[kRight][statement.partner].head &&
                 !draft.Agree(id, statement.partner)) {
        rewired.push_back(statement.head);
        heads.push_back(statement.head);
      }
    }
  }
  std::ranges::sort(heads);
  return std::ranges::any_of(
      rewired, [&](uint64_t head) { return std::ranges::equal_range(heads, head).size() > 1; });
}

void MarkWrappers(Draft& draft) {
  for (const Side side : kSides) {
    const PerStatement<uint32_t> paired_before = draft.CountPaired(side, false);
    for (const StatementId id : draft.ids(side)) {
      Statement& statement = draft[side][id];
      statement.is_wrapper =
          statement.is_lone() && paired_before[statement.end] > paired_before[id];
    }
  }
}

}  // namespace

bool MatchBlocks(Shapes& shapes, Both<StatementReader>& readers, Both<StatementRange> ranges,
                 Pairing& pairing) {
  if (ranges[kLeft].size() == 0 || ranges[kRight].size() == 0) return true;
  ImportPartners(readers, ranges, pairing);
  const Both<StatementTree*> trees{&readers[kLeft].tree(), &readers[kRight].tree()};
  // Ties are broken in favour of the draft's left. The content chooses that, not the caller.
  const Side first =
      DigestOf(*trees[kLeft], ranges[kLeft]) <= DigestOf(*trees[kRight], ranges[kRight]) ? kLeft
                                                                                         : kRight;
  Draft draft(shapes, {trees[first], trees[Other(first)]}, {ranges[first], ranges[Other(first)]});
  const Both<StatementId> tops{draft.range(kLeft).begin, draft.range(kRight).begin};
  if (ranges[kLeft].size() == 1 && ranges[kRight].size() == 1 &&
      draft[kLeft][tops[kLeft]].is_container == draft[kRight][tops[kRight]].is_container &&
      draft[kLeft][tops[kLeft]].block == draft[kRight][tops[kRight]].block) {
    draft.Pair(tops[kLeft], tops[kRight]);
  } else {
    MatchOnce(draft);
    if (MayBeMistaken(draft)) MatchOnce(draft);
    MarkWrappers(draft);
  }
  ExportPartners(readers, ranges[kLeft], pairing);
  return !draft.is_coarse;
}

}  // namespace irlens
