#include "diff/changes/differ.h"

#include <algorithm>

#include "graph/describe.h"
#include "graph/module.h"
#include "graph/text.h"
#include "structural/entry_matcher.h"

namespace irlens {
namespace {

using Kind = Difference::Kind;

uint64_t PairKey(Value lhs, Value rhs) { return (uint64_t{lhs.bits()} << 32) | rhs.bits(); }

}  // namespace

Differ::Differ(Shapes& shapes, DiffResult& result, uint32_t function, const RenamedCalls* renamed)
    : graph_(shapes.graph()),
      shapes_(shapes),
      view_(shapes.view()),
      outline_(shapes.outline()),
      result_(result),
      function_(function),
      pair_(result.functions[function]),
      readers_{StatementReader(shapes, result.places[kLeft], pair_.matching.trees[kLeft]),
               StatementReader(shapes, result.places[kRight], pair_.matching.trees[kRight])},
      pairing_(result.globals),
      ledger_(result),
      wording_(graph_, shapes.constants(), result, outline_.words(),
               {*pair_.at[kLeft], *pair_.at[kRight]}),
      renamed_(renamed) {}

void Differ::Run() {
  const Places roots{*pair_.at[kLeft], *pair_.at[kRight]};
  bool is_dataflow = false;
  for (const Side side : kSides) {
    const Value root = At(side, roots[side]);
    pair_.first_place[side] = result_.places[side].next();
    for (uint32_t i = pair_.first_function; i < pair_.last_function; ++i) {
      const FunctionPair& member = result_.functions[i];
      if (member.at[side])
        readers_[side].SetFunction(At(side, *member.at[side]), member.is_lone() ? kNoIndex : i);
    }
    Tree(side).statements.push_back({root, roots[side], kNoIndex, 1, 1, 0});
    // An operation stands for all that it needs, which is a block.
    is_dataflow |= outline_.IsOperation(root) && !outline_.Of(graph_.TypeOf(root)).is_open;
  }
  Setting setting;
  setting.unit = ledger_.Open({0, 0});
  setting.is_open = true;
  // Two functions are partners, whatever the matching would make of them.
  setting.is_statement = function_ != 0 || pair_.is_scope;
  tasks_ = {{Job::kCloseUnit, roots, setting},
            {is_dataflow ? Job::kMatchLists : Job::kCompare, roots, setting}};
  while (!tasks_.empty()) {
    const Task task = tasks_.back();
    tasks_.pop_back();
    switch (task.job) {
      case Job::kCompare:
        Compare(task.at, task.setting);
        break;
      case Job::kMatchLists:
      case Job::kMatchBlocks:
        MatchBody(task);
        break;
      case Job::kAdvanceBody:
        AdvanceBody(task);
        break;
      case Job::kRememberShared:
        RememberShared(task);
        break;
      case Job::kCloseUnit:
        CloseUnit(task.setting.unit);
        break;
    }
  }
  ledger_.Settle(function_);
  pair_.matching.variables = pairing_.TakePairs();
}

void Differ::Compare(Places at, Setting setting) {
  const Value lhs = At(kLeft, at[kLeft]);
  const Value rhs = At(kRight, at[kRight]);
  const Type* type = graph_.FindType(lhs);
  const Type* other = graph_.FindType(rhs);
  if (outline_.has_operations() && CompareOperations(at, setting)) return;
  if (type != nullptr && other != nullptr && type->is_paired() && other->is_paired() &&
      (type->layout == other->layout || (outline_.IsVariable(lhs) && outline_.IsVariable(rhs)))) {
    if (ComparePairedNodes(at, setting)) CompareFields(at, *type, setting);
    return;
  }
  if (const auto agree = renamed_ != nullptr ? renamed_->AreOfPartners(lhs, rhs) : std::nullopt) {
    if (*agree) return;
    Report({Kind::kVariables, at,
            Concat(wording_.Summary(lhs, {}), " vs ", wording_.Summary(rhs, {}),
                   ", another function")},
           setting);
    return;
  }
  // Of a listed statement only the header is compared here, so it cannot be remembered whole.
  if (!setting.lists_sequels && at[kLeft] != pair_.at[kLeft] && IsKnown(at, setting)) return;
  const auto is_statement = [&](const Type* of) {
    return of != nullptr && outline_.Of(*of).is_statement;
  };
  const Tag tag = graph_.TagOf(lhs);
  const bool same_tag = tag == graph_.TagOf(rhs);
  if (setting.is_open && !setting.is_derived && !lhs.is_none() && !rhs.is_none() &&
      (IsSequence(tag) ? same_tag
                       : !setting.is_statement && (is_statement(type) || is_statement(other)) &&
                             !IsSequence(graph_.TagOf(rhs)))) {
    tasks_.push_back({Job::kMatchLists, at, setting});
  } else if (!same_tag || (type != nullptr && type->layout != other->layout)) {
    CompareUnlike(at, setting);
  } else if (type != nullptr && type->kind == NodeKind::kSingleton) {
    if (lhs == rhs || (type->known_by_name &&
                       PlainlySameKey(graph_, graph_.FieldOf(lhs, 0), graph_.FieldOf(rhs, 0))))
      return;
    Report({Kind::kValues, at, wording_.Singletons(at)}, setting);
  } else if (type != nullptr) {
    if (setting.is_open && !setting.is_derived && outline_.Of(*type).is_indivisible) {
      setting.unit = ledger_.Open(ledger_[setting.unit].statement);
      setting.is_open = false;
    }
    if (type->kind != NodeKind::kConstTree || lhs != rhs) CompareFields(at, *type, setting);
  } else if (IsSequence(tag)) {
    CompareItems(at, setting.Inner());
  } else if (IsMapping(tag)) {
    CompareEntries(at, setting.Inner());
  } else if (lhs != rhs &&
             (!lhs.is_node() || !rhs.is_node() || !shapes_.constants().SameBlob(view_, lhs, rhs))) {
    Report({Kind::kValues, at, wording_.Values(at)}, setting);
  }
}

// An operation is compared in its own statement, and is only a name elsewhere. False if neither
// value is an operation that a statement defines.
bool Differ::CompareOperations(Places at, const Setting& setting) {
  Both<StatementId> definers{kNoIndex, kNoIndex};
  for (const Side side : kSides) {
    const Value value = At(side, at[side]);
    const Variable* listed = outline_.IsOperation(value) ? readers_[side].Find(value) : nullptr;
    if (listed != nullptr) definers[side] = listed->definer;
  }
  if (definers[kLeft] == kNoIndex && definers[kRight] == kNoIndex) return false;
  const Value lhs = At(kLeft, at[kLeft]);
  const Value rhs = At(kRight, at[kRight]);
  const Both<StatementId> here = ledger_[setting.unit].statement;
  if (definers == here && introduced_.Insert(lhs)) {
    if (graph_.TypeOf(lhs).layout == graph_.TypeOf(rhs).layout) {
      CompareFields(at, graph_.TypeOf(lhs), setting);
    } else {
      CompareUnlike(at, setting);
    }
  } else if (lhs.is_node() && pairing_.PartnerOf(kLeft, lhs) == rhs) {
    NoteUse(lhs, setting);
  } else {
    ReportVariables(at, setting);
  }
  return true;
}

void Differ::NoteUse(Value lhs, const Setting& setting) {
  const UnitId* source = defining_unit_.Find(lhs);
  if (source != nullptr && *source != setting.unit && ledger_[*source].affects_users)
    ledger_[setting.unit].upstream = *source;
}

// A shared pair is compared once. Where it differs, its later occurrences are consequences.
bool Differ::IsKnown(Places at, const Setting& setting) {
  const Value lhs = At(kLeft, at[kLeft]);
  const Value rhs = At(kRight, at[kRight]);
  if (!lhs.is_node() || !rhs.is_node() || outline_.IsVariable(lhs)) return false;
  const bool may_recur =
      view_.MayRecur(graph_.HeaderOf(lhs)) || view_.MayRecur(graph_.HeaderOf(rhs)) ||
      (setting.is_statement && Tree(kLeft)[ledger_[setting.unit].statement[kLeft]].may_recur);
  if (!may_recur) return false;
  if (shared_alike_.Contains(lhs, rhs)) return true;
  if (const auto unlike = shared_unlike_.find(PairKey(lhs, rhs)); unlike != shared_unlike_.end()) {
    Report({Kind::kRepeat, at, wording_.Repeat(lhs)}, setting, unlike->second);
    return true;
  }
  tasks_.push_back({Job::kRememberShared, at, setting, ledger_.record_count()});
  return false;
}

void Differ::RememberShared(const Task& task) {
  const Value lhs = At(kLeft, task.at[kLeft]);
  const Value rhs = At(kRight, task.at[kRight]);
  if (ledger_.record_count() == task.records_before) {
    shared_alike_.Insert(lhs, rhs);
    return;
  }
  // Constants and scalar types are shared by chance, so each use is an edit of its own.
  const Type* type = graph_.FindType(lhs);
  const bool is_scalar = type != nullptr
                             ? type->literal || type->known_by_name || ScalarTypeOf(graph_, lhs)
                             : !HasChildren(graph_.TagOf(lhs)) && graph_.TagOf(lhs) != Tag::kTensor;
  if (!is_scalar) shared_unlike_.emplace(PairKey(lhs, rhs), ledger_.last_unit_recorded());
}

// Whether the two are partners whose fields are still to be compared.
bool Differ::ComparePairedNodes(Places at, Setting& setting) {
  const Value lhs = At(kLeft, at[kLeft]);
  const Value rhs = At(kRight, at[kRight]);
  const bool is_variable = outline_.IsVariable(lhs);
  const bool is_use = is_variable && setting.def_mode == DefMode::kNone;
  if (const std::optional<Value> partner = pairing_.PartnerOf(kLeft, lhs); partner == rhs) {
    // The matching pairs definitions in advance, and they are compared where they stand.
    if (is_use || !pairing_.locals().PartnerOfLhs(lhs) || introduced_.Contains(lhs)) {
      NoteUse(lhs, setting);
      return false;
    }
  } else if (partner || pairing_.PartnerOf(kRight, rhs) ||
             (is_use && lhs != rhs &&
              (DefinitionOf(kLeft, lhs) || DefinitionOf(kRight, rhs) ||
               !view_.options().map_free_vars || NamesDiffer(lhs, rhs)))) {
    ReportVariables(at, setting);
    return false;
  } else {
    pairing_.Bind(lhs, rhs);
  }
  introduced_.Insert(lhs);
  defining_unit_.Set(lhs, setting.unit);
  if (!is_use) {
    for (const Side side : kSides) bound_at_[side].Set(At(side, at[side]), at[side]);
  }
  if (!is_variable) return true;
  setting.is_in_variable = true;
  if (graph_.TypeOf(lhs).layout == graph_.TypeOf(rhs).layout) return true;
  Report({Kind::kValues, at, wording_.KindsOfVariable(at)}, setting);
  ledger_[setting.unit].changes_variable_kind = true;
  // Its type may have changed too.
  return std::ranges::equal(graph_.TypeOf(lhs).fields, graph_.TypeOf(rhs).fields, {}, &Field::name,
                            &Field::name);
}

// Variables whose names are compared are globals. Two of those never stand for each other.
bool Differ::NamesDiffer(Value lhs, Value rhs) const {
  const Type& type = graph_.TypeOf(lhs);
  return type.name_field && type.fields[*type.name_field].role != Role::kIgnore &&
         NameOf(graph_, lhs) != NameOf(graph_, rhs);
}

// Where a variable is bound or, if that has not been compared, the statement that binds it.
std::optional<Place> Differ::DefinitionOf(Side side, Value variable) const {
  if (const Place* place = variable.is_node() ? bound_at_[side].Find(variable) : nullptr)
    return *place;
  const Variable* listed = readers_[side].Find(variable);
  if (listed == nullptr || listed->definer == kNoIndex) return std::nullopt;
  return pair_.matching.trees[side][listed->definer].place;
}

void Differ::CompareUnlike(Places at, const Setting& setting) {
  if (outline_.IsVariable(At(kLeft, at[kLeft])) || outline_.IsVariable(At(kRight, at[kRight]))) {
    ReportVariables(at, setting);
    return;
  }
  Report({Kind::kValues, at, setting.is_statement ? wording_.Statements(at) : wording_.Values(at)},
         setting);
  if (!setting.is_statement) return;
  ledger_[setting.unit].affects_users = true;
  // Two functions of different kinds may still have much of their bodies in common.
  if (!setting.lists_blocks) tasks_.push_back({Job::kMatchBlocks, at, setting});
}

void Differ::CompareFields(Places at, const Type& type, const Setting& setting) {
  const Value lhs = At(kLeft, at[kLeft]);
  const Value rhs = At(kRight, at[kRight]);
  const TypeOutline& outline = outline_.Of(type);
  const std::span<const Child> children = view_.Children(lhs, type);
  size_t count = children.size();
  if (count >= 2 && !outline.is_statement && !outline.is_open &&
      ReportIfSwapped(at, StepKind::kAttr, {children[count - 2].field, children[count - 1].field},
                      setting)) {
    count -= 2;
  }
  // The members of two whole modules are paired before any differ is made.
  if (type.module && !(pair_.is_scope && at[kLeft] == pair_.at[kLeft])) {
    PairGlobalsByName(lhs, rhs);
    Queue(at, StepKind::kAttr, {type.module->members, type.module->members}, setting.Inner());
  }
  const auto is_nested = [&](Child child) {
    return !setting.is_derived && outline.sections[child.field] >= Section::kBlock;
  };
  const size_t first_nested = std::ranges::find_if(children, is_nested) - children.begin();
  while (count-- > 0) {
    const auto [field, role] = children[count];
    if (type.repeats_field && std::ranges::count(children.first(count), field, &Child::field) > 0)
      continue;
    if (is_nested(children[count])) {
      // All are matched together, so that a statement can move from one to another.
      if (count == first_nested && !setting.lists_sequels)
        tasks_.push_back({Job::kMatchBlocks, at, setting});
      continue;
    }
    const Value left = graph_.FieldOf(lhs, field);
    const Value right = graph_.FieldOf(rhs, field);
    if (view_.LooselyEqual(type, left, right) == true) continue;
    if (const auto widened = view_.WidenedType(type, field, left);
        widened && widened == view_.WidenedType(type, field, right))
      continue;
    Setting inner = setting.Inner();
    inner.def_mode = DefModeOfChild(type, role, setting.def_mode);
    inner.is_derived = setting.is_derived || outline.sections[field] == Section::kDerived;
    inner.is_echo = inner.is_echo || std::ranges::count(outline.echoes, field) > 0;
    if (outline.core == field) inner.lists_blocks = inner.lists_sequels = setting.lists_blocks;
    const bool is_nested_list = setting.is_statement && outline.nests_sequences &&
                                !inner.is_derived && IsSequence(graph_.TagOf(left)) &&
                                graph_.TagOf(left) == graph_.TagOf(right);
    inner.is_open = inner.is_open || is_nested_list;
    Queue(at, StepKind::kAttr, {field, field}, inner);
  }
}

void Differ::PairGlobalsByName(Value lhs_module, Value rhs_module) {
  const std::vector<Member> right = MembersByName(graph_, rhs_module);
  const auto name_of = [&](const Member& member) { return graph_.BytesOf(member.name); };
  for (const Member& member : MembersByName(graph_, lhs_module)) {
    const auto found = std::ranges::lower_bound(right, name_of(member), {}, name_of);
    if (found == right.end() || name_of(*found) != name_of(member) ||
        !outline_.IsVariable(member.global))
      continue;
    pairing_.Bind(member.global, found->global);
    introduced_.Insert(member.global);
  }
}

// A value's shape and the labels of the variables in it.
uint64_t Differ::KeyOf(Side side, Value value, DefMode def_mode) {
  uint64_t key = shapes_.Of(value);
  for (const auto& mention : readers_[side].mentions().Read(value, def_mode))
    key = Blend(key, pairing_.LabelOf(side, mention.node));
  return key;
}

// Within a statement, lists are short: a common start and end are enough to align them.
void Differ::CompareItems(Places at, const Setting& setting) {
  const std::span<const Value> lhs = graph_.ItemsOf(At(kLeft, at[kLeft]));
  const std::span<const Value> rhs = graph_.ItemsOf(At(kRight, at[kRight]));
  const auto n = static_cast<uint32_t>(lhs.size());
  const auto m = static_cast<uint32_t>(rhs.size());
  if (n == 2 && m == 2 && ReportIfSwapped(at, StepKind::kArrayItem, {0, 1}, setting)) return;
  const uint32_t common = std::min(n, m);
  uint32_t head = common;
  if (n != m) {
    const auto alike = [&](uint32_t i, uint32_t j) {
      return KeyOf(kLeft, lhs[i], setting.def_mode) == KeyOf(kRight, rhs[j], setting.def_mode);
    };
    uint32_t same = 0;
    while (same < common && alike(same, same)) ++same;
    while (head > same && alike(head - 1 + (n - common), head - 1 + (m - common))) --head;
    const Side longer = n > m ? kLeft : kRight;
    for (uint32_t i = head; i < head + (std::max(n, m) - common); ++i) {
      ReportOnlyOn(longer, readers_[longer].Enter(at[longer], StepKind::kArrayItem, i),
                   at[Other(longer)], {StepKind::kArrayItemMissing, head, {}}, setting);
    }
  }
  for (uint32_t i = common; i-- > 0;) {
    Queue(at, StepKind::kArrayItem,
          i < head ? std::array{i, i} : std::array{i + (n - common), i + (m - common)}, setting);
  }
}

void Differ::CompareEntries(Places at, const Setting& setting) {
  const Value lhs = At(kLeft, at[kLeft]);
  const Value rhs = At(kRight, at[kRight]);
  EntryMatcher matcher(view_, pairing_.locals(), lhs, rhs);
  std::vector<bool> is_matched(graph_.EntryCount(rhs));
  std::vector<Both<uint32_t>> pairs;
  for (uint32_t i = 0; i < graph_.EntryCount(lhs); ++i) {
    const Value key = graph_.KeyAt(lhs, i);
    if (view_.IgnoresKey(key)) continue;
    const auto match = matcher.Find(i);
    const Value other = match ? graph_.KeyAt(rhs, match->position) : Value();
    if (!match || (match->by_order && shapes_.Of(key) != shapes_.Of(other))) {
      ReportOnlyOn(kLeft, readers_[kLeft].Enter(at[kLeft], StepKind::kMapItem, i), at[kRight],
                   {StepKind::kMapItemMissing, 0, key}, setting);
      continue;
    }
    if (match->by_order && outline_.IsVariable(key)) pairing_.Bind(key, other);
    is_matched[match->position] = true;
    if (!RepeatOwnNames(key, graph_.ValueAt(lhs, i), graph_.ValueAt(rhs, match->position)))
      pairs.push_back({i, match->position});
  }
  for (uint32_t j = 0; j < is_matched.size(); ++j) {
    const Value key = graph_.KeyAt(rhs, j);
    if (is_matched[j] || view_.IgnoresKey(key)) continue;
    ReportOnlyOn(kRight, readers_[kRight].Enter(at[kRight], StepKind::kMapItem, j), at[kLeft],
                 {StepKind::kMapItemMissing, 0, key}, setting);
  }
  for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair)
    Queue(at, StepKind::kMapItem, *pair, setting);
}

