#include "structural/equal.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "graph/byte_vector.h"
#include "structural/bindings.h"
#include "structural/compared_view.h"
#include "structural/constants.h"
#include "structural/entry_matcher.h"
#include "structural/frame_stack.h"
#include "structural/pair_set.h"
#include "structural/scopes.h"

namespace irlens {
namespace {

using Cause = Mismatch::Cause;

class Comparison {
 public:
  Comparison(const Graph& graph, const CompareOptions& options, Constants* constants = nullptr,
             std::vector<std::pair<Value, Value>>* pairs = nullptr,
             const PairTest* may_skip = nullptr)
      : graph_(graph),
        view_(graph, options),
        constants_(constants),
        pairs_(pairs),
        may_skip_(may_skip) {}

  bool Run(Value lhs, Value rhs) {
    if (!Enter(lhs, rhs, view_.RootDefMode())) return false;
    const bool has_plain_trees = !view_.ignores_attrs() && may_skip_ == nullptr;
    while (!frames_.empty()) {
      if (has_plain_trees) PassPlainTrees();
      if (!frames_.empty() && !Advance(frames_.back())) return false;
    }
    return true;
  }

  // After Run has failed. The open frames are the way to the failure.
  Mismatch Explain(Value lhs_root, Value rhs_root) const {
    Mismatch mismatch{cause_, {}, {}, failed_lhs_, failed_rhs_, std::nullopt, std::nullopt};
    StepOverAnnotations(lhs_root, mismatch.lhs_path);
    StepOverAnnotations(rhs_root, mismatch.rhs_path);
    auto map = maps_.begin();
    for (const Frame& frame : frames_) {
      if (frame.mode == Mode::kGlobals) break;
      const MapState* state = frame.mode == Mode::kEntries ? &*map++ : nullptr;
      const auto [lhs_step, rhs_step] = CurrentSteps(frame, state);
      Take(frame.lhs, lhs_step, mismatch.lhs_path);
      Take(frame.rhs, rhs_step, mismatch.rhs_path);
      if (state != nullptr && state->in_keys) {
        mismatch.cause = Cause::kKeys;
        mismatch.lhs = graph_.KeyAt(frame.lhs, lhs_step.position);
        mismatch.rhs = graph_.KeyAt(frame.rhs, rhs_step.position);
        return mismatch;
      }
    }
    if (last_steps_) {
      mismatch.lhs_path.push_back(last_steps_->first);
      mismatch.rhs_path.push_back(last_steps_->second);
    }
    mismatch.partner_of_lhs = bindings_.PartnerOfLhs(failed_lhs_);
    mismatch.partner_of_rhs = bindings_.PartnerOfRhs(failed_rhs_);
    if (scopes_ && !mismatch.partner_of_lhs && !mismatch.partner_of_rhs) {
      mismatch.partner_of_lhs = scopes_->by_place.PartnerOfLhs(failed_lhs_);
      mismatch.partner_of_rhs = scopes_->by_place.PartnerOfRhs(failed_rhs_);
    }
    return mismatch;
  }

 private:
  enum class Mode : uint8_t { kFields, kItems, kEntries, kGlobals };

  // A pair of nodes whose children are being compared; `next - 1` is the current child.
  struct Frame {
    Value lhs;
    Value rhs;
    const Type* type;
    const Child* children;
    uint32_t next;
    uint32_t count;
    uint32_t epoch;
    DefMode def_mode;
    Mode mode;
    bool remember;
  };

  // What a kEntries frame needs besides.
  struct MapState {
    EntryMatcher matcher;
    uint32_t rhs_position = 0;
    bool in_keys = false;
  };

