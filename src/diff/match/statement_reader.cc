#include "diff/match/statement_reader.h"

#include <ranges>
#include <utility>

namespace irlens {
namespace {

// A shared statement is listed at each occurrence, which could take for ever if they nest. Past
// this many, a repeat is a leaf, and is compared once as a whole.
constexpr size_t kMostRepeatedStatements = size_t{1} << 12;

}  // namespace

Place StatementReader::Enter(Place parent, StepKind kind, uint32_t position) {
  const Value owner = places_[parent].value;
  Value value = kind == StepKind::kMapItem ? graph_.ValueAt(owner, position)
                                           : graph_.SlotsOf(owner)[position];
  Place place = places_.Add(parent, {kind, position, {}}, value);
  if (!shapes_.view().ignores_attrs()) return place;
  while (const auto body = shapes_.view().IgnoredAnnotationBody(value)) {
    value = graph_.FieldOf(value, *body);
    place = places_.Add(place, {StepKind::kAttr, *body, {}}, value);
  }
  return place;
}

StatementRange StatementReader::Read(std::span<const Block> blocks, StatementId owner) {
  const StatementId begin = tree_.size();
  for (const Block& block : std::views::reverse(blocks)) {
    // This meets every type below, so that the outline knows whether there are operations.
    if (!has_functions_) shapes_.Of(places_[block.place].value);
    pending_.push_back({Job::kField, block.place, owner, block.number, block.def_mode});
  }
  while (!pending_.empty()) {
    const Pending next = pending_.back();
    pending_.pop_back();
    const Value value = places_[next.place].value;
    if (next.job == Job::kEndBlocks) {
      tree_[next.parent].end = tree_[next.parent].scope_end = tree_.size();
    } else if (next.job == Job::kEndSequels) {
      tree_[next.parent].scope_end = tree_.size();
    } else if (next.job == Job::kField && IsSequence(graph_.TagOf(value))) {
      QueueItems(next);
    } else if (next.job != Job::kField || !value.is_none()) {
      if (next.job == Job::kList || !QueueOperands(next)) List(next);
    }
  }
  return {begin, tree_.size()};
}

// An item is a statement even if it is None, or a list itself.
void StatementReader::QueueItems(const Pending& list) {
  const std::span<const Value> items = graph_.ItemsOf(places_[list.place].value);
  for (auto i = static_cast<uint32_t>(items.size()); i-- > 0;) {
    Pending& item = pending_.emplace_back(list);
    item.job = Job::kItem;
    item.place = Enter(list.place, StepKind::kArrayItem, i);
    item.is_redundant =
        list.is_in_list || (i > 0 && graph_.FindType(items[i - 1]) == graph_.FindType(items[i]));
  }
}

// Queues the statement behind the operations that its header reads. False if it need not wait.
bool StatementReader::QueueOperands(const Pending& next) {
  Outline& outline = shapes_.outline();
  if (!outline.has_operations()) return false;
  if (outline.IsOperation(places_[next.place].value) &&
      !searched_for_operands_.Insert(places_[next.place].value)) {
    return next.job == Job::kOperand;
  }
  pending_.emplace_back(next).job = Job::kList;
  // Right to left, so that they are taken left to right.
  std::vector<std::pair<Place, bool>> open{{next.place, false}};
  while (!open.empty()) {
    const auto [place, is_operand] = open.back();
    open.pop_back();
    if (is_operand) {
      pending_.emplace_back(next).job = Job::kOperand;
      pending_.back().place = place;
      continue;
    }
    const Value node = places_[place].value;
    const Type* type = graph_.FindType(node);
    const bool is_binding = type != nullptr && outline.Of(*type).is_binding;
    const auto add = [&, parent = place](StepKind kind, uint32_t slot) {
      const Value child = graph_.SlotsOf(node)[slot];
      if (!HasChildren(graph_.TagOf(child)) || outline.IsVariable(child)) return;
      const bool stands_alone = outline.IsOperation(child) && !is_binding;
      if (stands_alone || searched_for_operands_.Insert(child))
        open.emplace_back(Enter(parent, kind, slot), stands_alone);
    };
    if (type != nullptr) {
      for (const Child child : type->children) {
        if (outline.Of(*type).sections[child.field] == Section::kHeader)
          add(StepKind::kAttr, child.field);
      }
    } else if (IsSequence(graph_.TagOf(node))) {
      for (uint32_t i = 0; i < graph_.ItemsOf(node).size(); ++i) add(StepKind::kArrayItem, i);
    }
  }
  return true;
}

void StatementReader::List(Pending next) {
  const Value value = places_[next.place].value;
  const uint32_t* function = value.is_node() ? functions_.Find(value) : nullptr;
  if (function != nullptr && *function == kNoIndex) return;
  const Type* type = function == nullptr ? graph_.FindType(value) : nullptr;
  const TypeOutline* outline = type != nullptr ? &shapes_.outline().Of(*type) : nullptr;
  const bool is_known_operation = outline != nullptr && outline->is_operation &&
                                  Find(value) != nullptr && Find(value)->definer != kNoIndex;
  bool expands = outline != nullptr && !outline->is_open && !is_known_operation &&
                 (outline->is_compound || outline->core);
  const bool may_recur = next.may_recur;
  if (expands && graph_.HeaderOf(value).shared()) {
    next.may_recur = true;
    if (!expanded_.Insert(value)) {
      next.is_repeat = true;
      expands = repeated_statements_ < kMostRepeatedStatements;
    }
  }
  repeated_statements_ += static_cast<size_t>(next.is_repeat);
  if (expands && IsMereList(next, *type)) {
    next.is_in_list = true;
    QueueFields(next, Section::kSequel);
    return;
  }

  const StatementId id = tree_.size();
  Statement& statement = tree_.statements.emplace_back();
  statement.value = value;
  statement.place = next.place;
  statement.parent = next.parent;
  statement.end = statement.scope_end = id + 1;
  statement.block = next.block;
  statement.def_mode = next.def_mode;
  statement.may_recur = may_recur;
  if (function != nullptr) {
    statement.function = *function;
    statement.head = Blend(*function, 0);
    return;
  }
  const bool is_name = is_known_operation ||
                       (next.def_mode == DefMode::kNone && shapes_.outline().IsVariable(value));
  statement.head = is_name ? 0 : expands ? shapes_.OfHeader(value) : shapes_.Of(value);
  ReadMentions(id);
  if (!expands) return;

  statement.lists_sequels = true;
  next.is_in_list = outline->is_transparent;
  if (outline->is_binding && !outline->is_transparent) {
    pending_.push_back({Job::kEndSequels, next.place, id, 0, next.def_mode});
    QueueFields(next, Section::kSequel);
  }
  std::vector<Block> blocks;
  AddBlocksOf(next.place, next.def_mode, outline->is_transparent, blocks);
  if (blocks.empty()) return;
  statement.is_container = true;
  pending_.push_back({Job::kEndBlocks, next.place, id, 0, next.def_mode});
  for (const Block& block : std::views::reverse(blocks)) {
    pending_.push_back({Job::kField, block.place, id, block.number, block.def_mode, next.may_recur,
                        next.is_repeat, next.is_in_list});
  }
}

// A transparent node is left out only where its statements imply it. Elsewhere, as for a sequence
// inside a sequence, it is a statement, so that a difference in nesting is found like any other.
bool StatementReader::IsMereList(const Pending& next, const Type& type) {
  const TypeOutline& outline = shapes_.outline().Of(type);
  if (!outline.is_transparent || next.is_redundant) return false;
  // A region is there however few statements it has.
  if (type.is_scope) return true;
  const Value node = places_[next.place].value;
  size_t count = 0;
  for (const Child child : type.children) {
    if (outline.sections[child.field] == Section::kSequel)
      count += graph_.SlotsOf(graph_.FieldOf(node, child.field)).size();
  }
  const bool is_item = places_[next.place].step.kind == StepKind::kArrayItem;
  return count >= (is_item ? 1 : 2);
}

void StatementReader::QueueFields(Pending inner, Section section) {
  const Place owner = inner.place;
  const Type& type = graph_.TypeOf(places_[owner].value);
  inner.job = Job::kField;
  inner.is_redundant = false;
  for (const Child child : std::views::reverse(type.children)) {
    if (shapes_.outline().Of(type).sections[child.field] != section) continue;
    inner.place = Enter(owner, StepKind::kAttr, child.field);
    pending_.push_back(inner);
  }
}

void StatementReader::AddBlocksOf(Place place, DefMode def_mode, bool with_sequels,
                                  std::vector<Block>& blocks) {
  const Type* type = graph_.FindType(places_[place].value);
  if (type != nullptr && shapes_.outline().Of(*type).core) {
    place = Enter(place, StepKind::kAttr, *shapes_.outline().Of(*type).core);
    type = graph_.FindType(places_[place].value);
  }
  if (type == nullptr) return;
  for (const auto [field, role] : type->children) {
    const Section section = shapes_.outline().Of(*type).sections[field];
    if (section == Section::kBlock || (with_sequels && section == Section::kSequel)) {
      blocks.push_back(
          {Enter(place, StepKind::kAttr, field), DefModeOfChild(*type, role, def_mode), field});
    }
  }
}

void StatementReader::ReadMentions(StatementId id) {
  Statement& statement = tree_[id];
  const auto& found = mentions_.Read(statement.value, statement.def_mode);
  const auto add = [&](bool definitions) {
    for (const auto [node, may_define] : found) {
      const VariableId variable = IdOf(node);
      Variable& state = tree_.variables[variable];
      if (last_mentions_[variable] == id + 1) continue;
      if (definitions && (!may_define || state.definer != kNoIndex)) continue;
      last_mentions_[variable] = id + 1;
      tree_.mentions.push_back(variable);
      if (definitions) state.definer = id;
      state.is_used = state.is_used || !definitions;
    }
    return static_cast<uint32_t>(tree_.mentions.size());
  };
  statement.first_definition = static_cast<uint32_t>(tree_.mentions.size());
  statement.first_use = add(true);
  statement.last_use = add(false);
}

VariableId StatementReader::IdOf(Value variable) {
  uint32_t& known = ids_[variable];
  if (known == 0) {
    tree_.variables.push_back({variable});
    last_mentions_.push_back(0);
    known = static_cast<uint32_t>(tree_.variables.size());
  }
  return known - 1;
}

const Variable* StatementReader::Find(Value variable) const {
  const uint32_t known = variable.is_node() ? ids_.Get(variable) : 0;
  return known == 0 ? nullptr : &tree_.variables[known - 1];
}

}  // namespace irlens
