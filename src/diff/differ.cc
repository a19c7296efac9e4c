#include "diff/differ.h"

#include <algorithm>

#include "graph/describe.h"
#include "graph/module.h"
#include "graph/text.h"
#include "structural/entry_matcher.h"

namespace irlens {
namespace {

uint64_t PairKey(Value lhs, Value rhs) { return (uint64_t{lhs.bits()} << 32) | rhs.bits(); }

}  // namespace

Differ::Differ(Shapes& shapes, const CompareOptions& options, const Bindings& globals,
               DiffResult& result, std::optional<uint32_t> function)
    : graph_(shapes.graph()),
      view_(graph_, options),
      outline_(shapes.outline()),
      result_(result),
      function_(function),
      context_{shapes,
               {StatementReader(shapes, result.lhs), StatementReader(shapes, result.rhs)},
               Pairing(globals),
               {}},
      ledger_(result),
      wording_(graph_, result, outline_.words()) {}

void Differ::Run(Places roots) {
  wording_.set_roots(roots);
  Setting setting;
  setting.unit = ledger_.Open({roots[kLeft], roots[kRight]});
  setting.is_open = true;
  // An operation stands for all that it needs, which is a block.
  const bool is_dataflow = std::ranges::any_of(std::array{kLeft, kRight}, [&](Side side) {
    const Value root = At(side, roots[side]);
    return outline_.IsOperation(root) && !outline_.Of(graph_.TypeOf(root)).is_open;
  });
  tasks_ = {{Job::kCloseUnit, roots, setting},
            {is_dataflow ? Job::kOpenBlock : Job::kCompare, roots, setting}};
  while (!tasks_.empty()) {
    const Task task = tasks_.back();
    tasks_.pop_back();
    switch (task.job) {
      case Job::kCompare:
        Compare(task.at, task.setting);
        break;
      case Job::kOpenBlock:
        if (!IsKnown(task.at, task.setting)) OpenBlock(task.at, task.setting);
        break;
      case Job::kAdvanceBlock:
        AdvanceBlock(task);
        break;
      case Job::kRememberShared:
        RememberShared(task);
        break;
      case Job::kCloseUnit:
        ledger_.Close(task.setting.unit);
        break;
    }
  }
  FindMovesBetweenBlocks();
  ledger_.Settle(function_);
}

void Differ::Compare(Places at, Setting setting) {
  const Value lhs = At(kLeft, at[kLeft]);
  const Value rhs = At(kRight, at[kRight]);
  const Type* type = graph_.FindType(lhs);
  const Type* other = graph_.FindType(rhs);
  const bool is_operation = outline_.IsOperation(lhs) || outline_.IsOperation(rhs);
  if (is_operation && CompareKnownOperations(at, setting)) return;
  if (type != nullptr && other != nullptr && type->is_paired() && other->is_paired() &&
      (type->layout == other->layout || (outline_.IsVariable(lhs) && outline_.IsVariable(rhs)))) {
    if (ComparePairedNodes(at, setting)) CompareFields(at, *type, setting);
    return;
  }
  if (IsKnown(at, setting)) return;
  const auto is_statement = [&](const Type* of) {
    return of != nullptr && outline_.Of(*of).is_statement;
  };
  const Tag tag = graph_.TagOf(lhs);
  const bool same_tag = tag == graph_.TagOf(rhs);
  if (setting.is_open && !setting.is_derived && !lhs.is_none() && !rhs.is_none() &&
      (IsSequence(tag) ? same_tag
                       : !setting.is_statement && (is_statement(type) || is_statement(other)) &&
                             !IsSequence(graph_.TagOf(rhs)))) {
    OpenBlock(at, setting);
  } else if (!same_tag || (type != nullptr && type->layout != other->layout)) {
    CompareUnlike(at, setting);
  } else if (type != nullptr && type->kind == NodeKind::kSingleton) {
    if (lhs == rhs || (type->known_by_name &&
                       PlainlySameKey(graph_, graph_.FieldOf(lhs, 0), graph_.FieldOf(rhs, 0))))
      return;
    const bool look_alike = Describe(graph_, lhs) == Describe(graph_, rhs);
    Report({{at[kLeft], at[kRight]}},
           look_alike ? Concat("two separate instances of the singleton ", Describe(graph_, lhs))
                      : wording_.Values(at),
           setting);
  } else if (type != nullptr) {
    if (setting.is_open && !setting.is_derived && outline_.Of(*type).is_indivisible) {
      setting.unit = ledger_.Open(ledger_[setting.unit].statement);
      setting.is_open = false;
    }
    if (type->kind != NodeKind::kConstTree || lhs != rhs) CompareFields(at, *type, setting);
  } else if (IsSequence(tag)) {
    CompareItems(at, setting);
  } else if (IsMapping(tag)) {
    CompareEntries(at, setting);
  } else if (lhs != rhs &&
             (!lhs.is_node() || !rhs.is_node() || view_.Content(lhs) != view_.Content(rhs))) {
    Report({{at[kLeft], at[kRight]}}, wording_.Values(at), setting);
  }
}

// An operation that was a statement before is now only a name. False if neither was.
bool Differ::CompareKnownOperations(Places at, const Setting& setting) {
  const auto is_known = [&](Side side) {
    const Value value = At(side, at[side]);
    return value.is_node() && bound_at_[side].Find(value) != nullptr;
  };
  const Value lhs = At(kLeft, at[kLeft]);
  if (lhs.is_node() && context_.pairing.PartnerOf(kLeft, lhs) == At(kRight, at[kRight])) {
    NoteUse(lhs, setting);
    return true;
  }
  if (!is_known(kLeft) && !is_known(kRight)) return false;
  ReportVariables(at, setting);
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
  if (!view_.MayRecur(graph_.HeaderOf(lhs)) && !view_.MayRecur(graph_.HeaderOf(rhs))) return false;
  if (const auto unlike = shared_unlike_.find(PairKey(lhs, rhs)); unlike != shared_unlike_.end()) {
    Report({{at[kLeft], at[kRight]}},
           Concat("another occurrence of the changed ", Describe(graph_, lhs)), setting,
           unlike->second);
    return true;
  }
  if (shared_alike_.Contains(lhs, rhs)) return true;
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

// Whether the two are new partners, whose fields are to be compared.
bool Differ::ComparePairedNodes(Places at, Setting& setting) {
  const Value lhs = At(kLeft, at[kLeft]);
  const Value rhs = At(kRight, at[kRight]);
  const std::optional<Value> partner = context_.pairing.PartnerOf(kLeft, lhs);
  if (partner == rhs) {
    NoteUse(lhs, setting);
    return false;
  }
  const bool is_variable = outline_.IsVariable(lhs);
  const bool is_free = is_variable && setting.def_mode == DefMode::kNone && lhs != rhs;
  if (partner || context_.pairing.PartnerOf(kRight, rhs) ||
      (is_free &&
       (bound_at_[kLeft].Find(lhs) != nullptr || bound_at_[kRight].Find(rhs) != nullptr ||
        !view_.options().map_free_vars || NamesDiffer(lhs, rhs)))) {
    ReportVariables(at, setting);
    return false;
  }
  Bind(at, setting);
  if (!is_variable) return true;
  setting.is_in_variable = true;
  if (graph_.TypeOf(lhs).layout == graph_.TypeOf(rhs).layout) return true;
  Report({{at[kLeft], at[kRight]}}, wording_.Values(at), setting);
  ledger_[setting.unit].changes_variable_kind = true;
  return false;
}

// Variables whose names are compared are globals. Two of those never stand for each other.
bool Differ::NamesDiffer(Value lhs, Value rhs) const {
  const Type& type = graph_.TypeOf(lhs);
  return type.name_field && type.fields[*type.name_field].role != Role::kIgnore &&
         NameOf(graph_, lhs) != NameOf(graph_, rhs);
}

void Differ::Bind(Places at, const Setting& setting) {
  context_.pairing.Bind(At(kLeft, at[kLeft]), At(kRight, at[kRight]));
  defining_unit_.Set(At(kLeft, at[kLeft]), setting.unit);
  if (setting.def_mode == DefMode::kNone && outline_.IsVariable(At(kLeft, at[kLeft]))) return;
  for (const Side side : {kLeft, kRight}) bound_at_[side].Set(At(side, at[side]), at[side]);
}

void Differ::CompareUnlike(Places at, const Setting& setting) {
  if (outline_.IsVariable(At(kLeft, at[kLeft])) || outline_.IsVariable(At(kRight, at[kRight]))) {
    ReportVariables(at, setting);
  } else {
    Report({{at[kLeft], at[kRight]}},
           setting.is_statement ? wording_.Statements(at) : wording_.Values(at), setting);
  }
  // What the two define still stands for each other, in order.
  std::array<Mentions, 2> mentions;
  for (const Side side : {kLeft, kRight}) {
    context_.readers[side].ReadMentions(At(side, at[side]), setting.def_mode, mentions[side]);
    std::erase_if(mentions[side].defined,
                  [&](Value each) { return context_.pairing.PartnerOf(side, each).has_value(); });
  }
  const UnitId unit = ledger_.last_unit_recorded();
  for (size_t i = 0; i < std::min(mentions[kLeft].defined.size(), mentions[kRight].defined.size());
       ++i) {
    const Value lhs = mentions[kLeft].defined[i];
    const Value rhs = mentions[kRight].defined[i];
    if (context_.pairing.PartnerOf(kLeft, lhs) || context_.pairing.PartnerOf(kRight, rhs)) continue;
    context_.pairing.Bind(lhs, rhs);
    defining_unit_.Set(lhs, unit);
    bound_at_[kLeft].Set(lhs, at[kLeft]);
    bound_at_[kRight].Set(rhs, at[kRight]);
    ledger_[unit].affects_users = true;
  }
  for (const Side side : {kLeft, kRight}) NoteOrphans(side, at[side], setting.def_mode, unit);
  if (setting.is_statement) OpenBodiesIfAlike(at, setting);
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
  if (type.module && (at[kLeft] != Place::kRoot || at[kRight] != Place::kRoot)) {
    PairGlobalsByName(lhs, rhs);
    Setting inner = setting;
    inner.is_statement = inner.lists_sequels = false;
    Queue(Job::kCompare, at, StepKind::kAttr, {type.module->members, type.module->members}, inner);
  }
  while (count-- > 0) {
    const auto [field, role] = children[count];
    const Section section = outline.sections[field];
    const Value left = graph_.FieldOf(lhs, field);
    const Value right = graph_.FieldOf(rhs, field);
    if (section == Section::kSequel && setting.lists_sequels) continue;
    if (view_.LooselyEqual(type, left, right) == true) continue;
    if (const auto widened = view_.WidenedType(type, field, left);
        widened && widened == view_.WidenedType(type, field, right))
      continue;
    Setting inner = setting;
    inner.is_statement = inner.lists_sequels = false;
    inner.def_mode = DefModeOfChild(type, role, setting.def_mode);
    inner.is_derived = setting.is_derived || section == Section::kDerived;
    const bool is_nested_list = setting.is_statement && outline.nests_sequences &&
                                IsSequence(graph_.TagOf(left)) &&
                                graph_.TagOf(left) == graph_.TagOf(right);
    const bool is_block = !inner.is_derived && (section >= Section::kBlock || is_nested_list);
    Queue(is_block ? Job::kOpenBlock : Job::kCompare, at, StepKind::kAttr, {field, field}, inner);
  }
}

void Differ::PairGlobalsByName(Value lhs_module, Value rhs_module) {
  const std::vector<Member> right = MembersByName(graph_, rhs_module);
  const auto name_of = [&](const Member& member) { return graph_.BytesOf(member.name); };
  for (const Member& member : MembersByName(graph_, lhs_module)) {
    const auto found = std::ranges::lower_bound(right, name_of(member), {}, name_of);
    if (found != right.end() && name_of(*found) == name_of(member))
      context_.pairing.Bind(member.global, found->global);
  }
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
      return context_.KeyOf(kLeft, lhs[i], setting.def_mode) ==
             context_.KeyOf(kRight, rhs[j], setting.def_mode);
    };
    uint32_t same = 0;
    while (same < common && alike(same, same)) ++same;
    while (head > same && alike(head - 1 + (n - common), head - 1 + (m - common))) --head;
    const Side longer = n > m ? kLeft : kRight;
    for (uint32_t i = head; i < head + (std::max(n, m) - common); ++i) {
      ReportOnlyOn(longer, context_.readers[longer].Enter(at[longer], StepKind::kArrayItem, i),
                   at[1 - longer], {StepKind::kArrayItemMissing, head, {}}, setting);
    }
  }
  for (uint32_t i = common; i-- > 0;) {
    Queue(Job::kCompare, at, StepKind::kArrayItem,
          i < head ? std::array{i, i} : std::array{i + (n - common), i + (m - common)}, setting);
  }
}