  // The bulk of any IR is unshared trees and arrays of one type on both sides. This compares those
  // in one tight loop, and stops before anything else, which is left to Advance.
  void PassPlainTrees() {
    while (!frames_.empty()) {
      Frame& frame = frames_.back();
      const Type* const type = frame.type;
      if (type != nullptr ? !type->is_plain_tree : frame.mode != Mode::kItems) return;
      const std::span<const Value> left =
          type != nullptr ? graph_.FieldsOf(frame.lhs) : graph_.ItemsOf(frame.lhs);
      const std::span<const Value> right =
          type != nullptr ? graph_.FieldsOf(frame.rhs) : graph_.ItemsOf(frame.rhs);
      uint32_t next = frame.next;
      uint32_t slot = 0;
      for (; next < frame.count; ++next) {
        slot = type != nullptr ? frame.children[next].field : next;
        if (!PlainlyEqual(left[slot], right[slot])) break;
      }
      frame.next = next;
      if (next == frame.count) {
        if (frame.remember || left.size() != right.size()) return;
        frames_.Pop();
      } else if (!OpenPlainTree(frame, left[slot], right[slot])) {
        return;
      }
    }
  }

  [[gnu::always_inline]] bool OpenPlainTree(Frame& parent, Value lhs, Value rhs) {
    if (!lhs.is_node() || !rhs.is_node() || view_.options().ignore_int_width) return false;
    const Header header = graph_.HeaderOf(lhs);
    if (header.bits() != graph_.HeaderOf(rhs).bits() || header.shared()) return false;
    const Type* type = nullptr;
    uint32_t count = 0;
    if (header.tag() == Tag::kObject) {
      type = &graph_.types()[header.type()];
      if (!type->is_plain_tree) return false;
      count = static_cast<uint32_t>(type->children.size());
    } else if (header.tag() == Tag::kArray) {
      count =
          static_cast<uint32_t>(std::min(graph_.ItemsOf(lhs).size(), graph_.ItemsOf(rhs).size()));
    } else {
      return false;
    }
    ++parent.next;
    const DefMode def_mode = parent.def_mode;
    frames_.Push() = {
        lhs,   rhs,    type,     type != nullptr ? type->children.data() : nullptr, 0,
        count, epoch_, def_mode, type != nullptr ? Mode::kFields : Mode::kItems,    false};
    return true;
  }

  // Most children are scalars, or shared types that have matched before. This passes them
  // without leaving the parent's loop; a no only means that Enter must decide.
  [[gnu::always_inline]] bool PlainlyEqual(Value lhs, Value rhs) const {
    if (!lhs.is_node() || !rhs.is_node()) return lhs == rhs;
    const Header left = graph_.HeaderOf(lhs);
    if (HasChildren(left.tag())) return left.shared() && matched_.IsFirstPair(lhs, rhs);
    return left.SameTagAndType(graph_.HeaderOf(rhs)) && graph_.SameShortBlob(lhs, rhs);
  }

  // Decides a pair at once, or opens a frame for it.
  [[gnu::noinline]] bool Enter(Value lhs, Value rhs, DefMode def_mode) {
    lhs = view_.Unwrapped(lhs);
    rhs = view_.Unwrapped(rhs);
    if (!lhs.is_node() || !rhs.is_node()) return lhs == rhs || Fail(Cause::kValues, lhs, rhs);
    const Header left = graph_.HeaderOf(lhs);
    const Header right = graph_.HeaderOf(rhs);
    if (!left.SameTagAndType(right) && !SameLayout(lhs, rhs)) return Fail(Cause::kValues, lhs, rhs);
    const bool remember = view_.MayRecur(left) || view_.MayRecur(right);
    const Tag tag = left.tag();
    if (!HasChildren(tag)) return SameBlob(lhs, rhs, remember) || Fail(Cause::kValues, lhs, rhs);
    if (remember && matched_.Contains(lhs, rhs)) return true;
    if (remember && constants_ != nullptr && constants_->AreKnownEqual(lhs, rhs)) return true;
    if (may_skip_ != nullptr && (*may_skip_)(lhs, rhs)) return true;

    if (tag == Tag::kObject) return EnterObjects(lhs, rhs, def_mode, remember);
    if (IsSequence(tag)) {
      const size_t common = std::min(graph_.ItemsOf(lhs).size(), graph_.ItemsOf(rhs).size());
      frames_.Push() = {lhs,    rhs,      nullptr,      nullptr, 0, static_cast<uint32_t>(common),
                        epoch_, def_mode, Mode::kItems, remember};
    } else {
      OpenMaps(lhs, rhs, def_mode, remember);
    }
    return true;
  }

