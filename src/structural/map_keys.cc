#include "structural/map_keys.h"

#include <algorithm>

#include "graph/error.h"
#include "graph/text.h"
#include "structural/constants.h"
#include "structural/equal.h"
#include "structural/fingerprint.h"

namespace irlens {
namespace {

// Fewer keys with one outline are quicker to compare than to tell apart by a second digest.
constexpr size_t kCrowd = 8;
// Only keys within keys within keys can agree in both digests and still differ.
constexpr size_t kMostTrials = 256;

// Confirming a structural key starts a comparison of its own, which may meet further such keys.
// This is the one place where calls nest with the input, so it is bounded.
class NestedKeyGuard {
 public:
  NestedKeyGuard() {
    if (Depth() == kMaxDepth) {
      throw Error(errc::kLimit,
                  Concat("structural keys lie inside each other more than ", kMaxDepth, " deep"));
    }
    ++Depth();
  }
  NestedKeyGuard(const NestedKeyGuard&) = delete;
  NestedKeyGuard& operator=(const NestedKeyGuard&) = delete;
  ~NestedKeyGuard() { --Depth(); }

 private:
  static constexpr int kMaxDepth = 64;
  static int& Depth() {
    static thread_local int depth = 0;
    return depth;
  }
};

}  // namespace

bool IsIdentityKey(const Graph& graph, Value key) {
  const Tag tag = graph.TagOf(key);
  if (tag != Tag::kObject) return HasChildren(tag) || tag == Tag::kShape || tag == Tag::kTensor;
  const Type& type = graph.TypeOf(key);
  return !type.known_by_name && !type.key_by_content;
}

Value KeyContent(const Graph& graph, Value key) {
  const Type& type = graph.TypeOf(key);
  if (type.kind == NodeKind::kVar && type.name_field) return graph.FieldOf(key, *type.name_field);
  return type.comparable() || type.fields.empty() ? key : graph.FieldOf(key, 0);
}

KeyIndex::KeyIndex(const Graph& graph, std::span<const Value> items) : graph_(&graph) {
  entries_.reserve(items.size() / 2);
  for (size_t i = 0; i < items.size(); i += 2) {
    entries_.push_back({SortKeyOf(items[i]), items[i], static_cast<uint32_t>(i / 2)});
  }
  std::ranges::stable_sort(entries_, {}, &Entry::order);
  if (!outlines_) return;
  for (auto next = entries_.begin(); next != entries_.end();) {
    const std::span<Entry> alike(
        next, std::ranges::upper_bound(next, entries_.end(), next->order, {}, &Entry::order));
    next += std::ssize(alike);
    if (alike.size() < kCrowd || alike[0].order.rank != Rank::kContent) continue;
    for (Entry& entry : alike) entry.detail = DetailOf(entry.key);
    std::ranges::stable_sort(alike, {}, &Entry::detail);
  }
}

std::optional<uint32_t> KeyIndex::Find(Value key) const {
  const SortKey order = SortKeyOf(key);
  auto alike = std::ranges::equal_range(entries_, order, {}, &Entry::order);
  if (order.rank == Rank::kContent && alike.size() >= kCrowd) {
    alike = std::ranges::equal_range(alike, DetailOf(key), {}, &Entry::detail);
  }
  size_t trials = 0;
  for (const Entry& entry : alike) {
    if (order.rank != Rank::kContent || entry.key == key) return entry.position;
    if (++trials > kMostTrials) {
      throw Error(errc::kLimit, Concat("more than ", kMostTrials,
                                       " structural keys of one map differ but hash alike"));
    }
    const NestedKeyGuard guard;
    if (StructuralEqual(*graph_, KeyContent(*graph_, key), KeyContent(*graph_, entry.key), {},
                        constants_.get()))
      return entry.position;
  }
  return std::nullopt;
}

uint64_t KeyIndex::DetailOf(Value key) const {
  return LocalFingerprint(*graph_, KeyContent(*graph_, key), {}, {}, constants_.get()).low;
}

KeyIndex::SortKey KeyIndex::SortKeyOf(Value key) const {
  if (!key.is_node()) return {Rank::kInPlace, key.bits(), {}};
  if (IsIdentityKey(*graph_, key)) return {Rank::kIdentity, key.bits(), {}};
  const Type* type = graph_->FindType(key);
  if (type == nullptr) {
    return {Rank::kBlob, static_cast<uint64_t>(graph_->TagOf(key)), graph_->BytesOf(key)};
  }
  if (!type->known_by_name) {
    if (!outlines_) {
      outlines_ = std::make_shared<Outlines>(*graph_);
      constants_ = std::make_shared<Constants>(*graph_);
    }
    return {Rank::kContent, outlines_->Of(KeyContent(*graph_, key)).low, {}};
  }
  const Value name = graph_->FieldOf(key, 0);
  if (!name.is_node()) return {Rank::kName, type->key_hash + name.bits(), {}};
  return {Rank::kName, type->key_hash + static_cast<uint64_t>(graph_->TagOf(name)),
          graph_->BytesOf(name)};
}

std::vector<uint32_t> SlotsOfDistinctEntries(const Graph& graph, std::span<const Value> items) {
  const KeyIndex index(graph, items);
  std::vector<uint32_t> slots;
  std::vector<size_t> kept_at(items.size() / 2);
  for (uint32_t entry = 0; entry < kept_at.size(); ++entry) {
    const uint32_t key_slot = 2 * entry;
    const uint32_t first = index.Find(items[key_slot]).value_or(entry);
    if (first == entry) {
      kept_at[entry] = slots.size();
      slots.insert(slots.end(), {key_slot, 0});
    }
    slots[kept_at[first] + 1] = key_slot + 1;
  }
  return slots;
}

void CollapseRepeatedKeys(const Graph& graph, std::vector<Value>& items) {
  if (items.size() <= 2) return;
  std::vector<Value> kept;
  for (const uint32_t slot : SlotsOfDistinctEntries(graph, items)) kept.push_back(items[slot]);
  items = std::move(kept);
}

}  // namespace irlens
