// The half of Differ that goes from one statement to the next.

#include <algorithm>

#include "diff/changes/differ.h"
#include "diff/match/match_blocks.h"
#include "graph/text.h"

namespace irlens {
namespace {

// Enough to name a list and a position in it.
constexpr size_t kStepsInPosition = 2;
// Keeps the check of a scope O(1). Past so many new statements, their own lines show the scope.
constexpr StatementId kMostStatementsPassed = 32;

}  // namespace

void Differ::MatchBody(const Task& task) {
  Body body;
  for (const Side side : kSides) {
    std::vector<Block> blocks;
    if (task.job == Job::kMatchLists) {
      blocks.push_back({task.at[side], task.setting.def_mode, 0});
    } else {
      readers_[side].AddBlocksOf(task.at[side], task.setting.def_mode, true, blocks);
    }
    // Blocks of two types have nothing to do with each other's numbers.
    const Type* type = graph_.FindType(At(kLeft, task.at[kLeft]));
    const Type* other = graph_.FindType(At(kRight, task.at[kRight]));
    if (type == nullptr || other == nullptr || type->layout != other->layout) {
      for (Block& block : blocks) block.number = 0;
    }
    body.ranges[side] = readers_[side].Read(blocks, ledger_[task.setting.unit].statement[side]);
  }
  if (!MatchBlocks(shapes_, readers_, body.ranges, pairing_))
    result_.coarse.push_back({function_, {task.at[kLeft], task.at[kRight]}});
  bodies_.push_back(std::move(body));
  tasks_.push_back({Job::kAdvanceBody, task.at, task.setting});
}

// Goes on to the next pair. A pair is listed where its left statement is, and an added statement
// before the next pair that is in place.
void Differ::AdvanceBody(const Task& task) {
  Body& body = bodies_.back();
  auto& [left, right] = body.ranges;
  const auto add_up_to = [&](StatementId end) {
    while (body.ranges[kRight].begin < end) {
      if (Tree(kRight)[body.ranges[kRight].begin].is_lone()) {
        ReportLone(kRight, body);
      } else {
        ++body.ranges[kRight].begin;
      }
    }
  };
  while (left.size() > 0 && Tree(kLeft)[left.begin].is_lone()) ReportLone(kLeft, body);
  const bool is_done = left.size() == 0;
  if (is_done) {
    add_up_to(right.end);
  } else if (Tree(kLeft)[left.begin].placement == Placement::kInPlace) {
    add_up_to(Tree(kLeft)[left.begin].partner);
  }
  while (!body.containers.empty() &&
         Tree(kLeft)[ledger_[body.containers.back()].statement[kLeft]].end <= left.begin) {
    CloseUnit(body.containers.back());
    body.containers.pop_back();
  }
  if (is_done) {
    bodies_.pop_back();
    return;
  }
  tasks_.push_back(task);
  CompareStatements(left.begin++, body);
}

void Differ::CompareStatements(StatementId lhs, Body& body) {
  const Statement& left = Tree(kLeft)[lhs];
  const Statement& right = Tree(kRight)[left.partner];
  const Both<StatementId> pair{lhs, left.partner};
  const bool has_moved = left.placement != Placement::kInPlace;
  if (!has_moved && !left.value.is_node() && left.value == right.value) return;
  const Type* type = graph_.FindType(left.value);
  Setting setting;
  setting.unit = ledger_.Open(pair);
  setting.def_mode = left.def_mode;
  setting.is_open =
      type != nullptr ? outline_.Of(*type).is_open : HasChildren(graph_.TagOf(left.value));
  setting.is_statement = true;
  setting.lists_blocks = left.is_container;
  setting.lists_sequels = left.lists_sequels || right.lists_sequels;
  for (const Side side : kSides) {
    const std::optional<UnitId> wrapper = body.wrappers[side];
    if (wrapper && Tree(side)[ledger_[*wrapper].statement[side]].end > pair[side])
      ledger_[setting.unit].nearby = wrapper;
  }
  for (const VariableId defined : Tree(kLeft).DefinedBy(lhs))
    defining_unit_.Set(Tree(kLeft).variables[defined].node, setting.unit);
  // Operations have no order but that of their operands.
  if (has_moved && (!outline_.IsOperation(left.value) || outline_.Of(*type).is_binding))
    ReportMove(pair, setting.unit);
  if (left.function != kNoIndex && left.function == right.function) return;
  CompareScopes(pair, setting);
  const Places at{left.place, right.place};
  if (left.is_container) {
    body.containers.push_back(setting.unit);
  } else {
    tasks_.push_back({Job::kCloseUnit, at, setting});
  }
  tasks_.push_back({Job::kCompare, at, setting});
}

// What follows a let is listed beside it, so the lists alone do not say where its body ends.
void Differ::CompareScopes(Both<StatementId> pair, const Setting& setting) {
  if (Tree(kLeft)[pair[kLeft]].placement != Placement::kInPlace || !setting.lists_sequels ||
      !HasChildren(graph_.TagOf(Tree(kLeft)[pair[kLeft]].value)))
    return;
  for (const Side side : kSides) {
    const Statement& let = Tree(side)[pair[side]];
    const Statement& other = Tree(Other(side))[pair[Other(side)]];
    if (other.scope_end == other.end || !outline_.Of(graph_.TypeOf(let.value)).is_binding) continue;
    const StatementId end = std::min(let.scope_end + kMostStatementsPassed, Tree(side).size());
    StatementId next = let.scope_end;
    while (next < end && Tree(side)[next].is_lone()) ++next;
    if (next == end || Tree(side)[next].placement != Placement::kInPlace ||
        !StatementRange{other.end, other.scope_end}.Contains(Tree(side)[next].partner))
      continue;
    Report({Difference::Kind::kUnwritten,
            {Tree(kLeft)[pair[kLeft]].place, Tree(kRight)[pair[kRight]].place},
            Concat("only on the ", side == kLeft ? "right" : "left", " does the scope of ",
                   SummaryOf(side, pair[side]), " include ", SummaryOf(side, next))},
           setting);
    return;
  }
}

void Differ::CloseUnit(UnitId unit) {
  ledger_.Close(unit);
  for (const Side side : kSides) {
    for (const VariableId defined : Tree(side).DefinedBy(ledger_[unit].statement[side])) {
      const Value variable = Tree(side).variables[defined].node;
      if (!pairing_.PartnerOf(side, variable)) ledger_.NoteOrphan(side, variable, unit);
    }
  }
}

std::string Differ::SummaryOf(Side side, StatementId id) {
  const std::span<const VariableId> defined = Tree(side).DefinedBy(id);
  return wording_.Summary(Tree(side)[id].value,
                          defined.empty() ? Value() : Tree(side).variables[defined[0]].node);
}

void Differ::ReportMove(Both<StatementId> pair, UnitId unit) {
  const Statement& left = Tree(kLeft)[pair[kLeft]];
  const Statement& right = Tree(kRight)[pair[kRight]];
  const std::string from = wording_.Tail(kLeft, left.place, kStepsInPosition);
  const std::string to = wording_.Tail(kRight, right.place, kStepsInPosition);
  const std::string how = left.placement == Placement::kReordered ? " has another place in its nest"
                          : from == to ? " moved"
                                       : Concat(" moved from ", from, " to ", to);
  ledger_.RecordWhole(unit, Change::Kind::kMoved, {left.place, right.place},
                      SummaryOf(kLeft, pair[kLeft]) + how);
}

// Reports the next statement of a side, and passes it with all that it alone holds.
void Differ::ReportLone(Side side, Body& body) {
  const StatementId id = body.ranges[side].begin;
  const StatementTree& tree = Tree(side);
  const Statement& statement = tree[id];
  Both<StatementId> only{kNoIndex, kNoIndex};
  only[side] = id;
  PlacePair at;
  at[side] = statement.place;
  const UnitId unit = ledger_.Open(only);
  ledger_.RecordWhole(
      unit, side == kLeft ? Change::Kind::kRemoved : Change::Kind::kAdded, at,
      Concat("only the ", side == kLeft ? "left" : "right", " has ", SummaryOf(side, id),
             statement.is_wrapper ? " around these statements" : ""));
  if (statement.is_wrapper) body.wrappers[side] = unit;
  body.ranges[side].begin = statement.is_wrapper ? id + 1 : statement.end;
  for (StatementId each = id; each < body.ranges[side].begin; ++each) {
    for (const VariableId defined : tree.DefinedBy(each))
      ledger_.NoteOrphan(side, tree.variables[defined].node, unit);
  }
  // A variable can change its kind when it stops or starts being the result.
  for (const VariableId used : tree.UsedBy(id)) {
    const Value variable = tree.variables[used].node;
    const std::optional<Value> lhs = side == kLeft ? variable : pairing_.PartnerOf(side, variable);
    const UnitId* source = lhs ? defining_unit_.Find(*lhs) : nullptr;
    if (source != nullptr && !ledger_[*source].nearby) ledger_[*source].nearby = unit;
  }
}

}  // namespace irlens
