#include "families/mlir/read/terms.h"

#ifndef XXH_INLINE_ALL
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

#include <algorithm>
#include <array>

#include "families/mlir/nodes.h"
#include "families/mlir/read/lexer.h"
#include "graph/byte_vector.h"
#include "graph/text.h"

namespace irlens::mlir {
namespace {

bool IsAnyOf(char c, std::string_view choices) {
  return std::ranges::find(choices, c) != choices.end();
}

// `4 x f32`, `4xf32` and `4x!alias` are one shape.
bool ContinuesShape(std::string_view so_far, std::string_view next) {
  const bool is_at_x = next.starts_with('x') || (so_far.size() > 1 && so_far.ends_with('x'));
  return is_at_x && !so_far.empty() && so_far[0] != 'x' &&
         so_far.find_first_not_of("0123456789?*x[]") == std::string_view::npos;
}

}  // namespace

bool NeedsSpace(std::string_view before, std::string_view after) {
  if (before.empty() || after.empty()) return false;
  if (after == ">=") return true;
  if (IsAnyOf(before.back(), "([{<?") || IsAnyOf(after[0], ")]}>,?")) return false;
  return !IsAnyOf(after[0], "([<") || IsAnyOf(before.back(), ",:=>+-*");
}

void Terms::Grow() {
  std::vector<Slot> old(2 * slots_.size());
  old.swap(slots_);
  for (const Slot& slot : old) {
    if (slot.value.is_none()) continue;
    size_t at = slot.hash;
    while (!slots_[at & (slots_.size() - 1)].value.is_none()) ++at;
    slots_[at & (slots_.size() - 1)] = slot;
  }
}

Value Terms::Blob(Tag tag, std::string_view bytes) {
  if (2 * count_ >= slots_.size()) Grow();
  const auto hash = static_cast<uint32_t>(XXH3_64bits(bytes.data(), bytes.size()));
  for (size_t at = hash;; ++at) {
    Slot& slot = slots_[at & (slots_.size() - 1)];
    if (slot.value.is_none()) {
      ++count_;
      slot = {hash, graph_.AddBlob(tag, bytes)};
      return slot.value;
    }
    if (slot.hash == hash && graph_.TagOf(slot.value) == tag &&
        SameBytes(bytes, graph_.BytesOf(slot.value))) {
      return slot.value;
    }
  }
}

Value Terms::Container(Tag tag, std::span<const Value> items) {
  const Value container = graph_.AddContainer(tag, items);
  if (std::ranges::any_of(items, [&](Value item) { return HoldsSymbol(item); })) {
    holders_.Insert(container);
  }
  return container;
}

Value Terms::Entry(std::string_view key, Value value) {
  return Container(Tag::kMap, std::array{String(key), value});
}

Value Terms::Join(std::string_view head, std::span<const Item> items, std::string_view tail) {
  text_ = head;
  const bool may_be_shape = head.ends_with('<');
  // The items before the first comma, and their text. They stay joined even in an array, since
  // `4xf32` is one token, and `4x!alias` two.
  size_t leading = 0;
  size_t leading_end = head.size();
  size_t joined = 0;
  for (; joined < items.size(); ++joined) {
    const std::string_view next = TextOf(graph_, items[joined].value);
    if (next.empty() || items[joined].kind == '@' || next.size() > kLongestFusedText) break;
    const std::string_view so_far = std::string_view(text_).substr(head.size());
    if (NeedsSpace(so_far, next) && !(may_be_shape && ContinuesShape(so_far, next))) text_ += ' ';
    text_ += next;
    if (text_.size() - head.size() > kLongestFusedText) break;
    if (may_be_shape && leading == joined && items[joined].kind != ',') {
      ++leading;
      leading_end = text_.size();
    }
  }
  if (joined == items.size()) return String(text_ += tail);
  parts_.clear();
  if (!head.empty()) parts_.push_back(String(head));
  if (leading > 0) {
    parts_.push_back(String(std::string_view(text_).substr(0, leading_end).substr(head.size())));
  }
  for (const Item& item : items.subspan(leading)) parts_.push_back(item.value);
  if (!tail.empty()) parts_.push_back(String(tail));
  return Container(Tag::kArray, parts_);
}

std::optional<Value> Terms::Dictionary(std::span<const Item> items) {
  std::vector<Value> entries;
  std::vector<uint32_t> keys;
  // Shardy's {"x", "y"} is a list.
  bool is_all_strings = !items.empty();
  for (auto at = items.begin(); at != items.end();) {
    const auto end = std::ranges::find(at, items.end(), ',', &Item::kind);
    const bool is_unit = end - at == 1;
    const bool is_quoted = at->kind == kind::kString;
    if (!is_quoted && at->kind != kind::kWord && at->kind != kind::kDottedWord) return std::nullopt;
    if (!is_unit && (end - at < 3 || at[1].kind != '=')) return std::nullopt;
    is_all_strings = is_all_strings && is_unit && is_quoted;
    const std::string_view key = Unquoted(graph_.BytesOf(at->value));
    // Keys keep their quotes where they would pass for symbols.
    entries.push_back(is_quoted && !key.starts_with('@') ? String(text_ = key) : at->value);
    keys.push_back(entries.back().bits());
    entries.push_back(is_unit         ? String("unit")
                      : end - at == 3 ? at[2].value
                                      : Join("", {at + 2, end}, ""));
    at = end == items.end() ? end : end + 1;
  }
  std::ranges::sort(keys);
  if (is_all_strings || std::ranges::adjacent_find(keys) != keys.end()) return std::nullopt;
  return Container(Tag::kMap, entries);
}

Value Terms::WithoutPrefix(std::string_view keyword, Value attribute) {
  const bool is_array = graph_.TagOf(attribute) == Tag::kArray;
  const std::string_view text = TextOf(graph_, is_array ? graph_.ItemsOf(attribute)[0] : attribute);
  const size_t open = text.find('<');
  if (!text.starts_with('#') || open == std::string_view::npos) return attribute;
  // `on(#hal.device.promise<@d>)` is not `on(#hal.device.affinity<@d>)`. The prefix goes only if
  // the keyword repeats it, or named parameters tell the kind.
  const bool has_names = text.find(" = ") != std::string_view::npos ||
                         std::ranges::any_of(graph_.SlotsOf(attribute), [&](Value part) {
                           return graph_.TagOf(part) == Tag::kMap || TextOf(graph_, part) == "=" ||
                                  TextOf(graph_, part).find(" =") != std::string_view::npos;
                         });
  if (!has_names && !text.substr(0, open).ends_with(Concat('.', keyword))) return attribute;
  const Value rest = String(text_ = text.substr(open));
  if (!is_array) return rest;
  parts_.assign(graph_.ItemsOf(attribute).begin(), graph_.ItemsOf(attribute).end());
  parts_[0] = rest;
  return Container(Tag::kArray, parts_);
}

}  // namespace irlens::mlir
