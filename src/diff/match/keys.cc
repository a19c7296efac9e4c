#include "diff/match/keys.h"

#include <algorithm>

#include "diff/match/key_tally.h"

namespace irlens {
namespace {

using Keys = Both<PerStatement<uint64_t>>;

// In the place of a key: the statement is left out of a count.
constexpr uint64_t kNoKey = 0;

// How often a statement's key occurs on the other side.
enum class Twins : uint8_t { kNone, kOne, kSeveral };

Both<PerStatement<Twins>> CountTwins(Draft& draft, const Keys& keys) {
  const auto keyed = [&](Side side) {
    return std::ranges::count_if(keys[side].all(), [](uint64_t key) { return key != kNoKey; });
  };
  KeyTally tally(keyed(kLeft) + keyed(kRight));
  for (const Side side : kSides) {
    for (const StatementId id : draft.ids(side)) {
      if (keys[side][id] != kNoKey) tally.Add(side, keys[side][id]);
    }
  }
  Both<PerStatement<Twins>> twins{PerStatement<Twins>(draft.range(kLeft)),
                                  PerStatement<Twins>(draft.range(kRight))};
  for (const Side side : kSides) {
    for (const StatementId id : draft.ids(side)) {
      if (keys[side][id] == kNoKey) continue;
      const Both<uint32_t> count = tally.CountOf(keys[side][id]);
      if (count[Other(side)] == 0) continue;
      twins[side][id] = count[kLeft] + count[kRight] == 2 ? Twins::kOne : Twins::kSeveral;
    }
  }
  return twins;
}

Keys Blank(Draft& draft) {
  return {PerStatement<uint64_t>(draft.range(kLeft)), PerStatement<uint64_t>(draft.range(kRight))};
}

uint64_t LabelledKey(Draft& draft, Side side, StatementId id) {
  uint64_t key = Blend(draft[side][id].head, 1);
  for (const VariableId used : draft[side].UsedBy(id))
    key = Blend(key, draft.variable(side, used).label);
  return key;
}

// Value numbers: a variable stands for the statement that defines it. They tell repeated
// statements apart, but an edit changes all those after it, so only unique twins keep theirs.
Keys UniqueNumbers(Draft& draft) {
  Keys numbers = Blank(draft);
  Both<std::vector<VariableId>> numbered;
  for (const Side side : kSides) {
    for (const StatementId id : draft.ids(side)) {
      const Statement& statement = draft[side][id];
      uint64_t label = numbers[side][id] = statement.is_lone()
                                               ? Blend(LabelledKey(draft, side, id), 2)
                                               : Blend(side == kLeft ? id : statement.partner, 3);
      for (const VariableId defined : draft[side].DefinedBy(id)) {
        if (draft.variable(side, defined).label != 0) continue;
        draft.variable(side, defined).label = ++label;
        numbered[side].push_back(defined);
      }
    }
  }
  const auto twins = CountTwins(draft, numbers);
  for (const Side side : kSides) {
    for (const VariableId id : numbered[side]) {
      Variable& variable = draft.variable(side, id);
      if (twins[side][variable.definer] != Twins::kOne) variable.label = 0;
    }
    for (const StatementId id : draft.ids(side)) {
      if (twins[side][id] != Twins::kOne) numbers[side][id] = kNoKey;
    }
  }
  return numbers;
}

// The statements of a container that each side has just once can pair only with each other.
void KeyUniqueContainers(Draft& draft, Keys& keys) {
  Keys wholes = Blank(draft);
  for (const Side side : kSides) {
    const StatementTree& tree = draft[side];
    for (const StatementId id : std::views::reverse(draft.ids(side))) {
      uint64_t& whole = wholes[side][id];
      whole = Blend(whole, LabelledKey(draft, side, id));
      if (const StatementId parent = tree[id].parent; draft.range(side).Contains(parent))
        wholes[side][parent] = Blend(wholes[side][parent], whole);
      if (tree[id].end == id + 1) whole = kNoKey;
    }
  }
  const auto twins = CountTwins(draft, wholes);
  for (const Side side : kSides) {
    for (StatementId id = draft.range(side).begin; id < draft.range(side).end;) {
      const StatementId container = id++;
      if (twins[side][container] != Twins::kOne) continue;
      for (id = container; id < draft[side][container].end; ++id) {
        if (keys[side][id] == kNoKey)
          keys[side][id] = Blend(wholes[side][container], id - container);
      }
    }
  }
}

}  // namespace

StatementKeys ChooseKeys(Draft& draft) {
  Keys blunt = UniqueNumbers(draft);
  KeyUniqueContainers(draft, blunt);
  Keys sharp = Blank(draft);
  for (const Side side : kSides) {
    for (const StatementId id : draft.ids(side)) {
      if (blunt[side][id] == kNoKey) sharp[side][id] = LabelledKey(draft, side, id);
    }
  }
  const auto twins = CountTwins(draft, sharp);
  for (const Side side : kSides) {
    for (const StatementId id : draft.ids(side)) {
      if (blunt[side][id] == kNoKey) blunt[side][id] = Blend(draft[side][id].head, 4);
      if (twins[side][id] == Twins::kNone) sharp[side][id] = blunt[side][id];
    }
  }
  return {std::move(sharp), std::move(blunt)};
}

}  // namespace irlens
