#include "structural/key_table.h"

#include <algorithm>

#include "structural/equal.h"
#include "structural/fingerprint.h"
#include "structural/map_keys.h"

namespace irlens {
namespace {

uint64_t Combine(uint64_t hash, uint64_t part) {
  const Digest both{hash, part};
  return DigestOfParts({&both, 1}, 0).low;
}

}  // namespace

void NodeOrigins::Note(uint32_t word, uint64_t serial) {
  origins_.emplace(std::ranges::upper_bound(origins_, word, {}, &Origin::first), word, serial);
}

void NodeOrigins::ForgetFrom(uint32_t word) {
  while (!origins_.empty() && origins_.back().first >= word) origins_.pop_back();
}

Digest NodeOrigins::IdentityOf(Value node) const {
  const auto after = std::ranges::upper_bound(origins_, node.word(), {}, &Origin::first);
  const auto [word, serial] = after == origins_.begin() ? Origin() : after[-1];
  return {serial, node.word() - word};
}

uint64_t KeyTable::Hash(Value key) {
  const Summary summary = SummaryOf(key);
  return summary.binds || options_.map_free_vars ? summary.shape : summary.exact;
}

uint64_t KeyTable::FineHash(Value key) const {
  const auto identity = [this](Value node) { return origins_.IdentityOf(node); };
  return LocalFingerprint(graph_, key, options_, identity).low;
}

KeyTable::Verdict KeyTable::Compare(Value lhs, Value rhs) {
  // Children come before parents, so the var and dag nodes that are skipped lie below this word.
  uint32_t skipped_end = 0;
  const auto pairs = PairsIfEqual(graph_, lhs, rhs, options_, [&](Value left, Value right) {
    const Type* type = graph_.FindType(left);
    if (type != nullptr && type->kind == NodeKind::kVar) return false;
    const Value twin = EarliestTwin(left);
    if (twin != EarliestTwin(right)) return false;
    if (SummaryOf(twin).holds_paired) skipped_end = std::max(skipped_end, twin.word() + 1);
    return true;
  });
  if (!pairs) return Verdict::kDifferent;

  bool is_renamed = false;
  for (const auto& [left, right] : *pairs) {
    if (left == right) continue;
    is_renamed = true;
    // What was skipped pairs with itself, which this pair might contradict.
    if (std::min(left.word(), right.word()) < skipped_end) {
      return StructuralEqual(graph_, lhs, rhs, options_) ? Verdict::kRenamed : Verdict::kDifferent;
    }
  }
  if (is_renamed) return Verdict::kRenamed;
  if (HasChildren(graph_.TagOf(lhs)) && HasChildren(graph_.TagOf(rhs))) {
    const auto [earlier, later] = std::minmax({EarliestTwin(lhs).word(), EarliestTwin(rhs).word()});
    if (earlier != later) SlotOf(Value::AtWord(later)).twin = Value::AtWord(earlier);
  }
  return Verdict::kEqual;
}

Value KeyTable::EarliestTwin(Value node) {
  Value earliest = node;
  while (SlotOf(earliest).twin.is_node()) earliest = SlotOf(earliest).twin;
  while (node != earliest) node = std::exchange(SlotOf(node).twin, earliest);
  return earliest;
}

void KeyTable::ForgetFrom(uint32_t word) {
  // No node starts in the word before another, so this slot is none of the kept nodes'.
  const uint32_t kept = word / 2;
  if (kept >= slot_count_) return;
  const uint32_t page = kept / kPageSize;
  pages_.resize(page + 1);
  const uint32_t end = std::min(slot_count_, (page + 1) * kPageSize);
  for (uint32_t slot = kept; pages_[page] && slot < end; ++slot) {
    (*pages_[page])[slot % kPageSize] = {};
  }
  slot_count_ = kept;
}

KeyTable::Summary& KeyTable::SlotOf(Value node) {
  const uint32_t slot = node.word() / 2;
  const uint32_t page = slot / kPageSize;
  if (page >= pages_.size()) pages_.resize(page + 1);
  if (!pages_[page]) pages_[page] = std::make_unique<Page>();
  slot_count_ = std::max(slot_count_, slot + 1);
  return (*pages_[page])[slot % kPageSize];
}

KeyTable::Summary KeyTable::SummaryOf(Value value) {
  pending_.clear();
  OfChild(value);
  while (!pending_.empty()) {
    const size_t waiting = pending_.size();
    Summary& slot = SlotOf(pending_.back());
    if (!slot.is_known) {
      Summary summary = Summarize(pending_.back());
      if (pending_.size() > waiting) continue;
      summary.twin = slot.twin;
      slot = summary;
    }
    pending_.pop_back();
  }
  return OfChild(value);
}

KeyTable::Summary KeyTable::OfChild(Value value) {
  value = view_.Unwrapped(value);
  if (!value.is_node()) return Constant(Combine(0, value.bits()));
  const Summary& summary = SlotOf(value);
  if (!summary.is_known) pending_.push_back(value);
  return summary;
}

void KeyTable::Append(Summary& whole, const Summary& part) {
  whole.shape = Combine(whole.shape, part.shape);
  whole.exact = Combine(whole.exact, part.exact);
  whole.holds_paired = whole.holds_paired || part.holds_paired;
  whole.binds = whole.binds || part.binds;
}

KeyTable::Summary KeyTable::Summarize(Value node) {
  const Tag tag = graph_.TagOf(node);
  if (tag == Tag::kObject) return SummarizeObject(node, graph_.TypeOf(node));
  if (IsMapping(tag)) return SummarizeMap(node);
  const auto seed = static_cast<uint64_t>(tag);
  if (!IsSequence(tag)) return Constant(DigestOfBytes(view_.Content(node), seed).low);
  Summary summary = Constant(seed);
  for (const Value item : graph_.ItemsOf(node)) Append(summary, OfChild(item));
  return summary;
}

KeyTable::Summary KeyTable::SummarizeObject(Value object, const Type& type) {
  const std::span<const Child> children = view_.Children(object, type);
  const auto identity = [&] {
    const Digest origin = origins_.IdentityOf(object);
    return Combine(origin.low, origin.high);
  };
  Summary summary = Constant(type.key_hash);
  if (type.kind == NodeKind::kSingleton) {
    Append(summary, type.known_by_name ? OfChild(graph_.FieldOf(object, 0)) : Constant(identity()));
    return summary;
  }
  for (const auto [field, role] : children) {
    const Value value = graph_.FieldOf(object, field);
    if (type.loose_floats && graph_.TagOf(value) == Tag::kFloat) continue;
    const auto widened = view_.WidenedType(type, field, value);
    Summary part = widened ? Constant(*widened) : OfChild(value);
    part.binds = part.binds || (role != Role::kUse && part.holds_paired);
    Append(summary, part);
  }
  if (type.module) {
    Append(summary, OfChild(graph_.FieldOf(object, type.module->members)));
    summary.binds = summary.binds || type.module->binds;
  }
  summary.holds_paired = summary.holds_paired || type.is_paired();
  if (type.kind == NodeKind::kVar) summary.exact = Combine(summary.exact, identity());
  return summary;
}

KeyTable::Summary KeyTable::SummarizeMap(Value map) {
  // A sum, so that the order of the entries does not count.
  Summary entries = Constant(0);
  for (uint32_t i = 0; i < graph_.EntryCount(map); ++i) {
    const Value key = graph_.KeyAt(map, i);
    if (view_.IgnoresKey(key)) continue;
    Summary entry = Constant(0);
    const Type* type = graph_.FindType(key);
    const bool by_identity = IsIdentityKey(graph_, key);
    if (type != nullptr ? by_identity && type->kind == NodeKind::kVar && type->comparable()
                        : !by_identity) {
      entry = OfChild(key);
    } else {
      entry.holds_paired = true;
    }
    entry.binds = entry.binds || (by_identity && options_.map_key_vars);
    Append(entry, OfChild(graph_.ValueAt(map, i)));
    entries.shape += entry.shape;
    entries.exact += entry.exact;
    entries.holds_paired = entries.holds_paired || entry.holds_paired;
    entries.binds = entries.binds || entry.binds;
  }
  Summary summary = Constant(static_cast<uint64_t>(graph_.TagOf(map)));
  Append(summary, entries);
  return summary;
}

}  // namespace irlens
