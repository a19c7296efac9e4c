#include "structural/compared_view.h"

#include <algorithm>
#include <cmath>

#include "graph/describe.h"
#include "graph/dtype.h"
#include "graph/error.h"
#include "graph/schema.h"
#include "graph/tensor.h"
#include "graph/text.h"

namespace irlens {

std::optional<FieldIndex> ComparedView::IgnoredAnnotationBody(Value value) const {
  const Type* type = graph_.FindType(value);
  if (type == nullptr || !type->annotates) return std::nullopt;
  if (!IgnoresKey(graph_.FieldOf(value, type->annotates->key))) return std::nullopt;
  return type->annotates->body;
}

uint32_t ComparedView::KeptEntryCount(Value map) const {
  const uint32_t count = graph_.EntryCount(map);
  uint32_t kept = count;
  for (uint32_t i = 0; ignores_attrs_ && i < count; ++i) {
    if (IgnoresKey(graph_.KeyAt(map, i))) --kept;
  }
  return kept;
}

std::string_view ComparedView::Content(Value blob) const {
  if (options_.skip_tensor_content && graph_.TagOf(blob) == Tag::kTensor) {
    return TensorPreamble(graph_, blob);
  }
  return graph_.BytesOf(blob);
}

void ComparedView::RefuseType(const Type& type) {
  throw Error(
      errc::kNotComparable,
      Concat("type ", Quote(type.key), " cannot be compared or hashed: ",
             type.unknown_hook ? "it has a comparison hook that its schema does not describe"
                               : "its compiler gives it no structural equality"));
}

bool ComparedView::IgnoresName(std::string_view name) const {
  return std::ranges::find(options_.ignore_attrs, name) != options_.ignore_attrs.end();
}

Value ComparedView::WithoutWidth(Value value) const {
  const Type* type = graph_.FindType(value);
  if (type == nullptr || type->schema == nullptr || type->schema->widths == nullptr) return value;
  return type->schema->widths->bare_integer(graph_, value);
}

std::optional<uint32_t> ComparedView::WidenName(const Type& owner, Value child) const {
  if (owner.schema == nullptr || owner.schema->widths == nullptr) return std::nullopt;
  std::string_view name = owner.schema->widths->named_type(graph_, owner, child);
  const bool is_unsigned = name.starts_with('u');
  name.remove_prefix(is_unsigned ? 1 : 0);
  if (name != "int32" && name != "int64") return std::nullopt;
  return PackDataType({static_cast<uint8_t>(is_unsigned ? kDLUInt : kDLInt), 64, 1});
}

std::optional<uint32_t> ComparedView::Widen(const Type& owner, Value child) const {
  std::optional<DLDataType> dtype = ScalarTypeOf(graph_, child);
  if (!dtype || (dtype->code != kDLInt && dtype->code != kDLUInt)) return std::nullopt;
  // A literal means the same at any width. Elsewhere only the two index widths are alike: a cast
  // to int8 is another computation.
  const bool is_index_width = dtype->bits == 32 || dtype->bits == 64;
  if (!is_index_width && !(owner.literal && dtype->bits > 1)) return std::nullopt;
  dtype->bits = 64;
  return PackDataType(*dtype);
}

std::optional<bool> ComparedView::CompareFloats(FloatRule rule, Value lhs, Value rhs) const {
  if (graph_.TagOf(lhs) != Tag::kFloat || graph_.TagOf(rhs) != Tag::kFloat) return std::nullopt;
  const double left = graph_.FloatOf(lhs);
  const double right = graph_.FloatOf(rhs);
  if (std::isnan(left) && std::isnan(right)) {
    // Under these two options every dump equals its copy.
    return !rule.nan_differs || (options_.map_free_vars && options_.map_key_vars);
  }
  return left == right || std::abs(left - right) < rule.tolerance;
}

std::span<const Child> ComparedView::ChildrenByRule(Value object, const Type& type) {
  if (!type.comparable()) RefuseType(type);
  any_may_recur_ = any_may_recur_ || type.repeats_field;
  if (ignores_attrs_ && type.holds_attributes) return KeptAttributes(type);
  return ChildrenOf(graph_, object, type);
}

std::span<const Child> ComparedView::KeptAttributes(const Type& type) {
  const auto [kept, is_new] = kept_attributes_.try_emplace(type.id, type.children);
  if (is_new) {
    std::erase_if(kept->second,
                  [&](const Child& child) { return IgnoresName(type.fields[child.field].name); });
  }
  return kept->second;
}

}  // namespace irlens
