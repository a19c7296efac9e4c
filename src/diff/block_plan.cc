#include "diff/block_plan.h"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "diff/wrappers.h"
#include "graph/describe.h"

namespace irlens {
namespace {

// Any two statements may pair, so that a replacement is one change. The rest breaks ties.
constexpr float kAnyPair = 0.01F;
constexpr float kSameType = 0.2F;
constexpr float kSameOperands = 0.5F;
constexpr float kSameName = 0.05F;

constexpr std::array<Side, 2> kSides = {kLeft, kRight};

}  // namespace

uint64_t AlignmentContext::KeyOf(Side side, Value statement, DefMode def_mode,
                                 const Guesses& guesses) {
  readers[side].ReadMentions(statement, def_mode, mentions);
  uint64_t key = shapes.Of(statement);
  for (const Value variable : mentions.used) {
    uint64_t label = pairing.LabelOf(side, variable);
    if (const auto guess = guesses.find(variable.bits()); label == 0 && guess != guesses.end())
      label = guess->second;
    key = Blend(key, label);
  }
  return key;
}

BlockPlan::BlockPlan(AlignmentContext& context, std::array<Place, 2> blocks, DefMode def_mode)
    : context_(context), def_mode_(def_mode) {
  for (const Side side : kSides) lists_[side] = context.readers[side].Flatten(blocks[side]);
  OpenWrappers(context.shapes, context.readers, lists_);
  for (const Side side : kSides) partners_[side].assign(lists_[side].size(), kNone);
  is_moved_.resize(lists_[kLeft].size());
  if (lists_[kLeft].size() == 1 && lists_[kRight].size() == 1) {
    Pair(0, 0);
  } else {
    ChooseKeys();
    std::vector<Gap> gaps = PairEqualKeys();
    if (!gaps.empty()) PairMoved(gaps);
    for (const Gap& gap : gaps) PairAlike(gap);
  }
  ListEntries();
}

// A value number, in which a variable stands for its definition, tells repeated statements apart,
// but an edit changes all those after it. So it is the key only where the other side has it too.
// Likewise a statement forgets its variables if nothing on the other side reads those in that way.
void BlockPlan::ChooseKeys() {
  std::array<std::vector<uint64_t>, 2> numbers;
  std::map<uint64_t, std::array<uint32_t, 2>> counts;
  std::array<std::vector<uint64_t>, 2> anonymous;
  std::array<std::set<uint64_t>, 2> labelled;
  for (const Side side : kSides) {
    AlignmentContext::Guesses definitions;
    for (const Statement& statement : lists_[side]) {
      keys_[side].push_back(
          statement.is_wrapper ? uint64_t{side} : context_.KeyOf(side, statement.value, def_mode_));
      const uint64_t number =
          Blend(context_.KeyOf(side, statement.value, def_mode_, definitions), 1);
      numbers[side].push_back(number);
      labelled[side].insert(keys_[side].back());
      uint64_t& bare = anonymous[side].emplace_back(context_.shapes.Of(statement.value));
      for (size_t i = 0; i < context_.mentions.used.size(); ++i) bare = Blend(bare, 0);
      if (!statement.is_wrapper) ++counts[number][side];
      uint64_t label = number;
      for (const Value variable : context_.mentions.defined) definitions[variable.bits()] = label++;
    }
  }
  for (const Side side : kSides) {
    for (size_t i = 0; i < keys_[side].size(); ++i) {
      if (lists_[side][i].is_wrapper) continue;
      if (counts[numbers[side][i]] == std::array<uint32_t, 2>{1, 1}) {
        keys_[side][i] = numbers[side][i];
      } else if (!labelled[1 - side].contains(keys_[side][i])) {
        keys_[side][i] = anonymous[side][i];
      }
    }
  }
}

std::vector<BlockPlan::Gap> BlockPlan::PairEqualKeys() {
  std::vector<IndexPair> pairs = AlignEqualKeys(keys_[kLeft], keys_[kRight]);
  for (const auto& [lhs, rhs] : pairs) Pair(lhs, rhs);
  pairs.emplace_back(lists_[kLeft].size(), lists_[kRight].size());
  std::vector<Gap> gaps;
  std::array<uint32_t, 2> from{0, 0};
  for (const auto& [lhs, rhs] : pairs) {
    Gap gap;
    for (const Side side : kSides) {
      for (; from[side] < (side == kLeft ? lhs : rhs); ++from[side]) {
        if (!lists_[side][from[side]].is_wrapper) gap.indices[side].push_back(from[side]);
      }
      ++from[side];
    }
    if (!gap.indices[kLeft].empty() || !gap.indices[kRight].empty()) gaps.push_back(std::move(gap));
  }
  return gaps;
}

void BlockPlan::PairMoved(std::vector<Gap>& gaps) {
  // A statement has moved only if it still reads the same variables.
  for (uint32_t lhs = 0; lhs < lists_[kLeft].size(); ++lhs) {
    if (partners_[kLeft][lhs] == kNone) continue;
    for (const Side side : kSides) {
      const uint32_t index = side == kLeft ? lhs : partners_[kLeft][lhs];
      context_.readers[side].ReadMentions(lists_[side][index].value, def_mode_, context_.mentions);
      uint64_t label = Blend(lhs, 2);
      for (const Value variable : context_.mentions.defined)
        guesses_[side][variable.bits()] = label++;
    }
  }
  struct Spot {
    uint32_t index;
    size_t gap;
  };
  const auto key_of = [&](Side side, uint32_t index) {
    return context_.KeyOf(side, lists_[side][index].value, def_mode_, guesses_[side]);
  };
  std::map<uint64_t, std::deque<Spot>> on_right;
  for (size_t gap = 0; gap < gaps.size(); ++gap) {
    for (const uint32_t index : gaps[gap].indices[kRight])
      on_right[key_of(kRight, index)].push_back({index, gap});
  }
  std::vector<std::array<Spot, 2>> twins;
  std::vector<std::array<int, 2>> twins_in(gaps.size());
  for (size_t gap = 0; gap < gaps.size(); ++gap) {
    for (const uint32_t index : gaps[gap].indices[kLeft]) {
      const auto found = on_right.find(key_of(kLeft, index));
      if (found == on_right.end() || found->second.empty()) continue;
      twins.push_back({Spot{index, gap}, found->second.front()});
      found->second.pop_front();
      for (const Side side : kSides) ++twins_in[twins.back()[side].gap][side];
    }
  }

  // Two replacements that happen to swap a statement for its like are not a move.
  const auto leaves_no_orphan = [&](const Spot& spot, Side side) {
    const auto& indices = gaps[spot.gap].indices;
    return indices[side].size() >
           indices[1 - side].size() - static_cast<size_t>(twins_in[spot.gap][1 - side]);
  };
  std::vector<IndexPair> in_one_gap;
  for (const auto& [left, right] : twins) {
    if (!leaves_no_orphan(left, kLeft) && !leaves_no_orphan(right, kRight)) continue;
    Pair(left.index, right.index);
    is_moved_[left.index] = true;
    if (left.gap == right.gap) in_one_gap.emplace_back(left.index, right.index);
  }
  for (const IndexPair& kept : LongestRisingRun(in_one_gap)) is_moved_[kept.first] = false;

  // What stayed in order splits its gap.
  std::vector<Gap> rest;
  for (const Gap& gap : gaps) {
    rest.emplace_back();
    const size_t first = rest.size() - 1;
    for (const Side side : kSides) {
      size_t piece = first;
      for (const uint32_t index : gap.indices[side]) {
        const uint32_t partner = partners_[side][index];
        if (partner == kNone) {
          rest[piece].indices[side].push_back(index);
        } else if (!is_moved_[side == kLeft ? index : partner] && ++piece == rest.size()) {
          rest.emplace_back();
        }
      }
    }
  }
  gaps = std::move(rest);
}

void BlockPlan::PairAlike(const Gap& gap) {
  const auto& [left, right] = gap.indices;
  if (left.empty() || right.empty()) return;
  if (left.size() == 1 && right.size() == 1) {
    Pair(left[0], right[0]);
    return;
  }
  struct Profile {
    uint64_t type;
    Sketch structure;
    std::optional<Sketch> operands;
    std::optional<std::string_view> name;
  };
  const Graph& graph = context_.shapes.graph();
  std::array<std::vector<Profile>, 2> profiles;
  for (const Side side : kSides) {
    for (const uint32_t index : gap.indices[side]) {
      const Value value = lists_[side][index].value;
      const Type* type = graph.FindType(value);
      Profile profile{type != nullptr ? type->key_hash : static_cast<uint64_t>(graph.TagOf(value)),
                      context_.shapes.SketchOf(value), std::nullopt, DefinedName(side, index)};
      for (const Value variable : context_.mentions.used) {
        const auto guess = guesses_[side].find(variable.bits());
        const uint64_t label = guess != guesses_[side].end()
                                   ? guess->second
                                   : context_.pairing.LabelOf(side, variable);
        if (label != 0)
          (profile.operands ? *profile.operands : profile.operands.emplace()).Add(label);
      }
      profiles[side].push_back(profile);
    }
  }
  const auto score = [&](uint32_t i, uint32_t j) {
    const Profile& a = profiles[kLeft][i];
    const Profile& b = profiles[kRight][j];
    return kAnyPair + a.structure.Likeness(b.structure) + (a.type == b.type ? kSameType : 0) +
           (a.operands && b.operands ? kSameOperands * a.operands->Likeness(*b.operands) : 0) +
           (a.name && a.name == b.name ? kSameName : 0);
  };
  const LikenessAlignment alignment = AlignByLikeness(static_cast<uint32_t>(left.size()),
                                                      static_cast<uint32_t>(right.size()), score);
  is_coarse_ = is_coarse_ || alignment.is_coarse;
  for (const auto& [i, j] : alignment.pairs) Pair(left[i], right[j]);
}

void BlockPlan::Pair(uint32_t lhs, uint32_t rhs) {
  partners_[kLeft][lhs] = rhs;
  partners_[kRight][rhs] = lhs;
}

// A moved pair is listed where its left statement is, after what that one reads.
void BlockPlan::ListEntries() {
  uint32_t rhs = 0;
  const auto add_right_up_to = [&](size_t end) {
    for (; rhs < end; ++rhs) {
      if (partners_[kRight][rhs] == kNone) entries_.push_back({{kNone, rhs}});
    }
  };
  for (uint32_t lhs = 0; lhs < lists_[kLeft].size(); ++lhs) {
    const uint32_t partner = partners_[kLeft][lhs];
    if (partner != kNone && !is_moved_[lhs]) add_right_up_to(partner);
    entries_.push_back({{lhs, partner}, is_moved_[lhs]});
  }
  add_right_up_to(lists_[kRight].size());
}

std::optional<BlockPlan::Item> BlockPlan::Next() {
  if (next_ == entries_.size()) return std::nullopt;
  if (entries_.size() > 1) MoveGapHereIfItBelongs();
  const Entry entry = entries_[next_++];
  Item item{{}, entry.is_moved, std::nullopt};
  for (const Side side : kSides) {
    if (entry.index[side] == kNone) {
      item.neighbour = last_places_[side];
      continue;
    }
    item.statements[side] = lists_[side][entry.index[side]];
    if (side == kLeft || !entry.is_moved) last_places_[side] = item.statements[side]->place;
  }
  return item;
}

bool BlockPlan::FindSlidableGap() {
  const auto is_lone = [&](size_t i, Side side) {
    return i < entries_.size() && entries_[i].index[1 - side] == kNone;
  };
  size_t begin = next_;
  while (begin < entries_.size() && !is_lone(begin, kLeft) && !is_lone(begin, kRight)) ++begin;
  const Side side = is_lone(begin, kLeft) ? kLeft : kRight;
  size_t end = begin;
  while (is_lone(end, side)) ++end;
  size_t earliest = begin;
  for (; begin < end && earliest > next_ && !entries_[earliest - 1].is_moved; --earliest) {
    const std::vector<uint64_t>& keys = keys_[side];
    if (keys[entries_[earliest - 1].index[side]] !=
        keys[entries_[earliest - 1 + (end - begin)].index[side]])
      break;
  }
  slide_ = {earliest, begin, end, side};
  return earliest < begin;
}

void BlockPlan::MoveGapHereIfItBelongs() {
  if (next_ >= slide_.end && !FindSlidableGap()) return;
  if (next_ < slide_.earliest || next_ >= slide_.begin) return;
  const Side side = slide_.side;
  const auto other = static_cast<Side>(1 - side);
  const size_t length = slide_.end - slide_.begin;
  const uint32_t fixed = entries_[next_].index[other];
  const uint32_t planned = entries_[next_].index[side];
  const uint32_t later = entries_[next_ + length].index[side];
  const auto key_of = [&](Side of, uint32_t index) {
    return context_.KeyOf(of, lists_[of][index].value, def_mode_);
  };
  const uint64_t wanted = key_of(other, fixed);
  if (key_of(side, planned) == wanted) {
    const std::optional<std::string_view> name = DefinedName(other, fixed);
    const bool names_prefer_later =
        name && DefinedName(side, planned) != name && DefinedName(side, later) == name;
    if (!names_prefer_later || key_of(side, later) != wanted) return;
  }
  for (size_t i = slide_.end; i-- > next_;) {
    entries_[i].index[other] = i >= next_ + length ? entries_[i - length].index[other] : kNone;
  }
  slide_.begin = next_;
}

// Leaves the statement's mentions in the context.
std::optional<std::string_view> BlockPlan::DefinedName(Side side, uint32_t index) {
  context_.readers[side].ReadMentions(lists_[side][index].value, def_mode_, context_.mentions);
  if (context_.mentions.defined.empty()) return std::nullopt;
  return NameOf(context_.shapes.graph(), context_.mentions.defined[0]);
}

}  // namespace irlens