void Differ::CompareEntries(Places at, const Setting& outer) {
  Setting setting = outer;
  setting.is_statement = setting.lists_sequels = false;
  const Value lhs = At(kLeft, at[kLeft]);
  const Value rhs = At(kRight, at[kRight]);
  EntryMatcher matcher(view_, context_.pairing.locals(), lhs, rhs);
  std::vector<bool> is_matched(graph_.EntryCount(rhs));
  std::vector<std::array<uint32_t, 2>> pairs;
  for (uint32_t i = 0; i < graph_.EntryCount(lhs); ++i) {
    const Value key = graph_.KeyAt(lhs, i);
    if (view_.IgnoresKey(key)) continue;
    const auto match = matcher.Find(i);
    const Value other = match ? graph_.KeyAt(rhs, match->position) : Value();
    if (!match || (match->by_order && context_.shapes.Of(key) != context_.shapes.Of(other))) {
      ReportOnlyOn(kLeft, context_.readers[kLeft].Enter(at[kLeft], StepKind::kMapItem, i),
                   at[kRight], {StepKind::kMapItemMissing, 0, key}, setting);
      continue;
    }
    if (match->by_order && outline_.IsVariable(key)) context_.pairing.Bind(key, other);
    is_matched[match->position] = true;
    pairs.push_back({i, match->position});
  }
  for (uint32_t j = 0; j < is_matched.size(); ++j) {
    const Value key = graph_.KeyAt(rhs, j);
    if (is_matched[j] || view_.IgnoresKey(key)) continue;
    ReportOnlyOn(kRight, context_.readers[kRight].Enter(at[kRight], StepKind::kMapItem, j),
                 at[kLeft], {StepKind::kMapItemMissing, 0, key}, setting);
  }
  for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair)
    Queue(Job::kCompare, at, StepKind::kMapItem, *pair, setting);
}