  [[gnu::noinline]] void OpenMaps(Value lhs, Value rhs, DefMode def_mode, bool remember) {
    maps_.push_back({EntryMatcher(view_, bindings_, lhs, rhs)});
    frames_.Push() = {lhs,    rhs,      nullptr,        nullptr, 0, graph_.EntryCount(lhs),
                      epoch_, def_mode, Mode::kEntries, remember};
  }

  [[gnu::always_inline]] bool EnterObjects(Value lhs, Value rhs, DefMode def_mode, bool remember) {
    const Type& type = graph_.TypeOf(lhs);
    const std::span<const Child> children = view_.Children(lhs, type);
    if (type.is_paired()) {
      const std::optional<Value> partner = bindings_.PartnerOfLhs(lhs);
      if (partner == rhs) return true;
      if (partner || bindings_.PartnerOfRhs(rhs) || (scopes_ && DefinedApart(lhs, rhs))) {
        return Fail(Cause::kAlreadyPaired, lhs, rhs);
      }
    } else if (type.kind == NodeKind::kSingleton) {
      return lhs == rhs || (type.known_by_name && SameName(lhs, rhs)) ||
             Fail(Cause::kInstances, lhs, rhs);
    } else if (type.kind == NodeKind::kConstTree && lhs == rhs && !scopes_) {
      // In a scope it may hold the definition that an earlier use has relied on.
      return true;
    }
    if (type.is_scope) OpenScopes(lhs, rhs);
    // A module has two more steps: its global variables, then its members.
    const auto count = static_cast<uint32_t>(children.size() + (type.module ? 2 : 0));
    frames_.Push() = {lhs,   rhs,    &type,    children.data(), 0,
                      count, epoch_, def_mode, Mode::kFields,   remember};
    return true;
  }

  [[gnu::noinline]] void OpenScopes(Value lhs, Value rhs) {
    if (!scopes_) scopes_.emplace(view_);
    scopes_->Open(lhs, rhs);
  }

  [[gnu::noinline]] bool DefinedApart(Value lhs, Value rhs) const {
    const Bindings& by_place = scopes_->by_place;
    return by_place.PartnerOfLhs(lhs).value_or(rhs) != rhs ||
           by_place.PartnerOfRhs(rhs).value_or(lhs) != lhs;
  }

  // Such variables pair at their first use. Their definitions are still to be compared, and hold
  // them to that pairing.
  bool BothDefinedInScope(Value lhs, Value rhs) const {
    return scopes_ && scopes_->lhs.Find(lhs) != nullptr && scopes_->rhs.Find(rhs) != nullptr;
  }

  // Opening a frame invalidates `frame`, so Enter is always the last thing done with it.
  [[gnu::noinline]] bool Advance(Frame& frame) {
    switch (frame.mode) {
      case Mode::kFields:
        return AdvanceFields(frame);
      case Mode::kItems:
        return AdvanceItems(frame);
      case Mode::kEntries:
        return AdvanceEntries(frame, maps_.back());
      case Mode::kGlobals:
        return AdvanceGlobals(frame);
    }
    return false;
  }

