#include "families/tvm/script/print/tir_views.h"

#include <algorithm>
#include <array>

#include "families/tvm/script/print/tir.h"
#include "families/tvm/script/print/tir_layouts.h"
#include "families/tvm/script/print/tir_nodes.h"
#include "families/tvm/script/print/tir_scope.h"
#include "families/tvm/script/print/tir_types.h"

namespace irlens::tir {
namespace {

// Matching dimensions is quadratic in the rank.
constexpr size_t kMaxRank = 32;

Value OwnerOf(Translator& t, Value data) {
  const std::span<const Value> arguments = ListOf(t, data, "args");
  if (OperatorOf(t, data) == "buffer_data" && arguments.size() == 1) return arguments[0];
  const auto& owners = ScopeOf(t).buffers;
  const auto owner = owners.find(data.bits());
  return owner == owners.end() ? Value::None() : owner->second;
}

bool SameExprs(const Translator& t, std::span<const Value> lhs, std::span<const Value> rhs) {
  return std::ranges::equal(lhs, rhs, [&](Value a, Value b) { return SameExpr(t, a, b); });
}

bool SameField(const Translator& t, Value lhs, Value rhs, std::string_view field) {
  return SameExpr(t, t.Get(lhs, field), t.Get(rhs, field));
}

bool IsThreadIterator(const Translator& t, Value iterator) {
  static constexpr auto kMemoryAxes =
      std::to_array<std::string_view>({"m", "P", "F", "Bank", "TCol", "TLane"});
  return std::ranges::find(kMemoryAxes, NameOf(t, t.Get(iterator, "axis"))) == kMemoryAxes.end();
}

bool SpansThreads(const Translator& t, Value layout) {
  return std::ranges::any_of(Names{"shard", "replica"}, [&](std::string_view field) {
    const std::span<const Value> iterators = ListOf(t, layout, field);
    return iterators.size() <= kMaxRank &&
           std::ranges::any_of(iterators, [&](Value each) { return IsThreadIterator(t, each); });
  });
}

// One thread's part of a buffer that is spread over threads.
SyntaxId Local(Translator& t, const Buffer& child, const Buffer& parent, SyntaxId method) {
  std::optional<int64_t> size = 1;
  int64_t span = 1;
  for (const Value iterator : ListOf(t, parent.layout, "shard")) {
    if (IsThreadIterator(t, iterator)) continue;
    const auto extent = ConstantOf(t, t.Get(iterator, "extent"));
    if (!extent || *extent < 1) return kNoSyntax;
    const auto reach = Times(*extent - 1, ConstantOf(t, t.Get(iterator, "stride")));
    if (!reach || __builtin_add_overflow(span, *reach, &span)) return kNoSyntax;
    size = Times(size, extent);
  }
  std::optional<int64_t> total = 1;
  for (const Value extent : child.shape) total = Times(total, ConstantOf(t, extent));
  const bool is_dense = total == span && IsDefaultLayout(t, child.layout, child.shape);
  const bool is_flat = child.shape.size() == 1 && total && (is_dense || total == size);
  const SyntaxId call = t.Call(method, is_flat ? std::vector<SyntaxId>() : t.Exprs(child.shape));
  if (!is_dense) t.Append(call, t.Keyword("layout", t.Expr(child.layout)));
  return call;
}

// Whether the last dimension alone makes up for the change of dtype.
bool IsRetyped(const Translator& t, const Buffer& child, const Buffer& parent) {
  const size_t rank = child.shape.size();
  if (rank != parent.shape.size()) return false;
  if (rank == 0) return true;
  const int bits = DataTypeOf(t, child.fields).value_or(kFloat32).bits;
  const int parent_bits = DataTypeOf(t, parent.fields).value_or(kFloat32).bits;
  const auto length = Times(ConstantOf(t, child.shape.back()), bits);
  if (!length || length != Times(ConstantOf(t, parent.shape.back()), parent_bits) ||
      !SameExprs(t, child.shape.first(rank - 1), parent.shape.first(rank - 1))) {
    return false;
  }
  const std::span<const Value> shard = ListOf(t, parent.layout, "shard");
  return bits <= parent_bits || shard.empty() || ConstantOf(t, t.Get(shard.back(), "stride")) == 1;
}

// The parent's dimension for each of the child's, or nothing.
std::vector<int64_t> Permutation(const Translator& t, const Buffer& child, const Buffer& parent) {
  const std::span<const Value> shard = ListOf(t, child.layout, "shard");
  const std::span<const Value> parent_shard = ListOf(t, parent.layout, "shard");
  const size_t rank = child.shape.size();
  if (parent.shape.size() != rank || shard.size() < rank || parent_shard.size() != shard.size() ||
      !SameField(t, child.layout, parent.layout, "replica") ||
      !SameField(t, child.layout, parent.layout, "offset")) {
    return {};
  }
  std::vector<int64_t> order;
  std::array<bool, kMaxRank> taken{};
  for (size_t i = 0; i < rank; ++i) {
    size_t from = 0;
    while (from < rank && (taken[from] || !SameExpr(t, child.shape[i], parent.shape[from]))) ++from;
    if (from == rank || !SameExpr(t, shard[i], parent_shard[from])) return {};
    taken[from] = true;
    order.push_back(static_cast<int64_t>(from));
  }
  return order;
}

}  // namespace

SyntaxId View(Translator& t, const Buffer& buffer, Value data) {
  const Value owner = OwnerOf(t, data);
  if (owner == buffer.node || !IsBuffer(t, owner) || !t.IsDefined(owner)) return kNoSyntax;
  const Buffer parent(t, owner);
  if (buffer.shape.size() > kMaxRank || buffer.scope_name != parent.scope_name) return kNoSyntax;
  for (const std::string_view field :
       {"elem_offset", "data_alignment", "offset_factor", "allocated_addr"}) {
    if (!SameField(t, buffer.fields, parent.fields, field)) return kNoSyntax;
  }
  const auto method = [&](std::string_view name) {
    return t.Attr(t.From(data, t.Use(owner)), name);
  };
  const auto shown = [&](SyntaxId call) { return t.From(buffer.fields, call); };

  if (!SameDataType(DataTypeOf(t, buffer.fields), DataTypeOf(t, parent.fields))) {
    if (!IsRetyped(t, buffer, parent)) return kNoSyntax;
    return shown(t.Call(method("view"), {DataTypeString(t, t.Get(buffer.fields, "dtype"))}));
  }
  const bool same_strides = SameExprs(t, buffer.strides, parent.strides);
  if (same_strides && !buffer.layout.is_none() && SpansThreads(t, parent.layout) &&
      !SpansThreads(t, buffer.layout)) {
    const SyntaxId local = Local(t, buffer, parent, method("local"));
    if (local != kNoSyntax) return shown(local);
  }
  if (SameExprs(t, buffer.shape, parent.shape)) return kNoSyntax;
  if (const std::vector<int64_t> order = Permutation(t, buffer, parent); !order.empty()) {
    const SyntaxId call = t.Call(method("permute"));
    for (const int64_t dimension : order) t.Append(call, t.Int(dimension));
    return shown(call);
  }
  const bool keeps_layout = SameExpr(t, buffer.layout, parent.layout) ||
                            (IsDefaultLayout(t, buffer.layout, buffer.shape) &&
                             IsDefaultLayout(t, parent.layout, parent.shape));
  if (!same_strides || (!keeps_layout && buffer.layout.is_none())) return kNoSyntax;
  const SyntaxId call = t.Call(method("view"), t.Exprs(buffer.shape));
  if (!keeps_layout) t.Append(call, t.Keyword("layout", t.Expr(buffer.layout)));
  return shown(call);
}

}  // namespace irlens::tir