bool Differ::ReportIfSwapped(Places at, StepKind kind, std::array<uint32_t, 2> slots,
                             const Setting& setting) {
  if (setting.is_derived || setting.def_mode != DefMode::kNone) return false;
  const auto operand = [&](Side side, size_t i) {
    return graph_.SlotsOf(At(side, at[side]))[slots[i]];
  };
  const auto glance = [&](Side side, size_t i) {
    const Value value = operand(side, i);
    return outline_.IsVariable(value) || outline_.IsOperation(value)
               ? context_.pairing.LabelOf(side, value)
               : context_.shapes.Of(value);
  };
  const auto key = [&](Side side, size_t i) {
    const Value value = operand(side, i);
    return outline_.IsOperation(value) ? glance(side, i)
                                       : context_.KeyOf(side, value, DefMode::kNone);
  };
  if (glance(kLeft, 0) != glance(kRight, 1) || glance(kLeft, 1) != glance(kRight, 0) ||
      key(kLeft, 0) == key(kLeft, 1) || key(kLeft, 0) != key(kRight, 1) ||
      key(kLeft, 1) != key(kRight, 0)) {
    return false;
  }
  for (const size_t i : {0, 1}) {
    // A variable with no partner has been rewired, whichever way round it is.
    if (glance(kLeft, i) == 0) return false;
  }
  Setting whole = setting;
  for (const size_t i : {0, 1}) {
    const PlacePair places{context_.readers[kLeft].Enter(at[kLeft], kind, slots[i]),
                           context_.readers[kRight].Enter(at[kRight], kind, slots[i])};
    Report({places, true}, i == 0 ? wording_.Swapped({operand(kLeft, 0), operand(kLeft, 1)}) : "",
           whole);
    whole.unit = ledger_.last_unit_recorded();
    whole.is_open = false;
  }
  return true;
}

