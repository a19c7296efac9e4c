#include "diff/match/likeness.h"

#include <algorithm>

#include "diff/match/alignment.h"

namespace irlens {
namespace {

// Passes keep most names, but renumber some, so a name is just enough to make a pair plausible.
constexpr float kSameName = Profile::kPlausible;
// The same users outweigh a name, but not a header that is nearly the same.
constexpr float kSameUsers = 0.5F;
// A long gap is cut into tiles along its diagonal, which keeps the work linear. A tile's shorter
// side is below twice kTileSide. Its longer one may be much longer, as an unrolled body needs.
constexpr uint64_t kTileSide = 256;
constexpr uint64_t kLongestTileSide = 4096;

}  // namespace

Profile::Profile(Draft& draft, Side side, StatementId id)
    : id_(id),
      favourite_(draft.FavouriteOf(side, id)),
      nodes_(draft.shapes().SketchOfHeader(draft[side][id].value)),
      name_(draft.DefinedName(side, id)),
      is_container_(draft[side][id].is_container),
      is_scalar_(!HasChildren(draft.shapes().graph().TagOf(draft[side][id].value))),
      is_parameter_(draft[side][id].def_mode == DefMode::kRecursive) {
  for (const VariableId used : draft[side].UsedBy(id)) {
    const uint64_t label = draft.LabelOf(side, used);
    has_paired_variables_ = has_paired_variables_ || label != 0;
    variables_.Add(label != 0 ? label : draft.NameOf(side, used));
  }
  for (const VariableId defined : draft[side].DefinedBy(id))
    has_users_ = has_users_ || draft.variable(side, defined).is_used;
}

float Profile::Score(const Profile& right) const {
  if (is_container_ != right.is_container_ || is_parameter_ != right.is_parameter_) return -1;
  // Two scalars are equal or they are not. Their sketches could agree only by accident.
  float score = is_scalar_ || right.is_scalar_ ? 0 : nodes_.Likeness(right.nodes_);
  if (!variables_.empty() || !right.variables_.empty()) {
    const float mean = (score + variables_.Likeness(right.variables_)) / 2;
    // The variables of rebuilt loops have no partners yet, which is nothing against their users.
    const bool are_all_new = !has_paired_variables_ && !right.has_paired_variables_;
    score = are_all_new ? std::max(mean, std::min(score, kPlausible)) : mean;
  }
  if (name_ != 0 && name_ == right.name_) score += kSameName;
  if (favourite_ == right.id_) score += kSameUsers;
  // A statement that gives a value is seldom turned into one that is there for its effect.
  const bool changes_purpose = has_users_ != right.has_users_ && !is_container_;
  return changes_purpose && score < kConvincing ? -1 : score;
}

void PairAlike(Draft& draft, const Both<StatementList>& gap,
               const std::function<float(float, StatementId, StatementId)>& score) {
  const size_t fewer = std::min(gap[kLeft].size(), gap[kRight].size());
  if (fewer == 0) return;
  const uint64_t tiles = std::max<uint64_t>(1, fewer / kTileSide);
  draft.is_coarse = draft.is_coarse || tiles > 1;
  for (size_t tile = 0; tile < tiles; ++tile) {
    Both<std::span<const StatementId>> ids;
    Both<std::vector<Profile>> profiles;
    for (const Side side : kSides) {
      const uint64_t size = gap[side].size();
      const uint64_t begin = size * tile / tiles;
      const uint64_t count = (size * (tile + 1) / tiles) - begin;
      draft.is_coarse = draft.is_coarse || count > kLongestTileSide;
      ids[side] = std::span(gap[side]).subspan(begin, std::min(count, kLongestTileSide));
      for (const StatementId id : ids[side]) profiles[side].emplace_back(draft, side, id);
    }
    const auto worth = [&](uint32_t i, uint32_t j) {
      return score(profiles[kLeft][i].Score(profiles[kRight][j]), ids[kLeft][i], ids[kRight][j]);
    };
    for (const auto& [i, j] : AlignByScore(ids[kLeft].size(), ids[kRight].size(), worth))
      draft.Pair(ids[kLeft][i], ids[kRight][j]);
  }
}

}  // namespace irlens
