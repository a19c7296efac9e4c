#include "api/types.h"

#include "families/tvm/concepts.h"
#include "families/tvm/schemas/storage.h"
#include "json/emitter.h"

namespace irlens {

std::string DescribeType(const Type& type) {
  Emitter out;
  out.Open('{').Key("key").String(type.key).Key("kind").String(NodeKindName(type.kind));
  if (type.parent != nullptr) out.Key("parent").Int(static_cast<uint32_t>(type.parent->id));
  if (type.complete != nullptr) {
    out.Key("complete")
        .Int(static_cast<uint32_t>(type.complete->id))
        .Key("variantFields")
        .Open('[');
    for (const FieldIndex field : VariantFields(type)) out.Int(field);
    out.Close(']');
  }
  if (type.schema != nullptr) out.Key("schema").Int(type.schema->id);
  if (type.name_field) out.Key("nameField").Int(*type.name_field);
  if (type.module) out.Key("membersField").Int(type.module->members);
  out.Key("fields").Open('[');
  for (const Field& field : type.fields) {
    out.Open('{').Key("name").String(field.name).Key("role").String(RoleName(field.role));
    out.Key("type").String(field.type.spelling);
    if (const auto& json = StorageOf(field).default_json) out.Key("default").String(*json);
    out.Close('}');
  }
  return out.Close(']').Close('}').Take();
}

std::string DescribeSchema(const Workspace& workspace, const Schema& schema) {
  const Family::Facts& family = workspace.families.Of(&schema).facts();
  Emitter out;
  out.Open('{').Key("version").String(schema.version).Key("release").String(schema.release);
  out.Key("family").Open('{').Key("name").String(family.name).Key("title").String(family.title);
  out.Key("hasSource").Bool(family.has_source);
  return out.Close('}').Close('}').Take();
}

std::string DescribeTupleParts(const Workspace& workspace, const Type& type) {
  Concepts concepts(workspace.graph);
  Emitter out;
  out.Open('{');
  const auto field = [&](std::string_view name, Part part) {
    if (const auto index = concepts.FieldFor(type, part)) {
      out.Key(name).Int(static_cast<int64_t>(*index));
    }
  };
  field("type", Part::kTypeOf);
  field("fields", Part::kFields);
  field("tuple", Part::kTuple);
  field("index", Part::kIndex);
  const auto sibling = [&](std::string_view name, Concept meaning) {
    const Type* found =
        IsTvmSchema(type.schema) ? Concepts::TypeFor(*type.schema, meaning) : nullptr;
    if (found != nullptr) out.Key(name).Int(static_cast<int64_t>(found->id));
  };
  sibling("tupleId", Concept::kTuple);
  sibling("itemId", Concept::kTupleGetItem);
  sibling("tupleTypeId", Concept::kTupleType);
  return out.Close('}').Take();
}

}  // namespace irlens
