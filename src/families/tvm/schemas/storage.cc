#include "families/tvm/schemas/storage.h"

#include <utility>

#include "graph/error.h"
#include "graph/text.h"

namespace irlens {

std::shared_ptr<FieldStorage> MakeFieldStorage(bool is_inline) {
  auto storage = std::make_shared<FieldStorage>();
  storage->is_inline = is_inline;
  if (is_inline) storage->layout_key = "=";
  return storage;
}

std::vector<FieldIndex> VariantFields(const Type& type) {
  std::vector<FieldIndex> fields;
  for (size_t i = 0; i < type.fields.size(); ++i) {
    if (StorageOf(type.fields[i]).is_optional) fields.push_back(static_cast<FieldIndex>(i));
  }
  if (const auto field = StorageOf(type).tree_if_empty) fields.push_back(*field);
  return fields;
}

std::vector<const Type*> AddVariants(TypeTable& table, const Type& type) {
  constexpr size_t kMaxVariantFields = 6;
  const std::vector<FieldIndex> fields = VariantFields(type);
  if (fields.empty()) return {};
  if (fields.size() > kMaxVariantFields) {
    throw Error(errc::kLimit, Concat("it has more than ", kMaxVariantFields, " optional fields"));
  }
  std::vector<const Type*> variants = {&type};
  for (uint32_t bits = 1; bits < 1U << fields.size(); ++bits) {
    Type variant = type;
    variant.complete = &type;
    variant.lineage.clear();
    for (size_t i = 0; i < fields.size(); ++i) {
      if ((bits >> i & 1) == 0) continue;
      if (StorageOf(type).tree_if_empty && i + 1 == fields.size()) {
        variant.kind = NodeKind::kTree;
      } else {
        Field& field = variant.fields[fields[i]];
        auto storage = std::make_shared<FieldStorage>(StorageOf(field));
        storage->is_absent = true;
        field.family_data = std::move(storage);
      }
    }
    variants.push_back(&table.Add(std::move(variant)));
  }
  return variants;
}

const Type& VariantFor(const Graph& graph, const Type& type, std::span<const Value> fields,
                       const FieldSet& missing) {
  const TypeStorage& storage = StorageOf(type);
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): types live in their table.
  if (storage.variants.empty()) return type;
  size_t bits = 0;
  size_t bit = 1;
  for (size_t i = 0; i < fields.size(); ++i) {
    if (!StorageOf(type.fields[i]).is_optional) continue;
    if (missing[i]) bits |= bit;
    bit <<= 1;
  }
  if (storage.tree_if_empty && graph.SlotsOf(fields[*storage.tree_if_empty]).empty()) bits |= bit;
  return *storage.variants[bits];
}

}  // namespace irlens
