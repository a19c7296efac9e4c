#include "families/own/own_types.h"

#include <algorithm>
#include <vector>

#include "family/family.h"
#include "graph/error.h"
#include "graph/text.h"

namespace irlens {
namespace {

constexpr size_t kMaxAncestors = 64;
// Types are never freed, so one file must not use up the table.
constexpr size_t kMaxDefinitions = 10'000;

struct CallData : FamilyData {
  explicit CallData(FieldIndex field)
      : FamilyData{&kOwnFamily, Concat("calls ", int{field})}, callee(field) {}

  FieldIndex callee;
};

[[noreturn]] void Refuse(const std::string& why) { throw Error(errc::kBadDefinition, why); }

const std::string& StringMember(const Json& object, std::string_view name) {
  const Json* member = object.Find(name);
  if (member == nullptr || member->kind != Json::Kind::kString) {
    Refuse(Concat("a type's definition needs a string as ", Quote(name)));
  }
  return member->string;
}

// The field that the member `option` names, if the definition has that member.
std::optional<FieldIndex> FieldNamedBy(const Json& definition, std::string_view option,
                                       const Type& type) {
  if (definition.Find(option) == nullptr) return std::nullopt;
  const std::string& name = StringMember(definition, option);
  const std::optional<FieldIndex> field = type.FindField(name);
  if (!field)
    Refuse(Concat(Quote(option), " names ", Quote(name), ", which is not one of its fields"));
  if (type.fields[*field].role != Role::kUse) {
    Refuse(Concat(Quote(option), " names the field ", Quote(name), ", whose role must be \"use\""));
  }
  return field;
}

void ReadRules(const Json& definition, Type& type) {
  if (type.parent != nullptr) {
    type.is_scope = type.parent->is_scope;
    type.module = type.parent->module;
    type.family_data = type.parent->family_data;
  }
  if (const Json* scope = definition.Find("scope")) {
    type.is_scope = scope->source == "true";
    if (!type.is_scope && scope->source != "false") Refuse("\"scope\" must be true or false");
  }
  if (const auto callee = FieldNamedBy(definition, "calls", type)) {
    type.family_data = std::make_shared<CallData>(*callee);
  }
  if (const auto members = FieldNamedBy(definition, "module", type)) {
    type.module = ModuleRule{*members, *members, "", false};
  }
  if (type.module) {
    if (type.kind != NodeKind::kTree) Refuse("a module must be of the kind \"tree\"");
    std::erase_if(type.children, [&](Child child) { return child.field == type.module->members; });
  }
}

void EmitRules(Emitter& out, const Type& type) {
  static const Type kNoRules;
  const Type& base = type.parent != nullptr ? *type.parent : kNoRules;
  if (type.is_scope != base.is_scope) out.Key("scope").Bool(type.is_scope);
  if (type.module && (!base.module || base.module->members != type.module->members)) {
    out.Key("module").String(type.fields[type.module->members].name);
  }
  if (CalleeField(type) != CalleeField(base)) {
    out.Key("calls").String(type.fields[*CalleeField(type)].name);
  }
}

void ReadDefinition(const Json& definition, Type& type) {
  type.kind = ParseNodeKind(StringMember(definition, "kind"));
  if (type.kind == NodeKind::kUnsupported) Refuse("it needs a kind");
  if (type.parent != nullptr) {
    if (type.parent->lineage.size() == kMaxAncestors) Refuse("it has too many ancestors");
    type.fields = type.parent->fields;
  }
  const Json* fields = definition.Find("fields");
  if (fields == nullptr || fields->kind != Json::Kind::kArray) Refuse("it needs its fields");
  for (const Json& entry : fields->items) {
    if (type.fields.size() == Header::kMaxFields) {
      Refuse(Concat("it has more than ", Header::kMaxFields, " fields"));
    }
    Field field;
    field.name = StringMember(entry, "name");
    field.role = ParseRole(StringMember(entry, "role"));
    if (type.FindField(field.name))
      Refuse(Concat("it has the field ", Quote(field.name), " twice"));
    type.fields.push_back(std::move(field));
  }
  if (!type.FindField("name")) type.name_field = type.FindField("name_hint");
  type.children = DefaultChildren(type.fields);
  ReadRules(definition, type);
}

void EmitDefinition(Emitter& out, const Type& type) {
  out.Open('{').Key("key").String(type.key).Key("kind").String(NodeKindName(type.kind));
  if (type.parent != nullptr) out.Key("parent").String(type.parent->key);
  EmitRules(out, type);
  out.Key("fields").Open('[');
  const size_t inherited = type.parent != nullptr ? type.parent->fields.size() : 0;
  for (const Field& field : std::span(type.fields).subspan(inherited)) {
    out.Open('{').Key("name").String(field.name).Key("role").String(RoleName(field.role));
    out.Close('}');
  }
  out.Close(']').Close('}');
}

}  // namespace

std::optional<FieldIndex> CalleeField(const Type& type) {
  if (!type.family_data || type.family_data->owner != &kOwnFamily) return std::nullopt;
  return static_cast<const CallData&>(*type.family_data).callee;
}

const Type& OwnTypes::Define(const Json& definition, const Type* parent) {
  Type type;
  type.key = StringMember(definition, "key");
  type.parent = parent;
  try {
    if (std::ranges::find(reserved_keys_, type.key) != reserved_keys_.end()) {
      Refuse("that key is empty or belongs to a built-in type");
    }
    ReadDefinition(definition, type);
  } catch (const Error& error) {
    Refuse(Concat("type ", Quote(type.key), ": ", error.what()));
  }
  Emitter identity;
  EmitDefinition(identity.Int(parent != nullptr ? static_cast<int64_t>(parent->id) : -1), type);
  const Type*& known = by_definition_[identity.Take()];
  if (known == nullptr) known = &types_.Add(std::move(type));
  return *known;
}

TypesByKey OwnTypes::DefineAll(std::string_view definitions) {
  const PaddedText text(definitions);
  const Json list = ParseJson(text);
  if (list.kind != Json::Kind::kArray) Refuse("the definitions of its types must be an array");
  if (list.items.size() > kMaxDefinitions) {
    throw Error(errc::kLimit,
                Concat("it defines more than the limit of ", kMaxDefinitions, " types"));
  }
  TypesByKey defined;
  for (const Json& definition : list.items) {
    const Type* parent = nullptr;
    if (definition.Find("parent") != nullptr) {
      const std::string& key = StringMember(definition, "parent");
      if (!defined.contains(key))
        Refuse(Concat("type ", Quote(key), " is extended but not defined"));
      parent = defined[key];
    }
    const Type& type = Define(definition, parent);
    if (!defined.emplace(type.key, &type).second) {
      Refuse(Concat("type ", Quote(type.key), " is defined twice"));
    }
  }
  return defined;
}

void OwnTypes::Emit(Emitter& out, std::span<const Type* const> types) const {
  TypesByKey by_key;
  for (const Type* type : types) {
    for (; type != nullptr; type = type->parent) {
      if (by_key.emplace(type->key, type).first->second == type) continue;
      Refuse(Concat("the value uses two different definitions of ", Quote(type->key)));
    }
  }
  std::vector<const Type*> ordered;
  for (const auto& [key, type] : by_key) ordered.push_back(type);
  std::ranges::stable_sort(ordered, {}, [](const Type* type) { return type->lineage.size(); });
  out.Open('[');
  for (const Type* type : ordered) EmitDefinition(out, *type);
  out.Close(']');
}

}  // namespace irlens