  [[gnu::always_inline]] bool AdvanceFields(Frame& frame) {
    const Type& type = *frame.type;
    const Value* const lhs = graph_.FieldsOf(frame.lhs).data();
    const Value* const rhs = graph_.FieldsOf(frame.rhs).data();
    const uint32_t child_count = frame.count - (type.module ? 2 : 0);
    for (uint32_t i = frame.next; i < child_count; ++i) {
      const auto [field, role] = frame.children[i];
      if (const auto close = view_.LooselyEqual(type, lhs[field], rhs[field])) {
        if (*close) continue;
        frame.next = i + 1;
        return Fail(Cause::kValues, lhs[field], rhs[field]);
      }
      if (PlainlyEqual(lhs[field], rhs[field])) continue;
      if (const auto widened = view_.WidenedType(type, field, lhs[field]);
          widened && widened == view_.WidenedType(type, field, rhs[field])) {
        continue;
      }
      frame.next = i + 1;
      return Enter(lhs[field], rhs[field], DefModeOfChild(type, role, frame.def_mode));
    }
    frame.next = std::max(frame.next, child_count);
    if (frame.next < frame.count) return AdvanceModule(frame, *type.module);
    return type.is_paired() ? LeavePaired() : Remember(Close());
  }

  [[gnu::noinline]] bool LeavePaired() {
    const Frame& frame = Close();
    if (frame.type->kind == NodeKind::kVar && frame.def_mode == DefMode::kNone &&
        frame.lhs != frame.rhs && !BothDefinedInScope(frame.lhs, frame.rhs)) {
      return Fail(Cause::kFreeVars, frame.lhs, frame.rhs);
    }
    bindings_.Bind(frame.lhs, frame.rhs);
    if (pairs_ != nullptr) pairs_->emplace_back(frame.lhs, frame.rhs);
    if (keys_found_unpaired_.Contains(frame.lhs) && frame.lhs != frame.rhs) {
      // Maps that matched on this key would now look for its partner.
      matched_ = {};
      ++epoch_;
    }
    return true;
  }

  bool AdvanceItems(Frame& frame) {
    const std::span<const Value> lhs = graph_.ItemsOf(frame.lhs);
    const std::span<const Value> rhs = graph_.ItemsOf(frame.rhs);
    for (uint32_t i = frame.next; i < frame.count; ++i) {
      if (PlainlyEqual(lhs[i], rhs[i])) continue;
      frame.next = i + 1;
      return Enter(lhs[i], rhs[i], frame.def_mode);
    }
    const Frame& done = Close();
    if (lhs.size() == rhs.size()) return Remember(done);
    const Step present{StepKind::kArrayItem, done.count, {}};
    const Step missing{StepKind::kArrayItemMissing, done.count, {}};
    last_steps_ =
        lhs.size() > rhs.size() ? std::pair(present, missing) : std::pair(missing, present);
    return Fail(Cause::kLength, done.lhs, done.rhs);
  }

  [[gnu::noinline]] bool AdvanceEntries(Frame& frame, MapState& map) {
    if (!map.in_keys) {
      if (frame.next == frame.count) return LeaveMaps(map);
      const uint32_t position = frame.next++;
      const Value key = graph_.KeyAt(frame.lhs, position);
      if (view_.IgnoresKey(key)) return true;
      const std::optional<Value> partner = bindings_.PartnerOfLhs(key);
      const bool is_early =
          !partner && scopes_ &&
          (scopes_->lhs.Find(key) != nullptr || scopes_->rhs.Find(key) != nullptr);
      const auto match = is_early
                             ? map.matcher.FindEarly(position, scopes_->by_place.PartnerOfLhs(key))
                             : map.matcher.Find(position);
      if (!match) {
        last_steps_ = {{StepKind::kMapItem, position, {}},
                       {StepKind::kMapItemMissing, 0, partner.value_or(key)}};
        const Frame& done = Close();
        return Fail(Cause::kMissingKey, done.lhs, done.rhs);
      }
      map.rhs_position = match->position;
      if (match->by_order) {
        map.in_keys = true;
        return Enter(key, graph_.KeyAt(frame.rhs, match->position),
                     view_.options().map_key_vars ? DefMode::kRecursive : frame.def_mode);
      }
      if (!partner && graph_.TagOf(key) == Tag::kObject) keys_found_unpaired_.Insert(key);
    }
    map.in_keys = false;
    return Enter(graph_.ValueAt(frame.lhs, frame.next - 1),
                 graph_.ValueAt(frame.rhs, map.rhs_position), frame.def_mode);
  }

