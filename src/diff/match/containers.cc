#include "diff/match/containers.h"

#include <algorithm>
#include <tuple>

#include "diff/match/likeness.h"

namespace irlens {
namespace {

// Enough to tell "most" from "few" of a container's leaves.
constexpr uint32_t kLeavesSampled = 8;
// How far up from a leaf's partner candidates are sought. Scheduled kernels nest about 15 deep.
constexpr uint32_t kMostLevelsClimbed = 32;
// Two containers hold the same thing when at least half of their paired leaves are common.
constexpr float kLeastShare = 0.5F;

class ContainerMatcher {
 public:
  explicit ContainerMatcher(Draft& draft)
      : draft_(draft),
        aligned_(draft.range(kLeft), kNoIndex),
        leaves_before_{draft.CountPaired(kLeft, true), draft.CountPaired(kRight, true)} {
    for (const StatementId lhs : draft.ids(kLeft)) {
      const Statement& statement = draft[kLeft][lhs];
      if (!statement.is_container) {
        if (!statement.is_lone()) leaf_partners_.push_back(statement.partner);
        continue;
      }
      aligned_[lhs] = statement.partner;
      draft.Unpair(kLeft, lhs);
      containers_.push_back(lhs);
    }
    std::erase_if(containers_, [&](StatementId lhs) { return LeavesIn(kLeft, lhs) == 0; });
  }

  void Run() {
    draft_.CountUses();
    std::erase_if(containers_, [&](StatementId lhs) { return PairIfUndisputed(lhs); });
    if (containers_.empty()) return;
    draft_.CountUses();
    PairByEvidence();
    for (const StatementId lhs : std::views::reverse(containers_)) {
      if (draft_[kLeft][lhs].is_lone()) PairByContent(lhs);
    }
  }

 private:
  [[nodiscard]] uint32_t LeavesIn(Side side, StatementId id) const {
    return leaves_before_[side][draft_[side][id].end] - leaves_before_[side][id];
  }

  // The partner of one of the paired leaves in `lhs`, which are taken evenly.
  [[nodiscard]] StatementId Sample(StatementId lhs, uint32_t index, uint32_t count) const {
    const uint64_t offset = uint64_t{LeavesIn(kLeft, lhs) - 1} * index / std::max(count - 1, 1U);
    return leaf_partners_[leaves_before_[kLeft][lhs] + offset];
  }

  // The share of the two containers' paired leaves that both hold, from 0 to 1.
  [[nodiscard]] float Share(StatementId lhs, StatementId rhs) const {
    const uint32_t left = LeavesIn(kLeft, lhs);
    const uint32_t right = LeavesIn(kRight, rhs);
    const uint32_t samples = std::min(left, kLeavesSampled);
    const StatementRange held{rhs, draft_[kRight][rhs].end};
    uint64_t hits = 0;
    for (uint32_t i = 0; i < samples; ++i) hits += held.Contains(Sample(lhs, i, samples)) ? 1 : 0;
    const uint64_t common = std::min<uint64_t>(hits * left / samples, right);
    return static_cast<float>(2 * common) / static_cast<float>(left + right);
  }

  bool PairIfUndisputed(StatementId lhs) {
    const StatementId rhs = aligned_[lhs];
    if (rhs == kNoIndex || Share(lhs, rhs) < 1) return false;
    const StatementId favourite = draft_.FavouriteOf(kLeft, lhs);
    const bool has_one_name = draft_.DefinedName(kLeft, lhs) == draft_.DefinedName(kRight, rhs);
    if (favourite != rhs && (favourite != kNoIndex || !has_one_name)) return false;
    draft_.Pair(lhs, rhs);
    return true;
  }

  // Calls `visit` with the lone containers around a right statement, innermost first.
  template <typename Visit>
  void Climb(StatementId from, Visit visit) {
    for (uint32_t level = 0; level < kMostLevelsClimbed; ++level) {
      from = draft_[kRight][from].parent;
      if (!draft_.range(kRight).Contains(from)) return;
      if (draft_[kRight][from].is_lone() && visit(from)) return;
    }
  }

  // Four things speak for a pair: its variables' uses, its headers, its names and its position.
  // The pair with the most wins, and uses break a tie. So two loops of equal extent whose uses are
  // swapped were reordered, unless their names stayed where they were too.
  void PairByEvidence() {
    std::vector<std::tuple<int, float, StatementId, StatementId>> candidates;
    for (const StatementId lhs : containers_) {
      const StatementId favourite = draft_.FavouriteOf(kLeft, lhs);
      const uint64_t name = draft_.DefinedName(kLeft, lhs);
      const auto weigh = [&](StatementId rhs) {
        if (rhs == kNoIndex || !draft_[kRight][rhs].is_container) return false;
        const int evidence = static_cast<int>(rhs == favourite) +
                             static_cast<int>(rhs == aligned_[lhs]) +
                             static_cast<int>(draft_[kLeft][lhs].head == draft_[kRight][rhs].head) +
                             static_cast<int>(name != 0 && name == draft_.DefinedName(kRight, rhs));
        const float share = evidence > 0 ? Share(lhs, rhs) : 0;
        if (share >= kLeastShare || (share > 0 && (evidence > 1 || rhs == favourite))) {
          const int rank = (2 * evidence) + static_cast<int>(rhs == favourite);
          // Holding just the same leaves is as good as one more piece of evidence.
          candidates.emplace_back(-rank - (share == 1 ? 2 : 0), -share, lhs, rhs);
        }
        return false;
      };
      weigh(favourite);
      weigh(aligned_[lhs]);
      const uint32_t samples = std::min(LeavesIn(kLeft, lhs), 3U);
      for (uint32_t i = 0; i < samples; ++i) Climb(Sample(lhs, i, samples), weigh);
    }
    std::ranges::sort(candidates);
    for (const auto& [rank, share, lhs, rhs] : candidates) {
      if (draft_[kLeft][lhs].is_lone() && draft_[kRight][rhs].is_lone()) draft_.Pair(lhs, rhs);
    }
  }

  // With no other evidence, it pairs with a like container just outside its content's partner.
  void PairByContent(StatementId lhs) {
    StatementId inner = lhs + 1;
    while (inner - lhs < kMostLevelsClimbed && draft_[kLeft][inner].is_lone()) ++inner;
    const StatementId from =
        draft_[kLeft][inner].is_lone() ? Sample(lhs, 0, 1) : draft_[kLeft][inner].partner;
    Climb(from, [&](StatementId rhs) {
      if (!draft_.HaveOneType(lhs, rhs) || Share(lhs, rhs) < kLeastShare) return false;
      // In text, one type serves for scopes of all kinds, with a variable and without.
      if (draft_[kLeft].DefinedBy(lhs).empty() != draft_[kRight].DefinedBy(rhs).empty() &&
          Profile(draft_, kLeft, lhs).Score(Profile(draft_, kRight, rhs)) < Profile::kPlausible / 2)
        return false;
      draft_.Pair(lhs, rhs);
      return true;
    });
  }

  Draft& draft_;
  // The left containers that hold paired leaves, and are still to be paired.
  StatementList containers_;
  PerStatement<StatementId> aligned_;
  Both<PerStatement<uint32_t>> leaves_before_;
  // For each paired left leaf, in order.
  StatementList leaf_partners_;
};

}  // namespace

void PairContainers(Draft& draft) { ContainerMatcher(draft).Run(); }

}  // namespace irlens
