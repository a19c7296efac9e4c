// The half of Differ that goes from one statement to the next.

#include <map>

#include "diff/differ.h"
#include "graph/text.h"

namespace irlens {
namespace {

constexpr size_t kStepsInPosition = 2;
constexpr float kLikenessOfOneBody = 0.4F;

PlacePair OnlyOn(Side side, Place place) {
  return side == kLeft ? PlacePair{place, std::nullopt} : PlacePair{std::nullopt, place};
}

}  // namespace

void Differ::OpenBlock(Places at, const Setting& setting) {
  open_blocks_.push_back(std::make_unique<BlockPlan>(context_, at, setting.def_mode));
  if (open_blocks_.back()->is_coarse())
    result_.coarse.push_back({function_, {at[kLeft], at[kRight]}});
  tasks_.push_back({Job::kAdvanceBlock, at, setting});
}

// A pass may turn a loop into another kind of scope, and edit what is inside too.
void Differ::OpenBodiesIfAlike(Places at, const Setting& setting) {
  const std::vector<Place> left = context_.readers[kLeft].BlocksOf(at[kLeft]);
  const std::vector<Place> right = context_.readers[kRight].BlocksOf(at[kRight]);
  if (left.empty() || right.empty()) return;
  const auto defines_variables = [&](Side side) {
    context_.readers[side].ReadMentions(At(side, at[side]), setting.def_mode, context_.mentions);
    return !context_.mentions.defined.empty();
  };
  if (defines_variables(kLeft) != defines_variables(kRight)) return;
  const auto sketch_of = [&](Side side) { return context_.shapes.SketchOf(At(side, at[side])); };
  if (sketch_of(kLeft).Likeness(sketch_of(kRight)) < kLikenessOfOneBody) return;
  // The body is the last block that holds anything.
  const auto body_in = [&](Side side, const std::vector<Place>& blocks) {
    const auto last = std::find_if(blocks.rbegin(), blocks.rend(),
                                   [&](Place block) { return !At(side, block).is_none(); });
    return last != blocks.rend() ? *last : blocks.back();
  };
  Setting inner = setting;
  inner.is_statement = inner.lists_sequels = false;
  tasks_.push_back({Job::kOpenBlock, {body_in(kLeft, left), body_in(kRight, right)}, inner});
}

void Differ::AdvanceBlock(const Task& task) {
  const std::optional<BlockPlan::Item> item = open_blocks_.back()->Next();
  // Dropping the plan with its last item keeps deep nesting small.
  if (open_blocks_.back()->is_finished()) {
    open_blocks_.pop_back();
  } else {
    tasks_.push_back(task);
  }
  if (!item) return;
  if (item->statements[kLeft] && item->statements[kRight]) {
    CompareStatements(*item, task.setting.def_mode);
  } else {
    ReportLone(*item, task);
  }
}

void Differ::CompareStatements(const BlockPlan::Item& item, DefMode def_mode) {
  const Statement& lhs = *item.statements[kLeft];
  const Statement& rhs = *item.statements[kRight];
  if (!item.is_moved && !lhs.value.is_node() && lhs.value == rhs.value) return;
  const Places at = {lhs.place, rhs.place};
  const Type* type = graph_.FindType(lhs.value);
  Setting setting;
  setting.unit = ledger_.Open({lhs.place, rhs.place});
  setting.def_mode = def_mode;
  setting.is_open =
      type != nullptr ? outline_.Of(*type).is_open : HasChildren(graph_.TagOf(lhs.value));
  setting.is_statement = true;
  setting.lists_sequels = !lhs.keeps_sequels || !rhs.keeps_sequels;
  // Operations have no order but that of their operands.
  const bool is_unordered = outline_.IsOperation(lhs.value) && !outline_.Of(*type).is_binding;
  if (item.is_moved && !is_unordered)
    ledger_.RecordWhole(setting.unit, Change::Kind::kMoved, {lhs.place, rhs.place},
                        MoveReason(at, def_mode));
  tasks_.push_back({Job::kCloseUnit, at, setting});
  tasks_.push_back({Job::kCompare, at, setting});
}

std::string Differ::MoveReason(Places at, DefMode def_mode) {
  context_.readers[kLeft].ReadMentions(At(kLeft, at[kLeft]), def_mode, context_.mentions);
  const std::string from = wording_.Tail(kLeft, at[kLeft], kStepsInPosition);
  const std::string to = wording_.Tail(kRight, at[kRight], kStepsInPosition);
  return Concat(wording_.Summary(At(kLeft, at[kLeft]), context_.mentions), " moved",
                from == to ? "" : Concat(" from ", from, " to ", to));
}

void Differ::ReportLone(const BlockPlan::Item& item, const Task& block) {
  const Side side = item.statements[kLeft] ? kLeft : kRight;
  const Statement& statement = *item.statements[side];
  const DefMode def_mode = block.setting.def_mode;
  const UnitId unit = ledger_.Open(OnlyOn(side, statement.place));
  const PlacePair owner = ledger_[block.setting.unit].statement;
  ledger_[unit].neighbour = item.neighbour ? item.neighbour : side == kLeft ? owner.rhs : owner.lhs;
  NoteOrphans(side, statement.place, def_mode, unit);
  ledger_.RecordWhole(unit, side == kLeft ? Change::Kind::kRemoved : Change::Kind::kAdded,
                      OnlyOn(side, statement.place),
                      Concat("only the ", side == kLeft ? "left" : "right", " has ",
                             wording_.Summary(statement.value, context_.mentions),
                             statement.is_wrapper ? " around these statements" : ""));
  for (const Value used : context_.mentions.used) {
    const std::optional<Value> lhs =
        side == kLeft ? used : context_.pairing.PartnerOf(kRight, used);
    // A variable can change its kind when it stops or starts being the result.
    const UnitId* source = lhs ? defining_unit_.Find(*lhs) : nullptr;
    if (source != nullptr && ledger_[*source].changes_variable_kind)
      ledger_[*source].downstream = unit;
  }
  if (!statement.is_wrapper) lone_statements_.push_back({side, statement.place, def_mode, unit});
}

// Leaves the mentions of the value in the context.
void Differ::NoteOrphans(Side side, Place place, DefMode def_mode, UnitId unit) {
  context_.readers[side].ReadMentions(At(side, place), def_mode, context_.mentions);
  for (const Value variable : context_.mentions.defined) {
    if (context_.pairing.PartnerOf(side, variable)) continue;
    ledger_.NoteOrphan(side, variable, unit);
    bound_at_[side].Set(variable, place);
  }
}

// A statement that one block lost and another gained, reading the same variables, has moved.
void Differ::FindMovesBetweenBlocks() {
  const auto key_of = [&](const LoneStatement& lone) {
    return context_.KeyOf(lone.side, At(lone.side, lone.place), lone.def_mode);
  };
  std::map<uint64_t, std::vector<const LoneStatement*>> added;
  for (auto lone = lone_statements_.rbegin(); lone != lone_statements_.rend(); ++lone) {
    if (lone->side == kRight) added[key_of(*lone)].push_back(&*lone);
  }
  for (const LoneStatement& removed : lone_statements_) {
    // Equal scalars in two lists are more likely a coincidence.
    const Value statement = At(removed.side, removed.place);
    if (removed.side != kLeft || !HasChildren(graph_.TagOf(statement))) continue;
    const auto found = added.find(key_of(removed));
    if (found == added.end() || found->second.empty()) continue;
    const LoneStatement& twin = *found->second.back();
    found->second.pop_back();
    const PlacePair both{removed.place, twin.place};
    ledger_.RecordWhole(removed.unit, Change::Kind::kMoved, both,
                        MoveReason({removed.place, twin.place}, removed.def_mode));
    ledger_[removed.unit].statement = both;
    ledger_[removed.unit].neighbour.reset();
    ledger_[twin.unit].merged_into = removed.unit;
  }
}

}  // namespace irlens
