#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "analysis/nested_fold.h"

// Nested messages, and the operations that need no IR. nested_tuples.h has the others.

namespace irlens {

// Null, a leaf, or an array of messages. Immutable; copies share their arrays, on one thread.
template <typename T>
class NestedMsg {
 public:
  using Items = std::vector<NestedMsg>;

  NestedMsg() = default;
  static NestedMsg Leaf(T value) {
    NestedMsg msg;
    msg.leaf_ = std::move(value);
    return msg;
  }
  static NestedMsg Nested(Items items) {
    NestedMsg msg;
    msg.array_ = std::make_shared<Array>(std::move(items));
    return msg;
  }

  [[nodiscard]] bool is_null() const { return !is_leaf() && !is_nested(); }
  [[nodiscard]] bool is_leaf() const { return leaf_.has_value(); }
  [[nodiscard]] bool is_nested() const { return array_ != nullptr; }
  // Empty unless this is a leaf.
  [[nodiscard]] const std::optional<T>& leaf() const { return leaf_; }
  // Empty unless this is an array.
  [[nodiscard]] std::optional<size_t> width() const {
    return is_nested() ? std::optional(array_->items.size()) : std::nullopt;
  }
  const NestedMsg& operator[](size_t index) const { return array_->items[index]; }
  // The same for all copies of one array.
  [[nodiscard]] const void* identity() const { return array_.get(); }

  [[nodiscard]] std::string DescribeShape() const {
    if (is_nested()) return "an array of " + std::to_string(array_->items.size());
    return is_leaf() ? "a leaf" : "null";
  }

 private:
  struct Array {
    explicit Array(Items given) : items(std::move(given)) {}
    Array(const Array&) = delete;
    Array(Array&&) = delete;
    Array& operator=(const Array&) = delete;
    Array& operator=(Array&&) = delete;

    // Arrays that die with this one are chained up and emptied first, so none frees another.
    ~Array() {
      std::shared_ptr<Array> dying;
      ReleaseItems(dying);
      while (dying) {
        const std::shared_ptr<Array> array = std::exchange(dying, nullptr);
        dying = std::move(array->next_dying);
        array->ReleaseItems(dying);
      }
    }

    void ReleaseItems(std::shared_ptr<Array>& dying) {
      for (NestedMsg& item : items) {
        std::shared_ptr<Array> array = std::move(item.array_);
        if (array.use_count() != 1) continue;
        array->next_dying = std::move(dying);
        dying = std::move(array);
      }
    }

    Items items;
    std::shared_ptr<Array> next_dying;
  };

  std::optional<T> leaf_;
  std::shared_ptr<Array> array_;
};

// `map_leaf` takes an optional, which is empty for null. `combine` takes a vector of results.
template <typename Result, typename T, typename MapLeaf, typename Combine>
Result NestedMsgTo(const NestedMsg<T>& msg, MapLeaf map_leaf, Combine combine) {
  using At = const NestedMsg<T>*;
  return FoldNested<Result>(
      &msg, [](At at) { return at->width(); }, [](At at, size_t i) { return &(*at)[i]; },
      [&](At at) { return map_leaf(at->leaf()); },
      [&](At, std::vector<Result>&& results) { return combine(std::move(results)); });
}

template <typename T, typename Visit>
void ForEachLeaf(const NestedMsg<T>& msg, Visit visit) {
  NestedMsgTo<std::monostate>(
      msg,
      [&](const std::optional<T>& leaf) {
        if (leaf) visit(*leaf);
        return std::monostate();
      },
      [](const auto&) { return std::monostate(); });
}

// `map_leaf` returns a message, which takes the leaf's place.
template <typename T, typename MapLeaf>
NestedMsg<T> MapNestedMsg(const NestedMsg<T>& msg, MapLeaf map_leaf) {
  return NestedMsgTo<NestedMsg<T>>(
      msg, [&](const std::optional<T>& leaf) { return leaf ? map_leaf(*leaf) : NestedMsg<T>(); },
      &NestedMsg<T>::Nested);
}

// Goes from left to right, and stops at the first difference.
template <typename T, typename Equal>
bool NestedEqual(const NestedMsg<T>& lhs, const NestedMsg<T>& rhs, Equal equal) {
  std::vector<std::pair<const NestedMsg<T>*, const NestedMsg<T>*>> pending = {{&lhs, &rhs}};
  for (VisitBudget budget; !pending.empty(); budget.Spend()) {
    const auto [a, b] = pending.back();
    pending.pop_back();
    if (a->is_leaf() != b->is_leaf() || a->width() != b->width()) return false;
    const std::optional<T>& left = a->leaf();
    const std::optional<T>& right = b->leaf();
    if (left && right && !equal(*left, *right)) return false;
    for (size_t i = a->width().value_or(0); i-- > 0;) pending.emplace_back(&(*a)[i], &(*b)[i]);
  }
  return true;
}

// Null gives way to the other side. `combine` makes a message of two leaves.
template <typename T, typename Combine>
NestedMsg<T> CombineNestedMsg(const NestedMsg<T>& lhs, const NestedMsg<T>& rhs, Combine combine) {
  using Msg = NestedMsg<T>;
  using At = std::pair<const Msg*, const Msg*>;
  return FoldNested<Msg>(
      At(&lhs, &rhs),
      [](At at) -> std::optional<size_t> {
        const auto [a, b] = at;
        if (a->is_null() || b->is_null()) return std::nullopt;
        if (a->width() == b->width()) return a->width();
        throw ShapeError(1, "cannot combine " + a->DescribeShape() + " with " + b->DescribeShape());
      },
      [](At at, size_t i) { return At(&(*at.first)[i], &(*at.second)[i]); },
      [&](At at) -> Msg {
        const std::optional<T>& left = at.first->leaf();
        const std::optional<T>& right = at.second->leaf();
        if (left && right) return combine(*left, *right);
        return at.first->is_null() ? *at.second : *at.first;
      },
      [](At, Msg::Items items) { return Msg::Nested(std::move(items)); });
}

}  // namespace irlens
