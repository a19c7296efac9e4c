#include "families/tvm/script/print/tir_nodes.h"

#include <algorithm>
#include <ranges>

namespace irlens::tir {
namespace {

constexpr size_t kSmallExpr = 512;

}  // namespace

std::string_view OperatorOf(const NodeReader& reader, Value call) {
  if (!IsKind(reader, call, "Call")) return {};
  const Value callee = reader.Get(call, "op");
  if (!IsKind(reader, callee, "Op")) return {};
  const std::string_view name = NameOf(reader, callee);
  for (const std::string_view space : {"tirx.", "prim.", "tir."}) {
    if (name.starts_with(space)) return name.substr(space.size());
  }
  return name;
}

Value TypeOf(const NodeReader& reader, Value value) {
  return reader.GetAny(value, {"ty", "dtype"});
}

std::optional<DLDataType> DataTypeOf(const NodeReader& reader, Value value) {
  const Graph& graph = reader.graph();
  if (graph.TagOf(value) != Tag::kDataType) value = TypeOf(reader, value);
  if (IsKind(reader, value, "PrimType")) value = reader.Get(value, "dtype");
  if (graph.TagOf(value) != Tag::kDataType) return std::nullopt;
  return graph.BlobAs<DLDataType>(value);
}

std::optional<int64_t> Times(std::optional<int64_t> lhs, std::optional<int64_t> rhs) {
  int64_t product = 0;
  if (!lhs || !rhs || __builtin_mul_overflow(*lhs, *rhs, &product)) return std::nullopt;
  return product;
}

bool SameExpr(const NodeReader& reader, Value lhs, Value rhs) {
  if (lhs == rhs) return true;
  if (const auto number = ConstantOf(reader, lhs)) {
    return number == ConstantOf(reader, rhs) &&
           SameDataType(DataTypeOf(reader, lhs), DataTypeOf(reader, rhs));
  }
  const Graph& graph = reader.graph();
  std::vector<std::pair<Value, Value>> pairs{{lhs, rhs}};
  for (size_t next = 0; next < pairs.size(); ++next) {
    const auto [left, right] = pairs[next];
    if (left == right) continue;
    if (!left.is_node() || !right.is_node() || graph.TagOf(left) != graph.TagOf(right)) {
      return false;
    }
    if (!HasChildren(graph.TagOf(left))) {
      if (graph.BytesOf(left) != graph.BytesOf(right)) return false;
      continue;
    }
    const std::span<const Value> lefts = graph.SlotsOf(left);
    const std::span<const Value> rights = graph.SlotsOf(right);
    if (lefts.size() != rights.size() || pairs.size() + lefts.size() > kSmallExpr) return false;
    const Type* type = graph.FindType(left);
    if (type != nullptr && (type->kind == NodeKind::kVar || type->key != graph.TypeOf(right).key)) {
      return false;
    }
    for (size_t i = 0; i < lefts.size(); ++i) {
      if (type == nullptr || type->fields[i].name != "span") {
        pairs.emplace_back(lefts[i], rights[i]);
      }
    }
  }
  return true;
}

std::optional<std::vector<Value>> VarsIn(const NodeReader& reader, Value expr) {
  std::vector<Value> vars;
  if (IsKind(reader, expr, "IntImm")) return vars;
  std::vector<Value> pending{expr};
  size_t seen = 0;
  while (!pending.empty()) {
    const Value value = pending.back();
    pending.pop_back();
    if (IsVar(reader, value) || IsKind(reader, value, "Buffer")) {
      vars.push_back(value);
    } else if (!IsKind(reader, value, "IntImm") && !IsKind(reader, value, "PrimType")) {
      const std::span<const Value> slots = reader.graph().SlotsOf(value);
      seen += slots.size();
      if (seen > 4 * kSmallExpr) return std::nullopt;
      pending.insert(pending.end(), slots.rbegin(), slots.rend());
    }
  }
  return vars;
}

std::string_view NameOf(const NodeReader& reader, Value value) {
  const bool is_object = reader.graph().FindType(value) != nullptr;
  return reader.StringOf(is_object ? reader.GetAny(value, {"name", "name_hint"}) : value);
}

}  // namespace irlens::tir
