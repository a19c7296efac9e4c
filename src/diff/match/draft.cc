#include "diff/match/draft.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "diff/match/alignment.h"
#include "graph/describe.h"
#include "structural/digest.h"

namespace irlens {
namespace {

// A variable's favourite, while the votes for several are being counted.
constexpr VariableId kContested = kNoIndex - 1;

}  // namespace

void Draft::Pair(StatementId lhs, StatementId rhs) {
  (*this)[kLeft][lhs].partner = rhs;
  (*this)[kRight][rhs].partner = lhs;
  PairDefinitions(lhs, rhs);
}

void Draft::Unpair(Side side, StatementId id) {
  const StatementId partner = (*this)[side][id].partner;
  if (partner == kNoIndex) return;
  for (const auto& [of, statement] : {std::pair(side, id), {Other(side), partner}}) {
    (*this)[of][statement].partner = kNoIndex;
    (*this)[of][statement].placement = Placement::kInPlace;
    for (const VariableId defined : (*this)[of].DefinedBy(statement)) {
      if (!variable(of, defined).is_settled) variable(of, defined).partner = kNoIndex;
    }
  }
}

void Draft::PairVariables(VariableId lhs, VariableId rhs) {
  if (variable(kLeft, lhs).partner != kNoIndex || variable(kRight, rhs).partner != kNoIndex) return;
  variable(kLeft, lhs).partner = rhs;
  variable(kRight, rhs).partner = lhs;
}

void Draft::PairDefinitions(StatementId lhs, StatementId rhs) {
  const Both<std::span<const VariableId>> defined{(*this)[kLeft].DefinedBy(lhs),
                                                  (*this)[kRight].DefinedBy(rhs)};
  if (defined[kLeft].empty() || defined[kRight].empty()) return;
  const bool line_up =
      defined[kLeft].size() == defined[kRight].size() &&
      (defined[kLeft].size() == 1 || (*this)[kLeft][lhs].head == (*this)[kRight][rhs].head);
  if (line_up) {
    for (size_t i = 0; i < defined[kLeft].size(); ++i)
      PairVariables(defined[kLeft][i], defined[kRight][i]);
    return;
  }
  std::map<uint64_t, VariableId> by_name;
  for (const VariableId right : defined[kRight]) {
    const VariableId left = variable(kRight, right).favourite;
    if (left != kNoIndex && variable(kLeft, left).definer == lhs &&
        variable(kLeft, left).favourite == right) {
      PairVariables(left, right);
    }
    if (const uint64_t name = NameOf(kRight, right)) by_name.emplace(name, right);
  }
  for (const VariableId left : defined[kLeft]) {
    const auto namesake = by_name.find(NameOf(kLeft, left));
    if (namesake != by_name.end()) PairVariables(left, namesake->second);
  }
  Both<std::vector<VariableId>> rest;
  for (const Side side : kSides) {
    for (const VariableId each : defined[side]) {
      if (variable(side, each).partner == kNoIndex) rest[side].push_back(each);
    }
  }
  if (rest[kLeft].size() != rest[kRight].size()) {
    // A leaf's first variable is its result, and the others are only dimensions of that.
    if (!(*this)[kLeft][lhs].is_container) PairVariables(defined[kLeft][0], defined[kRight][0]);
    return;
  }
  for (size_t i = 0; i < rest[kLeft].size(); ++i) PairVariables(rest[kLeft][i], rest[kRight][i]);
}

uint64_t Draft::LabelOf(Side side, VariableId id) {
  const VariableId partner = variable(side, id).partner;
  return partner == kNoIndex ? 0 : Blend(side == kLeft ? id : partner, 1);
}

uint64_t Draft::NameOf(Side side, VariableId id) {
  const std::string_view name =
      irlens::NameOf(shapes_.graph(), variable(side, id).node).value_or("");
  const bool has_letters = name.find_first_not_of("%^#0123456789") != std::string_view::npos;
  return has_letters ? DigestOfBytes(name, 0).low : 0;
}

uint64_t Draft::DefinedName(Side side, StatementId id) {
  const std::span<const VariableId> defined = (*this)[side].DefinedBy(id);
  return defined.empty() ? 0 : NameOf(side, defined[0]);
}

bool Draft::HaveOneType(StatementId lhs, StatementId rhs) {
  const Type* left = shapes_.graph().FindType((*this)[kLeft][lhs].value);
  const Type* right = shapes_.graph().FindType((*this)[kRight][rhs].value);
  return left != nullptr && right != nullptr ? left->layout == right->layout : left == right;
}

bool Draft::Agree(StatementId lhs, StatementId rhs) {
  return (*this)[kLeft][lhs].head == (*this)[kRight][rhs].head &&
         std::ranges::equal((*this)[kLeft].UsedBy(lhs), (*this)[kRight].UsedBy(rhs), {},
                            [&](VariableId left) { return variable(kLeft, left).partner; });
}

void Draft::CountUses() {
  for (const Side side : kSides) {
    for (const StatementId id : ids(side)) {
      for (const VariableId each : (*this)[side].MentionedBy(id))
        variable(side, each).favourite = kNoIndex;
    }
  }
  std::vector<IndexPair> votes;
  Both<std::vector<VariableId>> used;
  for (const StatementId lhs : ids(kLeft)) {
    const Both<StatementId> pair{lhs, (*this)[kLeft][lhs].partner};
    if (pair[kRight] == kNoIndex) continue;
    // Where the headers differ, only the variables without a partner are likely to line up.
    const bool is_same = (*this)[kLeft][lhs].head == (*this)[kRight][pair[kRight]].head;
    for (const Side side : kSides) {
      used[side].clear();
      for (const VariableId each : (*this)[side].UsedBy(pair[side])) {
        if (is_same || variable(side, each).partner == kNoIndex) used[side].push_back(each);
      }
    }
    for (size_t i = 0; i < used[kLeft].size() && used[kLeft].size() == used[kRight].size(); ++i)
      votes.emplace_back(used[kLeft][i], used[kRight][i]);
  }
  // Most variables have one candidate. Only the votes for the others need to be counted.
  for (const auto& [left, right] : votes) {
    for (const auto& [side, voter, choice] :
         {std::tuple(kLeft, left, right), {kRight, right, left}}) {
      VariableId& favourite = variable(side, voter).favourite;
      favourite = favourite == kNoIndex || favourite == choice ? choice : kContested;
    }
  }
  std::erase_if(votes, [&](const IndexPair& vote) {
    return variable(kLeft, vote.first).favourite != kContested &&
           variable(kRight, vote.second).favourite != kContested;
  });
  for (const Side side : kSides) {
    std::ranges::sort(votes);
    size_t most = 0;
    for (size_t begin = 0, end = 0; begin < votes.size(); begin = end) {
      while (end < votes.size() && votes[end] == votes[begin]) ++end;
      Variable& voter = variable(side, votes[begin].first);
      if (begin == 0 || votes[begin - 1].first != votes[begin].first) most = 0;
      // A tie goes to the present partner.
      if (end - begin > most || (end - begin == most && votes[begin].second == voter.partner)) {
        most = end - begin;
        voter.favourite = votes[begin].second;
      }
    }
    for (auto& [first, second] : votes) std::swap(first, second);
  }
}

StatementId Draft::FavouriteOf(Side side, StatementId id) {
  const std::span<const VariableId> defined = (*this)[side].DefinedBy(id);
  const VariableId favourite = defined.empty() ? kNoIndex : variable(side, defined[0]).favourite;
  if (favourite == kNoIndex) return kNoIndex;
  const Variable& other = variable(Other(side), favourite);
  const bool is_mutual =
      other.favourite == defined[0] && range(Other(side)).Contains(other.definer);
  return is_mutual && (*this)[Other(side)].DefinedBy(other.definer)[0] == favourite ? other.definer
                                                                                    : kNoIndex;
}

PerStatement<uint32_t> Draft::CountPaired(Side side, bool leaves_only) {
  PerStatement<uint32_t> before(range(side));
  for (const StatementId id : ids(side)) {
    const Statement& statement = (*this)[side][id];
    const bool counts = !statement.is_lone() && !(leaves_only && statement.is_container);
    before[id + 1] = before[id] + static_cast<uint32_t>(counts);
  }
  return before;
}

std::vector<Both<StatementList>> Draft::GapsIn(const Both<StatementList>& lists) {
  std::vector<IndexPair> pairs;
  const StatementList& right = lists[kRight];
  auto expected = right.begin();
  for (const StatementId lhs : lists[kLeft]) {
    const StatementId rhs = (*this)[kLeft][lhs].partner;
    if (rhs == kNoIndex) continue;
    if (expected == right.end() || *expected != rhs)
      expected = std::ranges::lower_bound(right, rhs);
    if (expected == right.end() || *expected != rhs) continue;
    pairs.emplace_back(lhs, rhs);
    ++expected;
  }
  pairs = LongestRisingRun(pairs);
  pairs.emplace_back(kNoIndex, kNoIndex);
  std::vector<Both<StatementList>> gaps;
  Both<size_t> next{0, 0};
  for (const auto& [lhs, rhs] : pairs) {
    Both<StatementList> gap;
    for (const Side side : kSides) {
      const StatementList& list = lists[side];
      for (size_t& i = next[side]; i < list.size() && list[i] < (side == kLeft ? lhs : rhs); ++i) {
        if ((*this)[side][list[i]].is_lone()) gap[side].push_back(list[i]);
      }
    }
    if (!gap[kLeft].empty() || !gap[kRight].empty()) gaps.push_back(std::move(gap));
  }
  return gaps;
}

}  // namespace irlens
