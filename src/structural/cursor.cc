#include "structural/cursor.h"

#include <algorithm>
#include <utility>

#include "structural/map_keys.h"

namespace irlens {

bool Selector::Matches(const Graph& graph, Value value) const {
  const Tag tag = graph.TagOf(value);
  if ((tags & FieldType::Bit(tag)) != 0) return true;
  if (tag != Tag::kObject) return false;
  const std::vector<uint64_t>& lineage = graph.TypeOf(value).lineage;
  return std::ranges::find_first_of(lineage, type_keys) != lineage.end();
}

Cursor::Cursor(const Graph& graph, Value root, std::vector<Selector> selectors, Order order,
               Repeats repeats)
    : graph_(graph), selectors_(std::move(selectors)), order_(order), repeats_(repeats) {
  for (const Selector& selector : selectors_) wanted_tags_ |= selector.tags;
  Push(root, 0, DefMode::kNone);
}

std::optional<Cursor::Stop> Cursor::Next() {
  while (!frames_.empty()) {
    Frame& frame = frames_.back();
    std::optional<Stop> stop;
    switch (frame.phase) {
      case Phase::kArrive:
        stop = Arrive(frame);
        break;
      case Phase::kChildren:
        if (!PushNextChild(frame)) frame.phase = Phase::kAfterChildren;
        break;
      case Phase::kAfterChildren:
        frame.phase = Phase::kLeave;
        if (order_ == Order::kPost) stop = StopIfSelected(frame);
        break;
      case Phase::kLeave:
        Leave(frame);
        break;
    }
    if (stop) return stop;
  }
  return std::nullopt;
}

void Cursor::Push(Value value, uint32_t slot, DefMode def_mode) {
  const Tag tag = graph_.TagOf(value);
  if (!HasChildren(tag) && (wanted_tags_ & FieldType::Bit(tag)) == 0) return;
  frames_.push_back({value, value, slot, 0, stops_, def_mode, Phase::kArrive});
}

std::optional<Cursor::Stop> Cursor::Arrive(Frame& frame) {
  frame.phase = Phase::kChildren;
  const Value value = frame.value;
  // Equal scalars may share a node, but each occurrence is a value of its own.
  if (graph_.TagOf(value) == Tag::kObject || IsIdentityKey(graph_, value)) {
    const uint32_t mark = marks_.Get(value);
    if (mark == kOpen) {
      // It lies inside its own replacement. Stopping at it again would never end.
      const Type* type = graph_.FindType(value);
      if (type != nullptr && type->is_paired()) frame.phase = Phase::kLeave;
      return std::nullopt;
    }
    if (mark == kDoneQuietly || (mark == kDoneWithStops && repeats_ != Repeats::kVisit)) {
      frame.phase = Phase::kLeave;
      if (mark == kDoneWithStops && repeats_ == Repeats::kReport)
        return StopAt(frame, std::nullopt);
      return std::nullopt;
    }
    // A replacement can bring back any node, shared or not.
    frame.marks_original =
        repeats_ == Repeats::kReport || has_met_repeated_field_ || graph_.HeaderOf(value).shared();
    if (frame.marks_original) marks_[value] = kOpen;
    if (repeats_ != Repeats::kVisit) {
      const DefMode mode = scopes_.ModeAtFirst(value, frame.def_mode);
      frame.is_early = mode != frame.def_mode;
      frame.def_mode = mode;
    }
  }
  return order_ == Order::kPre ? StopIfSelected(frame) : std::nullopt;
}

bool Cursor::PushNextChild(Frame& frame) {
  const Value parent = frame.value;
  const Tag tag = graph_.TagOf(parent);
  const uint32_t i = frame.next_child++;
  uint32_t slot = IsMapping(tag) ? (2 * i) + 1 : i;
  DefMode def_mode = frame.def_mode;
  if (tag == Tag::kObject) {
    const Type& type = graph_.TypeOf(parent);
    if (type.is_scope && i == 0 && repeats_ != Repeats::kVisit) scopes_.Open(parent);
    has_met_repeated_field_ = has_met_repeated_field_ || type.repeats_field;
    const std::span<const Child> children = ChildrenOf(graph_, parent, type);
    if (i >= children.size() + (type.module ? 1 : 0)) return false;
    const Child child = i < children.size() ? children[i] : Child{type.module->members, Role::kUse};
    slot = child.field;
    def_mode = DefModeOfChild(type, child.role, def_mode);
  }
  const std::span<const Value> slots = graph_.SlotsOf(parent);
  if (slot >= slots.size()) return false;
  Push(slots[slot], slot, def_mode);
  return true;
}

void Cursor::Leave(const Frame& frame) {
  if (frame.marks_original) {
    marks_[frame.original] = stops_ == frame.stops_before ? kDoneQuietly : kDoneWithStops;
  }
  frames_.pop_back();
  if (!frames_.empty()) levels_kept_ = std::min(levels_kept_, depth());
}

std::optional<Cursor::Stop> Cursor::StopIfSelected(const Frame& frame) {
  for (uint32_t i = 0; i < selectors_.size(); ++i) {
    if (selectors_[i].Matches(graph_, frame.value)) return StopAt(frame, i);
  }
  return std::nullopt;
}

Cursor::Stop Cursor::StopAt(const Frame& frame, std::optional<uint32_t> selector) {
  ++stops_;
  return {selector, frame.value, frame.def_mode, frame.is_early,
          std::exchange(levels_kept_, depth())};
}

}  // namespace irlens