  bool LeaveMaps(MapState& map) {
    const Frame& done = Close();
    if (view_.KeptEntryCount(done.lhs) == view_.KeptEntryCount(done.rhs)) {
      maps_.pop_back();
      return Remember(done);
    }
    const std::optional<uint32_t> surplus = map.matcher.FirstSurplus();
    if (!surplus) return Fail(Cause::kValues, done.lhs, done.rhs);
    const Value key = graph_.KeyAt(done.rhs, *surplus);
    last_steps_ = {{StepKind::kMapItemMissing, 0, bindings_.PartnerOfRhs(key).value_or(key)},
                   {StepKind::kMapItem, *surplus, {}}};
    return Fail(Cause::kMissingKey, done.lhs, done.rhs);
  }

  [[gnu::noinline]] bool AdvanceModule(Frame& frame, const ModuleRule& rule) {
    if (++frame.next == frame.count) {
      return Enter(graph_.FieldOf(frame.lhs, rule.members), graph_.FieldOf(frame.rhs, rule.members),
                   frame.def_mode);
    }
    const auto first = static_cast<uint32_t>(globals_.size());
    if (!rule.binds) return true;
    AddGlobalsInBoth(graph_.FieldOf(frame.lhs, rule.index), graph_.FieldOf(frame.rhs, rule.index));
    const Frame globals{frame.lhs,      frame.rhs,
                        nullptr,        nullptr,
                        first,          static_cast<uint32_t>(globals_.size()),
                        epoch_,         DefMode::kRecursive,
                        Mode::kGlobals, false};
    frames_.Push() = globals;
    return true;
  }

  void AddGlobalsInBoth(Value lhs_index, Value rhs_index) {
    if (!IsMapping(graph_.TagOf(lhs_index)) || !IsMapping(graph_.TagOf(rhs_index))) return;
    const KeyIndex rhs_names(graph_, graph_.ItemsOf(rhs_index));
    const size_t first = globals_.size();
    for (uint32_t i = 0; i < graph_.EntryCount(lhs_index); ++i) {
      const Value name = graph_.KeyAt(lhs_index, i);
      const std::optional<uint32_t> position = rhs_names.Find(name);
      if (!position || graph_.TagOf(name) != Tag::kString) continue;
      globals_.push_back({graph_.BytesOf(name), graph_.ValueAt(lhs_index, i),
                          graph_.ValueAt(rhs_index, *position)});
    }
    std::ranges::sort(std::span(globals_).subspan(first), {}, &GlobalPair::name);
  }

  bool AdvanceGlobals(Frame& frame) {
    if (frame.next == frame.count) return Remember(Close());
    const GlobalPair pair = globals_[frame.next++];
    return Enter(pair.lhs, pair.rhs, DefMode::kRecursive);
  }

  const Frame& Close() { return frames_.Pop(); }

  // Once a pair has matched, all its variables are paired, so it matches in any mode.
  bool Remember(const Frame& frame) {
    if (!frame.remember || frame.epoch != epoch_) return true;
    matched_.Insert(frame.lhs, frame.rhs);
    if (constants_ != nullptr) constants_->NoteEqual(frame.lhs, frame.rhs);
    return true;
  }

  bool Fail(Cause cause, Value lhs, Value rhs) {
    cause_ = cause;
    failed_lhs_ = lhs;
    failed_rhs_ = rhs;
    return false;
  }

