#include "structural/entry_matcher.h"

namespace irlens {

std::optional<EntryMatcher::Match> EntryMatcher::Find(uint32_t lhs_position) {
  const Graph& graph = view_->graph();
  const Value key = graph.KeyAt(lhs_, lhs_position);
  const std::optional<Value> partner = bindings_->PartnerOfLhs(key);
  const Value wanted = partner.value_or(key);
  if (lhs_position < graph.EntryCount(rhs_) &&
      PlainlySameKey(graph, wanted, graph.KeyAt(rhs_, lhs_position))) {
    return Match{lhs_position, false};
  }
  if (const auto position = Lookup(rhs_index_, rhs_, wanted)) return Match{*position, false};
  if (!view_->options().map_key_vars || partner || !IsIdentityKey(graph, key)) return std::nullopt;
  const auto position = NextUnpairedKey();
  return position ? std::optional(Match{*position, true}) : std::nullopt;
}

std::optional<EntryMatcher::Match> EntryMatcher::FindEarly(uint32_t lhs_position,
                                                           std::optional<Value> expected) {
  const Value key = view_->graph().KeyAt(lhs_, lhs_position);
  std::optional<uint32_t> position = Lookup(rhs_index_, rhs_, expected.value_or(key));
  if (!position && !expected) position = NextUnpairedKey();
  return position ? std::optional(Match{*position, true}) : std::nullopt;
}

std::optional<uint32_t> EntryMatcher::FirstSurplus() {
  const Graph& graph = view_->graph();
  for (uint32_t i = 0; i < graph.EntryCount(rhs_); ++i) {
    const Value key = graph.KeyAt(rhs_, i);
    if (view_->IgnoresKey(key) || (i < matched_by_order_.size() && matched_by_order_[i])) continue;
    if (!Lookup(lhs_index_, lhs_, bindings_->PartnerOfRhs(key).value_or(key))) return i;
  }
  return std::nullopt;
}

std::optional<uint32_t> EntryMatcher::Lookup(std::optional<KeyIndex>& index, Value map,
                                             Value key) const {
  if (!index) index.emplace(view_->graph(), view_->graph().ItemsOf(map));
  return index->Find(key);
}

std::optional<uint32_t> EntryMatcher::NextUnpairedKey() {
  const Graph& graph = view_->graph();
  matched_by_order_.resize(graph.EntryCount(rhs_));
  while (next_unpaired_ < graph.EntryCount(rhs_)) {
    const uint32_t position = next_unpaired_++;
    const Value key = graph.KeyAt(rhs_, position);
    if (!IsIdentityKey(graph, key) || bindings_->PartnerOfRhs(key)) continue;
    // A key that both maps hold is waiting for itself.
    if (!bindings_->PartnerOfLhs(key) && Lookup(lhs_index_, lhs_, key)) continue;
    matched_by_order_[position] = true;
    return position;
  }
  return std::nullopt;
}

}  // namespace irlens
