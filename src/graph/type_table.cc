#include "graph/type_table.h"

#include <algorithm>
#include <bitset>
#include <span>

#include "graph/error.h"
#include "graph/murmur.h"
#include "graph/text.h"

namespace irlens {
namespace {

std::string_view LayoutKeyOf(const std::shared_ptr<FamilyData>& data) {
  return data ? std::string_view(data->layout_key) : std::string_view();
}

// Everything that decides how a node of the type is stored and compared.
std::string LayoutSignature(const Type& type) {
  std::string out = Concat(type.key.size(), ':', type.key, static_cast<int>(type.kind));
  for (const bool flag :
       {type.unknown_hook, type.known_by_name, type.key_by_content, type.children_if.has_value(),
        type.module.has_value(), type.module && type.module->binds, type.is_scope}) {
    out += flag ? '+' : '-';
  }
  for (const Field& field : type.fields) {
    out += Concat('@', LayoutKeyOf(field.family_data), field.name.size(), ':', field.name);
  }
  for (const Child& child : type.children) {
    out += Concat(' ', static_cast<int>(child.field), '/', static_cast<int>(child.role));
  }
  if (const auto& rule = type.loose_floats) {
    out += Concat('~', FormatFloat(rule->tolerance), rule->nan_differs ? '+' : '-');
  }
  return out.append(LayoutKeyOf(type.family_data));
}

bool RepeatsField(std::span<const Child> children) {
  std::bitset<Header::kMaxFields> seen;
  for (const Child child : children) seen.set(child.field);
  return seen.count() < children.size();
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
  type.repeats_field =
      RepeatsField(type.children) || (type.children_if && RepeatsField(type.children_if->children));
  type.is_plain_tree =
      type.kind == NodeKind::kTree && !type.unknown_hook && !type.children_if && !type.module &&
      !type.loose_floats && !type.is_scope && !type.repeats_field &&
      std::ranges::all_of(type.children, [](Child child) { return child.role == Role::kUse; });
  if (!type.name_field) type.name_field = type.FindField("name");
  type.layout = type.complete != nullptr
                    ? type.complete->layout
                    : layouts_.try_emplace(LayoutSignature(type), layouts_.size()).first->second;
  return *types_.emplace_back(std::make_unique<Type>(std::move(type)));
}

const Schema& TypeTable::AddSchema(std::unique_ptr<Schema> schema) {
  schema->id = static_cast<uint32_t>(schemas_.size());
  return *schemas_.emplace_back(std::move(schema));
}

}  // namespace irlens
