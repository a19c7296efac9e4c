#include "graph/type_table.h"

#include <algorithm>

#include "graph/error.h"
#include "graph/murmur.h"
#include "graph/text.h"

namespace irlens {
namespace {

std::optional<FieldIndex> FindNameField(const Type& type) {
  if (type.stored_as_name) return 0;
  for (const char* name : {"name", "name_hint"}) {
    if (const auto field = type.FindField(name)) return field;
  }
  return std::nullopt;
}

// Everything that decides how a node of the type is stored and compared.
std::string LayoutSignature(const Type& type) {
  std::string out = Concat(type.key.size(), ':', type.key, static_cast<int>(type.kind));
  for (const bool flag : {type.unknown_hook, type.stored_as_name, type.key_by_content,
                          type.reverse_if.has_value(), type.module.has_value()}) {
    out += flag ? '+' : '-';
  }
  for (const Field& field : type.fields) {
    out += Concat(field.is_inline ? '=' : '@', field.name.size(), ':', field.name);
  }
  for (const Child& child : type.children) {
    out += Concat(' ', static_cast<int>(child.field), '/', static_cast<int>(child.role));
  }
  for (const std::string& key : type.hash_prefix) out += Concat('#', key);
  return out;
}

}  // namespace

Type& TypeTable::Add(Type type) {
  if (types_.size() == Header::kMaxTypes) {
    throw Error(errc::kLimit, Concat("more than ", Header::kMaxTypes, " node types are defined"));
  }
  if (type.fields.size() > Header::kMaxFields) {
    throw Error(errc::kLimit, Concat("type ", Quote(type.key), " has ", type.fields.size(),
                                     " fields; the limit is ", Header::kMaxFields));
  }
  type.id = static_cast<TypeId>(types_.size());
  type.key_hash = Murmur64(type.key);
  if (type.parent != nullptr) type.lineage = type.parent->lineage;
  type.lineage.push_back(type.key_hash);
  type.reversed_children.assign(type.children.rbegin(), type.children.rend());
  type.is_plain_tree =
      type.kind == NodeKind::kTree && !type.unknown_hook && !type.reverse_if && !type.module &&
      std::ranges::all_of(type.children, [](Child child) { return child.role == Role::kUse; });
  type.name_field = FindNameField(type);
  type.layout = layouts_.try_emplace(LayoutSignature(type), layouts_.size()).first->second;
  return *types_.emplace_back(std::make_unique<Type>(std::move(type)));
}

}  // namespace irlens
