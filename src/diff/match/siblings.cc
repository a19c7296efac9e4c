#include "diff/match/siblings.h"

#include <algorithm>
#include <map>

#include "diff/match/alignment.h"
#include "diff/match/likeness.h"

namespace irlens {
namespace {

// So small that it decides nothing between pairs that have any likeness.
constexpr float kAnyPair = 0.01F;

// Two paired containers, or kNoIndex twice for the top of the draft.
using Owners = Both<StatementId>;

// The statements directly under two owners, block by block.
class Siblings {
 public:
  explicit Siblings(Draft& draft)
      : draft_(draft),
        paired_before_{draft.CountPaired(kLeft, false), draft.CountPaired(kRight, false)} {}

  std::vector<Owners> AllOwners() {
    std::vector<Owners> owners{{kNoIndex, kNoIndex}};
    for (const StatementId lhs : draft_.ids(kLeft)) {
      const Statement& statement = draft_[kLeft][lhs];
      if (statement.is_container && !statement.is_lone() &&
          statement.placement != Placement::kReordered) {
        owners.push_back({lhs, statement.partner});
      }
    }
    return owners;
  }

  std::map<uint8_t, Both<StatementList>> Under(Owners owners) {
    // The blocks of two types do not correspond, so all their statements are taken together.
    const bool has_same_blocks =
        owners[kLeft] == kNoIndex || draft_.HaveOneType(owners[kLeft], owners[kRight]);
    std::map<uint8_t, Both<StatementList>> blocks;
    for (const Side side : kSides) {
      const StatementTree& tree = draft_[side];
      StatementRange range = draft_.range(side);
      if (owners[side] != kNoIndex) range = {owners[side] + 1, tree[owners[side]].end};
      uint8_t block = 0;
      for (StatementId id = range.begin; id < range.end;) {
        if (has_same_blocks && !range.Contains(tree[id].parent)) block = tree[id].block;
        if (IsLookedThrough(side, id)) {
          ++id;
        } else {
          blocks[block][side].push_back(id);
          id = tree[id].end;
        }
      }
    }
    return blocks;
  }

 private:
  bool IsLookedThrough(Side side, StatementId id) {
    const Statement& statement = draft_[side][id];
    if (!statement.is_lone()) return statement.placement == Placement::kReordered;
    return paired_before_[side][statement.end] > paired_before_[side][id];
  }

  Draft& draft_;
  Both<PerStatement<uint32_t>> paired_before_;
};

void SetPlacement(Draft& draft, StatementId lhs, Placement placement) {
  draft[kLeft][lhs].placement = draft[kRight][draft[kLeft][lhs].partner].placement = placement;
}

// Marks the pairs that are not in the longest run which keeps its order.
void MarkOutOfOrder(Draft& draft, const std::vector<IndexPair>& pairs, Placement placement) {
  if (std::ranges::is_sorted(pairs, {}, &IndexPair::second)) return;
  for (const auto& [lhs, rhs] : pairs) SetPlacement(draft, lhs, placement);
  for (const auto& [lhs, rhs] : LongestRisingRun(pairs))
    SetPlacement(draft, lhs, Placement::kInPlace);
}

void FindReorderedNests(Draft& draft) {
  std::vector<IndexPair> nest;
  const StatementTree& tree = draft[kLeft];
  for (const StatementId lhs : draft.ids(kLeft)) {
    if (!tree[lhs].is_container) continue;
    if (!tree[lhs].is_lone()) nest.emplace_back(lhs, tree[lhs].partner);
    if (HoldsOnlyNext(tree, lhs)) continue;
    MarkOutOfOrder(draft, nest, Placement::kReordered);
    nest.clear();
  }
}

}  // namespace

void DecidePlacements(Draft& draft) {
  for (const StatementId lhs : draft.ids(kLeft)) {
    if (!draft[kLeft][lhs].is_lone()) SetPlacement(draft, lhs, Placement::kInPlace);
  }
  FindReorderedNests(draft);
  Siblings siblings(draft);
  std::vector<IndexPair> stayed;
  for (const Owners& owners : siblings.AllOwners()) {
    for (const auto& [block, lists] : siblings.Under(owners)) {
      stayed.clear();
      for (const StatementId lhs : lists[kLeft]) {
        const StatementId rhs = draft[kLeft][lhs].partner;
        if (rhs == kNoIndex) continue;
        if (std::ranges::binary_search(lists[kRight], rhs)) {
          stayed.emplace_back(lhs, rhs);
        } else {
          SetPlacement(draft, lhs, Placement::kMoved);
        }
      }
      MarkOutOfOrder(draft, stayed, Placement::kMoved);
    }
  }
}

void PartDoubtfulMoves(Draft& draft) {
  draft.CountUses();
  const auto is_doubtful = [&](StatementId lhs, StatementId rhs) {
    const Statement& statement = draft[kLeft][lhs];
    if (statement.placement == Placement::kInPlace || draft.FavouriteOf(kLeft, lhs) == rhs)
      return false;
    if (statement.placement == Placement::kReordered)
      return draft[kLeft].DefinedBy(lhs).empty() ||
             draft.DefinedName(kLeft, lhs) != draft.DefinedName(kRight, rhs);
    return !statement.is_container && !draft.Agree(lhs, rhs) &&
           Profile(draft, kLeft, lhs).Score(Profile(draft, kRight, rhs)) < Profile::kConvincing;
  };
  for (const StatementId lhs : draft.ids(kLeft)) {
    const StatementId rhs = draft[kLeft][lhs].partner;
    if (rhs != kNoIndex && is_doubtful(lhs, rhs)) draft.Unpair(kLeft, lhs);
  }
  const PerStatement<uint32_t> leaves_before = draft.CountPaired(kLeft, true);
  for (const StatementId lhs : draft.ids(kLeft)) {
    const Statement& statement = draft[kLeft][lhs];
    if (statement.is_container && leaves_before[statement.end] == leaves_before[lhs])
      draft.Unpair(kLeft, lhs);
  }
}

void PairReplacements(Draft& draft) {
  Siblings siblings(draft);
  for (std::vector<Owners> pending = siblings.AllOwners(); !pending.empty();) {
    const Owners owners = pending.back();
    pending.pop_back();
    for (const auto& [block, lists] : siblings.Under(owners)) {
      for (const Both<StatementList>& gap : draft.GapsIn(lists)) {
        const bool is_one_for_one = gap[kLeft].size() == 1 && gap[kRight].size() == 1;
        PairAlike(draft, gap, [&](float score, StatementId lhs, StatementId rhs) {
          const bool may_pair =
              draft.HaveOneType(lhs, rhs) || (is_one_for_one && !draft[kLeft][lhs].is_container);
          return score >= 0 && may_pair ? kAnyPair + score : 0;
        });
        for (const StatementId lhs : gap[kLeft]) {
          const Statement& statement = draft[kLeft][lhs];
          if (statement.is_container && !statement.is_lone())
            pending.push_back({lhs, statement.partner});
        }
      }
    }
  }
}

}  // namespace irlens
