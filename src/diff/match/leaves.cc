#include "diff/match/leaves.h"

#include <algorithm>
#include <deque>
#include <map>
#include <tuple>

#include "diff/match/alignment.h"
#include "diff/match/keys.h"
#include "diff/match/likeness.h"

namespace irlens {
namespace {

// Among more lone leaves than this, one that is much like another is no longer evidence of a move.
constexpr size_t kMostTrials = size_t{64} * 64;

Both<StatementList> LeavesOf(Draft& draft) {
  Both<StatementList> leaves;
  for (const Side side : kSides) {
    for (const StatementId id : draft.ids(side)) {
      if (!draft[side][id].is_container) leaves[side].push_back(id);
    }
  }
  return leaves;
}

// Leaves with the same header over the same variables.
void PairTwins(Draft& draft, const std::vector<Both<StatementList>>& gaps) {
  struct Spot {
    StatementId id;
    size_t gap;
  };
  const auto key_of = [&](Side side, StatementId id) {
    uint64_t key = draft[side][id].head;
    for (const VariableId used : draft[side].UsedBy(id)) {
      const uint64_t label = draft.LabelOf(side, used);
      key = Blend(key, label != 0 ? label : draft.variable(side, used).label);
    }
    return key;
  };
  std::map<uint64_t, std::deque<Spot>> on_right;
  std::vector<std::pair<uint64_t, Spot>> on_left;
  for (size_t gap = 0; gap < gaps.size(); ++gap) {
    for (const StatementId id : gaps[gap][kLeft]) on_left.push_back({key_of(kLeft, id), {id, gap}});
  }
  for (const auto& [key, spot] : on_left) on_right.try_emplace(key);
  for (size_t gap = 0; gap < gaps.size(); ++gap) {
    for (const StatementId id : gaps[gap][kRight]) {
      const auto wanted = on_right.find(key_of(kRight, id));
      if (wanted != on_right.end()) wanted->second.push_back({id, gap});
    }
  }
  std::vector<Both<Spot>> twins;
  std::vector<Both<size_t>> twins_in(gaps.size());
  for (const auto& [key, spot] : on_left) {
    std::deque<Spot>& found = on_right[key];
    if (found.empty()) continue;
    twins.push_back({spot, found.front()});
    found.pop_front();
    for (const Side side : kSides) ++twins_in[twins.back()[side].gap][side];
  }
  // In [5, 0, 9] against [7, 0, 5], the 5 has not moved: two items were replaced.
  const auto has_no_replacement = [&](const Spot& spot, Side side) {
    return gaps[spot.gap][side].size() + twins_in[spot.gap][Other(side)] >
           gaps[spot.gap][Other(side)].size();
  };
  for (const auto& [left, right] : twins) {
    if (has_no_replacement(left, kLeft) || has_no_replacement(right, kRight))
      draft.Pair(left.id, right.id);
  }
}

bool AreAlike(Draft& draft, StatementId lhs, StatementId rhs) {
  const auto sketch_of = [&](Side side, StatementId id) {
    return draft.shapes().SketchOfHeader(draft[side][id].value);
  };
  return sketch_of(kLeft, lhs).Likeness(sketch_of(kRight, rhs)) >= Profile::kPlausible;
}

// A leaf takes the partner that its users point to. If either has another, the two must be alike
// and have one name, or be equal and neighbours: of two like allocations, only their users tell
// which is which.
void PairByUsers(Draft& draft, const Both<StatementList>& leaves) {
  const Both<PerStatement<uint32_t>> paired_before{draft.CountPaired(kLeft, true),
                                                   draft.CountPaired(kRight, true)};
  // Passing a paired leaf would make it a move, where a removal and a rewired user say more.
  const auto is_beside = [&](Side side, StatementId lone, StatementId rival) {
    return rival == kNoIndex || paired_before[side][std::max(lone, rival)] ==
                                    paired_before[side][std::min(lone, rival) + 1];
  };
  for (const StatementId first : leaves[kLeft]) {
    for (StatementId lhs = first; lhs != kNoIndex;) {
      const StatementId rhs = draft.FavouriteOf(kLeft, lhs);
      if (rhs == kNoIndex) break;
      const Statement& left = draft[kLeft][lhs];
      const Statement& right = draft[kRight][rhs];
      if (left.partner == rhs || right.is_container || right.def_mode != left.def_mode) break;
      const uint64_t name = draft.DefinedName(kLeft, lhs);
      const bool has_one_name = name != 0 && name == draft.DefinedName(kRight, rhs);
      const bool is_free = left.is_lone() && right.is_lone();
      const bool may_take = (left.is_lone() && is_beside(kLeft, lhs, right.partner)) ||
                            (right.is_lone() && is_beside(kRight, rhs, left.partner));
      const bool are_twins = has_one_name ? draft.Agree(lhs, rhs) || AreAlike(draft, lhs, rhs)
                                          : may_take && draft.Agree(lhs, rhs);
      // In `t = f(x); y = t` against `y = f(x)`, it is `t` that has gone.
      const auto is_lone_alias = [&](const Statement& each) {
        return each.is_lone() && has_one_name && draft.shapes().IsAlias(each.value);
      };
      if (!is_free && !are_twins && !is_lone_alias(left) && !is_lone_alias(right)) break;
      // Whichever loses its partner tries next.
      const StatementId displaced = right.partner;
      const StatementId freed = left.partner;
      draft.Unpair(kLeft, lhs);
      draft.Unpair(kRight, rhs);
      draft.Pair(lhs, rhs);
      lhs =
          displaced != kNoIndex || freed == kNoIndex ? displaced : draft.FavouriteOf(kRight, freed);
      if (lhs != kNoIndex && draft[kLeft][lhs].is_container) break;
    }
  }
}

// A statement that has lost variables, and whose partner is one of a run of copies, was unrolled.
// Any copy is as like it as another, so it takes the first, and the rest follow in order.
void PairFirstCopies(Draft& draft, const Both<StatementList>& leaves) {
  for (const Side side : kSides) {
    const StatementTree& tree = draft[side];
    // By the variables that they use, the first lone leaves since the last paired one.
    std::map<uint64_t, StatementId> firsts;
    for (const StatementId id : leaves[side]) {
      uint64_t key = tree.DefinedBy(id).size();
      for (const VariableId used : tree.UsedBy(id)) key = Blend(key, used);
      const StatementId original = tree[id].partner;
      if (original == kNoIndex) {
        firsts.emplace(key, id);
        continue;
      }
      const auto first = firsts.find(key);
      if (first == firsts.end() || tree.UsedBy(id).empty() ||
          tree.UsedBy(id).size() >= draft[Other(side)].UsedBy(original).size()) {
        firsts.clear();
        continue;
      }
      const StatementId copy = first->second;
      draft.Unpair(side, id);
      side == kLeft ? draft.Pair(copy, original) : draft.Pair(original, copy);
      std::erase_if(firsts, [&](const auto& entry) { return entry.second <= copy; });
    }
  }
}

}  // namespace

void PairEqualKeys(Draft& draft) {
  const auto [sharp, blunt] = ChooseKeys(draft);
  std::vector<IndexPair> pairs = AlignEqualKeys(sharp[kLeft].all(), sharp[kRight].all());
  if (pairs.size() < std::min(draft.range(kLeft).size(), draft.range(kRight).size()))
    pairs = BestOfBoth(pairs, AlignEqualKeys(blunt[kLeft].all(), blunt[kRight].all()));
  for (const auto& [i, j] : pairs) {
    const StatementId lhs = draft.range(kLeft).begin + i;
    const StatementId rhs = draft.range(kRight).begin + j;
    const Statement& left = draft[kLeft][lhs];
    const Statement& right = draft[kRight][rhs];
    if (left.is_lone() && right.is_lone() && left.is_container == right.is_container)
      draft.Pair(lhs, rhs);
  }
}

void PairOtherLeaves(Draft& draft) {
  const Both<StatementList> leaves = LeavesOf(draft);
  PairTwins(draft, draft.GapsIn(leaves));
  draft.CountUses();
  for (const Both<StatementList>& gap : draft.GapsIn(leaves)) {
    PairAlike(draft, gap, [](float score, StatementId, StatementId) {
      return score >= Profile::kPlausible ? score : 0;
    });
  }
  PairFirstCopies(draft, leaves);
  draft.CountUses();
  PairByUsers(draft, leaves);
}

void PairMovedAndEdited(Draft& draft) {
  Both<StatementList> lone = LeavesOf(draft);
  for (const Side side : kSides) {
    // A part of a container that only one side has is better shown with the rest of it.
    std::erase_if(lone[side], [&](StatementId id) {
      const Statement& statement = draft[side][id];
      const bool is_in_lone =
          draft.range(side).Contains(statement.parent) && draft[side][statement.parent].is_lone();
      return !statement.is_lone() || is_in_lone || draft[side].MentionedBy(id).empty();
    });
  }
  if (lone[kLeft].empty() || lone[kRight].size() > kMostTrials / lone[kLeft].size()) return;
  std::vector<Profile> on_right;
  for (const StatementId rhs : lone[kRight]) on_right.emplace_back(draft, kRight, rhs);
  std::vector<std::tuple<float, StatementId, StatementId>> candidates;
  for (const StatementId lhs : lone[kLeft]) {
    const Profile left(draft, kLeft, lhs);
    for (size_t j = 0; j < on_right.size(); ++j) {
      const float score = left.Score(on_right[j]);
      if (score >= Profile::kConvincing) candidates.emplace_back(-score, lhs, lone[kRight][j]);
    }
  }
  std::ranges::sort(candidates);
  for (const auto& [score, lhs, rhs] : candidates) {
    if (draft[kLeft][lhs].is_lone() && draft[kRight][rhs].is_lone()) draft.Pair(lhs, rhs);
  }
}

}  // namespace irlens