// A symbol that only follows its function's new name is part of the rename.
bool Differ::RepeatOwnNames(Value key, Value lhs, Value rhs) const {
  const auto is_own_name = [&](Side side, Value value) {
    const std::optional<Symbol>& symbol = pair_.subjects[side]->symbol;
    return symbol && (graph_.TagOf(value) == Tag::kString ? graph_.BytesOf(value)
                                                          : NameOf(graph_, value)) == symbol->name;
  };
  return shapes_.IsSymbolAttribute(key) && is_own_name(kLeft, lhs) && is_own_name(kRight, rhs);
}

bool Differ::ReportIfSwapped(Places at, StepKind kind, Both<uint32_t> slots,
                             const Setting& setting) {
  if (setting.is_derived || setting.def_mode != DefMode::kNone) return false;
  const auto operand = [&](Side side, size_t i) {
    return graph_.SlotsOf(At(side, at[side]))[slots[i]];
  };
  const auto glance = [&](Side side, size_t i) {
    const Value value = operand(side, i);
    return outline_.IsVariable(value) || outline_.IsOperation(value) ? pairing_.LabelOf(side, value)
                                                                     : shapes_.Of(value);
  };
  const auto key = [&](Side side, size_t i) {
    const Value value = operand(side, i);
    return outline_.IsOperation(value) ? glance(side, i) : KeyOf(side, value, DefMode::kNone);
  };
  if (glance(kLeft, 0) != glance(kRight, 1) || glance(kLeft, 1) != glance(kRight, 0) ||
      key(kLeft, 0) == key(kLeft, 1) || key(kLeft, 0) != key(kRight, 1) ||
      key(kLeft, 1) != key(kRight, 0)) {
    return false;
  }
  // A variable with no partner has been rewired, whichever way round it is.
  if (glance(kLeft, 0) == 0 || glance(kLeft, 1) == 0) return false;
  Setting whole = setting;
  for (const size_t i : {0, 1}) {
    const Places places{readers_[kLeft].Enter(at[kLeft], kind, slots[i]),
                        readers_[kRight].Enter(at[kRight], kind, slots[i])};
    Report({Kind::kVariables, places,
            i == 0 ? wording_.Swapped({operand(kLeft, 0), operand(kLeft, 1)}) : ""},
           whole);
    whole.unit = ledger_.last_unit_recorded();
    whole.is_open = false;
  }
  // The keys are only digests, so each operand is still compared with the one that it became.
  for (const size_t i : {0, 1}) Queue(at, kind, {slots[i], slots[1 - i]}, whole.Inner());
  return true;
}