  bool SameLayout(Value lhs, Value rhs) const {
    const Type* left = graph_.FindType(lhs);
    const Type* right = graph_.FindType(rhs);
    return left != nullptr && right != nullptr && left->layout == right->layout;
  }

  [[gnu::noinline]] bool SameBlob(Value lhs, Value rhs, bool remember) {
    if (lhs == rhs || (remember && matched_.Contains(lhs, rhs))) return true;
    if (constants_ != nullptr) return constants_->SameBlob(view_, lhs, rhs);
    if (!SameBytes(view_.Content(lhs), view_.Content(rhs))) return false;
    if (remember) matched_.Insert(lhs, rhs);
    return true;
  }

  bool SameName(Value lhs, Value rhs) const {
    return PlainlySameKey(graph_, graph_.FieldOf(lhs, 0), graph_.FieldOf(rhs, 0));
  }

  static std::pair<Step, Step> CurrentSteps(const Frame& frame, const MapState* map) {
    const uint32_t current = frame.next - 1;
    if (map != nullptr) {
      return {{StepKind::kMapItem, current, {}}, {StepKind::kMapItem, map->rhs_position, {}}};
    }
    Step step{StepKind::kArrayItem, current, {}};
    if (frame.mode == Mode::kFields) {
      const std::optional<ModuleRule>& module = frame.type->module;
      step.kind = StepKind::kAttr;
      step.position =
          module && frame.count - current <= 2 ? module->members : frame.children[current].field;
    }
    return {step, step};
  }

  void Take(Value from, Step step, Path& path) const {
    path.push_back(step);
    StepOverAnnotations(step.kind == StepKind::kMapItem ? graph_.ValueAt(from, step.position)
                                                        : graph_.SlotsOf(from)[step.position],
                        path);
  }

  void StepOverAnnotations(Value value, Path& path) const {
    while (const auto body = view_.IgnoredAnnotationBody(value)) {
      path.push_back({StepKind::kAttr, *body, {}});
      value = graph_.FieldOf(value, *body);
    }
  }

  struct GlobalPair {
    std::string_view name;
    Value lhs;
    Value rhs;
  };

  const Graph& graph_;
  ComparedView view_;
  Constants* constants_;
  std::vector<std::pair<Value, Value>>* pairs_;
  const PairTest* may_skip_;
  Bindings bindings_;
  // Made at the first scope.
  std::optional<ScopePairs> scopes_;
  FrameStack<Frame> frames_;
  std::vector<MapState> maps_;
  std::vector<GlobalPair> globals_;

  // Shared pairs that matched. They are forgotten when a key found unpaired gets a partner.
  PairSet matched_;
  NodeSet keys_found_unpaired_;
  uint32_t epoch_ = 0;

  Cause cause_ = Cause::kValues;
  Value failed_lhs_;
  Value failed_rhs_;
  std::optional<std::pair<Step, Step>> last_steps_;
};

}  // namespace

bool StructuralEqual(const Graph& graph, Value lhs, Value rhs, const CompareOptions& options,
                     Constants* constants) {
  return Comparison(graph, options, constants).Run(lhs, rhs);
}

std::optional<std::vector<std::pair<Value, Value>>> PairsIfEqual(const Graph& graph, Value lhs,
                                                                 Value rhs,
                                                                 const CompareOptions& options,
                                                                 const PairTest& may_skip,
                                                                 Constants* constants) {
  std::vector<std::pair<Value, Value>> pairs;
  if (!Comparison(graph, options, constants, &pairs, may_skip ? &may_skip : nullptr)
           .Run(lhs, rhs)) {
    return std::nullopt;
  }
  return pairs;
}

std::optional<Mismatch> FirstMismatch(const Graph& graph, Value lhs, Value rhs,
                                      const CompareOptions& options) {
  Comparison comparison(graph, options);
  if (comparison.Run(lhs, rhs)) return std::nullopt;
  return comparison.Explain(lhs, rhs);
}

}  // namespace irlens
