#include "diff/statements.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>

namespace irlens {
namespace {

constexpr int kMostNodesRead = 128;
constexpr size_t kMostRepeatedExpansions = size_t{1} << 14;

}  // namespace

Place StatementReader::Enter(Place parent, StepKind kind, uint32_t position) {
  const Value owner = places_[parent].value;
  Value value = kind == StepKind::kMapItem ? graph_.ValueAt(owner, position)
                                           : graph_.SlotsOf(owner)[position];
  Place place = places_.Add(parent, {kind, position, {}}, value);
  while (const auto body = shapes_.view().IgnoredAnnotationBody(value)) {
    value = graph_.FieldOf(value, *body);
    place = places_.Add(place, {StepKind::kAttr, *body, {}}, value);
  }
  return place;
}

std::vector<Statement> StatementReader::Flatten(Place place) {
  struct Pending {
    Place place;
    // An item of a list is a statement even if it is None, or a list itself.
    bool is_item;
    // An operation that the statement after it needs.
    bool is_operand = false;
    bool has_operands = false;
  };
  std::vector<Statement> statements;
  std::vector<Pending> pending{{place, false}};
  std::unordered_set<uint32_t> expanded;
  std::vector<Place> sequels;
  const Value block = places_[place].value;
  // Expanding a shared list each time could take for ever, and once in each block is quadratic.
  const bool may_repeat = repeated_expansions_ < kMostRepeatedExpansions;
  const auto may_expand = [&](Value shared) {
    if (!expanded.insert(shared.bits()).second) return false;
    if (first_blocks_.Find(shared) == nullptr) first_blocks_.Set(shared, block);
    if (shared == block || *first_blocks_.Find(shared) == block) return true;
    ++repeated_expansions_;
    return may_repeat;
  };
  NodeSet searched;
  std::vector<Place> operands;
  while (!pending.empty()) {
    const Pending next = pending.back();
    pending.pop_back();
    const Value value = places_[next.place].value;
    if (!next.is_item && value.is_none()) continue;
    if (!next.is_item && IsSequence(graph_.TagOf(value))) {
      for (auto i = static_cast<uint32_t>(graph_.ItemsOf(value).size()); i-- > 0;) {
        pending.push_back({Enter(next.place, StepKind::kArrayItem, i), true});
      }
      continue;
    }
    const bool is_operation = shapes_.outline().IsOperation(value);
    if (!next.has_operands && shapes_.outline().has_operations()) {
      if (is_operation) {
        if (homes_.Find(value) == nullptr) homes_.Set(value, block);
        const bool is_new = *homes_.Find(value) == block && searched.Insert(value);
        if (!is_new && next.is_operand) continue;
        if (!is_new) {
          statements.push_back({value, next.place, false, true});
          continue;
        }
      }
      pending.push_back({next.place, next.is_item, next.is_operand, true});
      operands.clear();
      AddOperands(next.place, searched, operands);
      for (const Place operand : std::views::reverse(operands))
        pending.push_back({operand, true, true});
      continue;
    }
    sequels.clear();
    AddPlacesIn(next.place, Section::kSequel, sequels);
    if (!sequels.empty() && shapes_.view().MayRecur(graph_.HeaderOf(value)) && !may_expand(value)) {
      statements.push_back({value, next.place, false, true});
      continue;
    }
    if (sequels.empty() || !shapes_.outline().Of(graph_.TypeOf(value)).is_transparent)
      statements.push_back({value, next.place});
    for (auto sequel = sequels.rbegin(); sequel != sequels.rend(); ++sequel)
      pending.push_back({*sequel, false});
  }
  return statements;
}

// The operations that a statement's header reads, left to right.
void StatementReader::AddOperands(Place statement, NodeSet& searched,
                                  std::vector<Place>& operands) {
  Outline& outline = shapes_.outline();
  std::vector<std::pair<Place, bool>> pending{{statement, false}};
  while (!pending.empty()) {
    const auto [place, is_operand] = pending.back();
    pending.pop_back();
    if (is_operand) {
      operands.push_back(place);
      continue;
    }
    const Value node = places_[place].value;
    const Type* type = graph_.FindType(node);
    const bool is_binding = type != nullptr && outline.Of(*type).is_binding;
    const auto add = [&, parent = place](StepKind kind, uint32_t slot) {
      const Value child = graph_.SlotsOf(node)[slot];
      if (!HasChildren(graph_.TagOf(child)) || outline.IsVariable(child)) return;
      const bool stands_alone = outline.IsOperation(child) && !is_binding;
      if (stands_alone || searched.Insert(child))
        pending.emplace_back(Enter(parent, kind, slot), stands_alone);
    };
    if (type != nullptr) {
      for (const Child child : std::views::reverse(type->children)) {
        if (outline.Of(*type).sections[child.field] == Section::kHeader)
          add(StepKind::kAttr, child.field);
      }
    } else if (IsSequence(graph_.TagOf(node))) {
      for (auto i = static_cast<uint32_t>(graph_.ItemsOf(node).size()); i-- > 0;)
        add(StepKind::kArrayItem, i);
    }
  }
}

std::vector<Place> StatementReader::BlocksOf(Place place) {
  if (const Type* type = graph_.FindType(places_[place].value)) {
    if (const auto core = shapes_.outline().Of(*type).core)
      place = Enter(place, StepKind::kAttr, *core);
  }
  std::vector<Place> blocks;
  AddPlacesIn(place, Section::kBlock, blocks);
  return blocks;
}

std::vector<Statement> StatementReader::Nested(const Statement& statement) {
  std::vector<Statement> nested;
  for (const Place block : BlocksOf(statement.place)) {
    const std::vector<Statement> more = Flatten(block);
    nested.insert(nested.end(), more.begin(), more.end());
  }
  return nested;
}

void StatementReader::AddPlacesIn(Place place, Section section, std::vector<Place>& places) {
  const Type* type = graph_.FindType(places_[place].value);
  if (type == nullptr || !shapes_.outline().Of(*type).is_compound) return;
  for (const Child child : type->children) {
    if (shapes_.outline().Of(*type).sections[child.field] == section)
      places.push_back(Enter(place, StepKind::kAttr, child.field));
  }
}

void StatementReader::ReadMentions(Value value, DefMode def_mode, Mentions& mentions) {
  mentions.used.clear();
  mentions.defined.clear();
  pending_.assign(1, {value, def_mode, false});
  for (int read = 0; !pending_.empty() && read < kMostNodesRead; ++read) {
    const auto [node, outer, is_operand] = pending_.back();
    pending_.pop_back();
    if (is_operand) {
      mentions.used.push_back(node);
      continue;
    }
    if (shapes_.outline().IsOperation(node)) operations_.push_back(node);
    if (shapes_.outline().IsVariable(node)) {
      (outer == DefMode::kNone ? mentions.used : mentions.defined).push_back(node);
      continue;
    }
    // The order of a map's entries must not count, and a long list would cost its length.
    const Tag tag = graph_.TagOf(node);
    if (IsMapping(tag) || graph_.SlotsOf(node).size() > kMostNodesRead) continue;
    const size_t first = pending_.size();
    const DefMode inherited = outer;
    shapes_.ForEachPart(node, [&](const Shapes::Part& part) {
      const bool defines = part.role != Role::kUse;
      const bool counts =
          part.section == Section::kHeader || (part.section == Section::kDerived && defines);
      if (counts && HasChildren(graph_.TagOf(part.value)))
        pending_.push_back(
            {part.value, defines ? DefMode::kRecursive : inherited, shapes_.IsOperand(part)});
    });
    // What is defined comes first, so that a huge value does not hide it.
    const std::span added = std::span(pending_).subspan(first);
    std::ranges::reverse(added);
    for (auto& entry : added) {
      if (entry.def_mode != inherited) std::swap(entry, added.back());
    }
  }
  // Last, since the first of those defined gives the statement its name.
  mentions.defined.insert(mentions.defined.end(), operations_.begin(), operations_.end());
  operations_.clear();
}

}  // namespace irlens