void Differ::Queue(Places parents, StepKind kind, Both<uint32_t> positions,
                   const Setting& setting) {
  const auto child = [&](Side side) {
    const Value parent = At(side, parents[side]);
    return kind == StepKind::kMapItem ? graph_.ValueAt(parent, positions[side])
                                      : graph_.SlotsOf(parent)[positions[side]];
  };
  const Value lhs = child(kLeft);
  const Value rhs = child(kRight);
  // Most children are plainly alike, and need no places.
  if (!lhs.is_node() || !rhs.is_node() ? lhs == rhs : shared_alike_.IsFirstPair(lhs, rhs)) return;
  if (lhs.is_node() && introduced_.Contains(lhs) && pairing_.locals().PartnerOfLhs(lhs) == rhs) {
    NoteUse(lhs, setting);
    return;
  }
  tasks_.push_back({Job::kCompare,
                    {readers_[kLeft].Enter(parents[kLeft], kind, positions[kLeft]),
                     readers_[kRight].Enter(parents[kRight], kind, positions[kRight])},
                    setting});
}

void Differ::Report(Difference difference, const Setting& setting,
                    std::optional<UnitId> first_seen_in) {
  const bool stands_alone = setting.is_open && !setting.is_derived;
  const UnitId unit = stands_alone ? ledger_.Open(ledger_[setting.unit].statement) : setting.unit;
  difference.is_derived = setting.is_derived;
  uint64_t replacement = 0;
  Both<Value> variables;
  for (const Side side : kSides) {
    const Value value = At(side, difference.at[side]);
    replacement = Blend(replacement, outline_.IsVariable(value) ? value.bits() : shapes_.Of(value));
    variables[side] = difference.kind == Kind::kVariables ? value : Value();
    // A name in text that has become something else was rewired just as a variable is.
    if (difference.kind == Kind::kValues && !setting.is_statement && !outline_.IsVariable(value) &&
        setting.def_mode == DefMode::kNone)
      variables[side] = shapes_.VariableIn(value);
  }
  ledger_.Record(unit,
                 {std::move(difference), first_seen_in, replacement, variables, setting.is_echo});
  // A loop's range bounds what its variable feeds; a binding's value matters only by its type.
  const bool encloses = Tree(kLeft)[ledger_[unit].statement[kLeft]].is_container;
  if (setting.is_derived || setting.is_in_variable || encloses) ledger_[unit].affects_users = true;
}

void Differ::ReportVariables(Places at, const Setting& setting) {
  const PlacePair bound_at{DefinitionOf(kLeft, At(kLeft, at[kLeft])),
                           DefinitionOf(kRight, At(kRight, at[kRight]))};
  Report({Kind::kVariables, at, wording_.Variables(at, bound_at)}, setting);
}

void Differ::ReportOnlyOn(Side side, Place place, Place other_parent, Step missing,
                          const Setting& setting) {
  Places at;
  at[side] = place;
  at[Other(side)] = result_.places[Other(side)].Add(other_parent, missing, {});
  const std::string reason = wording_.OnlyOn(side, place);
  if (!setting.is_open || setting.is_derived) {
    Report({Kind::kValues, at, reason}, setting);
    return;
  }
  const UnitId unit = ledger_.Open(ledger_[setting.unit].statement);
  PlacePair whole;
  whole[side] = place;
  ledger_.RecordWhole(unit, side == kLeft ? Change::Kind::kRemoved : Change::Kind::kAdded, whole,
                      reason);
  ledger_.Record(unit, {{Kind::kValues, at, ""}});
}

}  // namespace irlens
