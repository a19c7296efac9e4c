#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "analysis/nested_fold.h"
#include "analysis/nested_msg.h"

// The operations that pair nested messages with an IR's tuples. Each serves expressions and types
// alike, and asks `ir` for what it needs of these:
//
//   Width(node)        the length of a written-out tuple or of a tuple type, else empty
//   TypedWidth(node)   the same, and also of any expression whose type is a tuple
//   Field(node, i)     that field, or else a new expression for node[i]
//   AsItem(node)       {t, i} if the node is t[i], else empty
//   MakeTuple(fields)  a new tuple expression
//   Rebuild(node, before, after)  `node` if the lists hold the same nodes, else a tuple of `after`

namespace irlens {
namespace nested_detail {

template <typename T, typename Ir, typename Node, typename Width, typename MapLeaf>
NestedMsg<T> MapTuples(Ir& ir, const Node& root, Width width, MapLeaf map_leaf) {
  return FoldNested<NestedMsg<T>>(
      root, width, [&](const Node& node, size_t i) { return ir.Field(node, i); }, map_leaf,
      [](const Node&, NestedMsg<T>::Items items) {
        return NestedMsg<T>::Nested(std::move(items));
      });
}

template <typename T>
void ExpectWidth(const NestedMsg<T>& msg, size_t which, size_t width) {
  if (msg.width() == width) return;
  throw ShapeError(which, "a tuple of " + std::to_string(width) +
                              " needs an array of as many messages, not " + msg.DescribeShape());
}

}  // namespace nested_detail

// Opens written-out tuples and tuple types. `map_leaf` returns a message.
template <typename T, typename Ir, typename Node, typename MapLeaf>
NestedMsg<T> MapToNestedMsg(Ir& ir, const Node& root, MapLeaf map_leaf) {
  return nested_detail::MapTuples<T>(
      ir, root, [&](const Node& node) { return ir.Width(node); }, map_leaf);
}

// Opens every expression whose type is a tuple.
template <typename T, typename Ir, typename Node, typename MapLeaf>
NestedMsg<T> MapToNestedMsgByType(Ir& ir, const Node& root, MapLeaf map_leaf) {
  return nested_detail::MapTuples<T>(
      ir, root, [&](const Node& node) { return ir.TypedWidth(node); }, map_leaf);
}

// t, if `fields` is t[0], t[1], ... to the end of t.
template <typename Ir, typename Node>
std::optional<Node> WholeTuple(Ir& ir, std::span<const Node> fields) {
  std::optional<Node> tuple;
  for (size_t i = 0; i < fields.size(); ++i) {
    const std::optional<std::pair<Node, size_t>> item = ir.AsItem(fields[i]);
    if (!item || item->second != i || (tuple && *tuple != item->first)) return std::nullopt;
    tuple = item->first;
  }
  return tuple && ir.TypedWidth(*tuple) == fields.size() ? tuple : std::nullopt;
}

// `map_leaf` takes an optional, which is empty for null.
template <typename Node, typename Ir, typename T, typename MapLeaf>
Node NestedMsgToExpr(Ir& ir, const NestedMsg<T>& msg, MapLeaf map_leaf) {
  return NestedMsgTo<Node>(msg, map_leaf, [&](std::vector<Node> fields) {
    const std::optional<Node> whole = WholeTuple(ir, std::span<const Node>(fields));
    return whole ? *whole : ir.MakeTuple(std::move(fields));
  });
}

// Calls `visit(node, message)` for all that is not a written-out tuple.
template <typename Ir, typename Node, typename T, typename Visit>
void DecomposeNestedMsg(Ir& ir, const Node& root, const NestedMsg<T>& msg, Visit visit) {
  using At = std::pair<Node, const NestedMsg<T>*>;
  FoldNested<std::monostate>(
      At(root, &msg),
      [&](const At& at) {
        const std::optional<size_t> width = ir.Width(at.first);
        if (width) nested_detail::ExpectWidth(*at.second, 0, *width);
        return width;
      },
      [&](const At& at, size_t i) { return At(ir.Field(at.first, i), &(*at.second)[i]); },
      [&](const At& at) {
        visit(at.first, *at.second);
        return std::monostate();
      },
      [](const At&, const auto&) { return std::monostate(); });
}

// Replaces each leaf of an expression or a type with `transform(leaf, its messages)`.
template <typename Ir, typename Node, typename T, typename Transform>
Node TransformTupleLeaf(Ir& ir, const Node& root, std::vector<NestedMsg<T>> msgs,
                        Transform transform) {
  struct At {
    Node node;
    std::vector<NestedMsg<T>> msgs;
    std::vector<Node> fields;
  };
  return FoldNested<Node>(
      At{root, std::move(msgs), {}},
      [&](const At& at) {
        const std::optional<size_t> width = ir.TypedWidth(at.node);
        for (size_t which = 0; which < at.msgs.size(); ++which) {
          const NestedMsg<T>& msg = at.msgs[which];
          if (width) {
            nested_detail::ExpectWidth(msg, which, *width);
          } else if (!msg.is_leaf()) {
            throw ShapeError(which, "what is not a tuple needs a leaf, not " + msg.DescribeShape());
          }
        }
        return width;
      },
      [&](At& at, size_t i) {
        At child{at.fields.emplace_back(ir.Field(at.node, i)), {}, {}};
        child.msgs.reserve(at.msgs.size());
        for (const NestedMsg<T>& msg : at.msgs) child.msgs.push_back(msg[i]);
        return child;
      },
      [&](const At& at) { return transform(at.node, at.msgs); },
      [&](const At& at, const std::vector<Node>& after) {
        return ir.Rebuild(at.node, at.fields, after);
      });
}

}  // namespace irlens
