#include "structural/scopes.h"

#include <algorithm>
#include <ranges>
#include <string_view>
#include <tuple>

#include "structural/map_keys.h"

namespace irlens {
namespace {

// Scalar keys in an order of their own, and then all others.
std::tuple<bool, Tag, uint32_t, std::string_view> SortKeyOf(const Graph& graph, Value key) {
  const Tag tag = graph.TagOf(key);
  if (tag == Tag::kObject || IsIdentityKey(graph, key)) return {true, Tag::kNone, 0, {}};
  if (!key.is_node()) return {false, tag, key.bits(), {}};
  return {false, tag, 0, graph.BytesOf(key)};
}

}  // namespace

std::vector<Value> ScopeDefinitions::Open(Value scope) {
  std::vector<Value> ordered;
  if (!opened_.Insert(scope)) return ordered;
  PushChildren({scope, DefMode::kNone, true});
  while (!pending_.empty()) {
    const Place place = pending_.back();
    pending_.pop_back();
    if (!IsNew(place)) continue;
    const Type* type = view_->graph().FindType(place.node);
    if (type != nullptr && type->kind == NodeKind::kVar && place.mode != DefMode::kNone &&
        Find(place.node) == nullptr) {
      definitions_.Set(place.node, {place.mode, place.is_ordered ? std::optional(ordered_count_++)
                                                                 : std::nullopt});
      if (place.is_ordered) ordered.push_back(place.node);
    }
    // Comparison never looks inside a singleton.
    if (type == nullptr || (!type->is_scope && type->kind != NodeKind::kSingleton)) {
      PushChildren(place);
    }
  }
  return ordered;
}

bool ScopeDefinitions::IsNew(const Place& place) {
  if (!view_->MayRecur(view_->graph().HeaderOf(place.node))) return true;
  uint32_t& strongest = reached_[place.node];
  if (strongest > static_cast<uint32_t>(place.mode)) return false;
  strongest = static_cast<uint32_t>(place.mode) + 1;
  return true;
}

void ScopeDefinitions::PushChildren(const Place& place) {
  const Graph& graph = view_->graph();
  const Type* type = graph.FindType(place.node);
  if (type != nullptr) {
    if (!type->comparable()) return;
    const std::span<const Value> fields = graph.FieldsOf(place.node);
    if (type->module) Push(fields[type->module->members], place.mode, place.is_ordered);
    for (const Child child : std::views::reverse(view_->Children(place.node, *type))) {
      Push(fields[child.field], DefModeOfChild(*type, child.role, place.mode), place.is_ordered);
    }
  } else if (IsSequence(graph.TagOf(place.node))) {
    for (const Value item : std::views::reverse(graph.ItemsOf(place.node))) {
      Push(item, place.mode, place.is_ordered);
    }
  } else {
    PushEntries(place);
  }
}

void ScopeDefinitions::PushEntries(const Place& place) {
  const Graph& graph = view_->graph();
  const auto sort_key = [&](uint32_t entry) {
    return SortKeyOf(graph, graph.KeyAt(place.node, entry));
  };
  entries_.clear();
  for (uint32_t i = 0; i < graph.EntryCount(place.node); ++i) {
    if (!HasChildren(graph.TagOf(graph.ValueAt(place.node, i)))) continue;
    if (!view_->IgnoresKey(graph.KeyAt(place.node, i))) entries_.push_back(i);
  }
  std::ranges::sort(entries_, std::ranges::greater(), sort_key);
  for (const uint32_t entry : entries_) {
    Push(graph.ValueAt(place.node, entry), place.mode,
         place.is_ordered && !std::get<bool>(sort_key(entry)));
  }
}

void ScopeDefinitions::Push(Value value, DefMode mode, bool is_ordered) {
  value = view_->Unwrapped(value);
  if (HasChildren(view_->graph().TagOf(value))) pending_.push_back({value, mode, is_ordered});
}

void ScopePairs::Open(Value lhs_scope, Value rhs_scope) {
  const std::vector<Value> left = lhs.Open(lhs_scope);
  const std::vector<Value> right = rhs.Open(rhs_scope);
  if (left.size() != right.size()) return;
  for (size_t i = 0; i < left.size(); ++i) by_place.Bind(left[i], right[i]);
}

}  // namespace irlens