void Differ::Queue(Job job, Places parents, StepKind kind, std::array<uint32_t, 2> positions,
                   const Setting& setting) {
  const auto child = [&](Side side) {
    const Value parent = At(side, parents[side]);
    return kind == StepKind::kMapItem ? graph_.ValueAt(parent, positions[side])
                                      : graph_.SlotsOf(parent)[positions[side]];
  };
  const Value lhs = child(kLeft);
  const Value rhs = child(kRight);
  // Most children are plainly alike, and need no places.
  if (!lhs.is_node() || !rhs.is_node()
          ? lhs == rhs
          : shared_alike_.IsFirstPair(lhs, rhs) && job == Job::kCompare)
    return;
  tasks_.push_back({job,
                    {context_.readers[kLeft].Enter(parents[kLeft], kind, positions[kLeft]),
                     context_.readers[kRight].Enter(parents[kRight], kind, positions[kRight])},
                    setting});
}

void Differ::Report(Difference difference, std::string reason, const Setting& setting,
                    std::optional<UnitId> first_seen_in) {
  const bool stands_alone = setting.is_open && !setting.is_derived;
  const UnitId unit = stands_alone ? ledger_.Open(ledger_[setting.unit].statement) : setting.unit;
  ledger_.Record(unit, {difference, std::move(reason), setting.is_derived, first_seen_in});
  const Type* owner =
      graph_.FindType(At(kLeft, ledger_[unit].statement.lhs.value_or(Place::kRoot)));
  // A loop's range bounds what its variable feeds; a binding's value matters only by its type.
  const bool encloses = owner != nullptr && outline_.Of(*owner).is_compound;
  if (setting.is_derived || setting.is_in_variable || encloses) ledger_[unit].affects_users = true;
}

