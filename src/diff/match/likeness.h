#pragma once

#include <cstdint>
#include <functional>

#include "diff/match/draft.h"

namespace irlens {

// What is weighed when two statements that differ might be one statement, edited.
class Profile {
 public:
  // Above this, two statements are taken for one even if they stand far apart: they have more in
  // common than not.
  static constexpr float kConvincing = 0.6F;
  // Above this, they are if they also stand between the same neighbours. Unrelated statements of
  // one type, which share only the types of their nodes, score about 0.2.
  static constexpr float kPlausible = 0.3F;

  Profile(Draft& draft, Side side, StatementId id);

  // Mostly from 0 to 1: the mean likeness of their nodes and of the variables that they use. More
  // if their results have one name or the same users. Negative if they cannot be partners.
  [[nodiscard]] float Score(const Profile& right) const;

 private:
  StatementId id_;
  StatementId favourite_;
  Sketch nodes_;
  Sketch variables_;
  uint64_t name_;
  bool is_container_;
  bool is_scalar_;
  bool is_parameter_;
  bool has_users_ = false;
  bool has_paired_variables_ = false;
};

// Pairs some of the lone statements in a gap, keeping their order. `score` gets two profiles' score
// and the two statements, and returns what that pair is worth, or 0.
void PairAlike(Draft& draft, const Both<StatementList>& gap,
               const std::function<float(float, StatementId, StatementId)>& score);

}  // namespace irlens
