#include "families/tvm/script/print/tir_layouts.h"

#include "families/tvm/script/print/tir.h"
#include "families/tvm/script/print/tir_exprs.h"
#include "families/tvm/script/print/tir_nodes.h"

namespace irlens::tir {
namespace {

constexpr std::string_view kMemoryAxis = "m";

bool SameWhenCast(const NodeReader& reader, Value cast, Value value) {
  if (const auto number = ConstantOf(reader, value)) return number == ConstantOf(reader, cast);
  return SameExpr(reader, cast, value) ||
         (IsKind(reader, cast, "Cast") && SameExpr(reader, reader.Get(cast, "value"), value));
}

bool IsProduct(const NodeReader& reader, Value product, Value lhs, Value rhs) {
  const auto left = ConstantOf(reader, lhs);
  const auto right = ConstantOf(reader, rhs);
  if (left && right) return ConstantOf(reader, product) == Times(left, right);
  if (left == 1 || right == 0) return SameWhenCast(reader, product, rhs);
  if (right == 1 || left == 0) return SameWhenCast(reader, product, lhs);
  return IsKind(reader, product, "Mul") && SameWhenCast(reader, reader.Get(product, "a"), lhs) &&
         SameWhenCast(reader, reader.Get(product, "b"), rhs);
}

// `4 @ Axis.laneid`
SyntaxId Along(Translator& t, Value amount, Value axis) {
  const std::string_view name = NameOf(t, axis);
  if (name == kMemoryAxis) return t.Expr(amount);
  return t.Operation(Operator::kMatrixMultiply,
                     {t.Expr(amount), t.From(axis, t.Attr(t.Name("Axis"), name))});
}

// `T.S[extents:strides]`, or kNoSyntax for none.
SyntaxId Iterators(Translator& t, std::string_view letter, Value iterators) {
  std::vector<SyntaxId> extents;
  std::vector<SyntaxId> strides;
  for (const Value iterator : t.ItemsOf(iterators)) {
    extents.push_back(Field(t, iterator, "extent"));
    strides.push_back(Along(t, t.Get(iterator, "stride"), t.Get(iterator, "axis")));
  }
  if (extents.empty()) return kNoSyntax;
  const SyntaxId slice = extents.size() == 1 ? t.Slice(extents[0], strides[0])
                                             : t.Slice(t.Tuple(extents), t.Tuple(strides));
  return t.From(iterators, t.Index(t.T(letter), {slice}));
}

SyntaxId Plus(Translator& t, SyntaxId lhs, SyntaxId rhs) {
  if (lhs == kNoSyntax) return rhs;
  return rhs == kNoSyntax ? lhs : t.Operation(Operator::kAdd, {lhs, rhs});
}

SyntaxId TileLayout(Translator& t, Value layout) {
  const SyntaxId shard = Iterators(t, "S", t.Get(layout, "shard"));
  const SyntaxId tiles = Plus(t, shard, Iterators(t, "R", t.Get(layout, "replica")));
  const Value offsets = t.Get(layout, "offset");
  if (tiles == kNoSyntax) {
    const SyntaxId offset = t.EntriesOf(offsets).empty() ? kNoSyntax : t.Expr(offsets);
    return t.Call(Dotted(t, "TileLayout.from_iters"), {t.Keyword("offset", offset)});
  }
  SyntaxId offset = kNoSyntax;
  for (const auto& [axis, amount] : t.SortedEntries(offsets)) {
    offset = Plus(t, offset, Along(t, amount, axis));
  }
  return t.Call(t.T("TileLayout"), {Plus(t, tiles, offset)});
}

// 0.25 keeps the swizzle in a node of its own, which can also stand alone.
SyntaxId Swizzled(Translator& t, Value layout) {
  const Value nested = t.Get(layout, "swizzle");
  const Value swizzle = nested.is_none() ? layout : nested;
  const Value tiles = t.Get(layout, "tile_layout");
  const Value inner = t.Get(swizzle, "swizzle_inner");
  return t.Call(t.T(KindOf(t, layout)),
                {Field(t, swizzle, "per_element"), Field(t, swizzle, "swizzle_len"),
                 Field(t, swizzle, "atom_len"), tiles.is_none() ? kNoSyntax : t.Expr(tiles),
                 inner.is_true() ? kNoSyntax : t.Keyword("swizzle_inner", t.Expr(inner))});
}

}  // namespace

bool IsDefaultLayout(const NodeReader& reader, Value layout, std::span<const Value> shape) {
  const std::span<const Value> shard = ListOf(reader, layout, "shard");
  if (!IsKind(reader, layout, "TileLayout") || shard.size() != shape.size() ||
      !ListOf(reader, layout, "replica").empty() ||
      !reader.EntriesOf(reader.Get(layout, "offset")).empty()) {
    return false;
  }
  for (size_t i = 0; i < shape.size(); ++i) {
    const Value stride = reader.Get(shard[i], "stride");
    const bool is_dense =
        i + 1 < shape.size()
            ? IsProduct(reader, stride, reader.Get(shard[i + 1], "stride"), shape[i + 1])
            : ConstantOf(reader, stride) == 1 &&
                  SameDataType(DataTypeOf(reader, stride), DataTypeOf(reader, shape[0]));
    if (!is_dense || NameOf(reader, reader.Get(shard[i], "axis")) != kMemoryAxis ||
        !SameExpr(reader, reader.Get(shard[i], "extent"), shape[i])) {
      return false;
    }
  }
  return true;
}

void AddLayoutRules(Rules& rules) {
  AddExpr(rules, {"Axis"}, [](Translator& t, Value axis) { return t.String(NameOf(t, axis)); });
  AddExpr(rules, {"Iter"}, [](Translator& t, Value iterator) {
    return t.Call(t.T("Iter"), {Field(t, iterator, "extent"), Field(t, iterator, "stride"),
                                Field(t, iterator, "axis")});
  });
  AddExpr(rules, {"TileLayout"}, TileLayout);
  AddExpr(rules, {"ComposeLayout", "SwizzleLayout"}, Swizzled);
}

}  // namespace irlens::tir