void Differ::ReportVariables(Places at, const Setting& setting) {
  std::array<std::optional<Place>, 2> bound_at;
  for (const Side side : {kLeft, kRight}) {
    const Value value = At(side, at[side]);
    if (const Place* place = value.is_node() ? bound_at_[side].Find(value) : nullptr)
      bound_at[side] = *place;
  }
  Report({{at[kLeft], at[kRight]}, true}, wording_.Variables(at, bound_at), setting);
}

void Differ::ReportOnlyOn(Side side, Place place, Place other_parent, Step missing,
                          const Setting& setting) {
  const std::string reason = wording_.OnlyOn(side, place);
  if (setting.is_open && !setting.is_derived) {
    const UnitId unit = ledger_.Open(ledger_[setting.unit].statement);
    ledger_.RecordWhole(
        unit, side == kLeft ? Change::Kind::kRemoved : Change::Kind::kAdded,
        side == kLeft ? PlacePair{place, std::nullopt} : PlacePair{std::nullopt, place}, reason);
  } else {
    const Place absent = context_.readers[1 - side].places().Add(other_parent, missing, {});
    Report({side == kLeft ? PlacePair{place, absent} : PlacePair{absent, place}}, reason, setting);
  }
  NoteOrphans(side, place, setting.def_mode, ledger_.last_unit_recorded());
}

}  // namespace irlens
