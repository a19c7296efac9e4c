#include "families/tvm/schemas/schema_file.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <span>
#include <vector>

#include "families/tvm/schemas/storage.h"
#include "families/tvm/script/read/int_width.h"
#include "families/tvm/script/read/node_maker.h"
#include "graph/error.h"
#include "graph/text.h"
#include "json/document.h"
#include "json/scanner.h"

namespace irlens {
namespace {

constexpr std::array<std::string_view, 3> kFormatNames = {"current", "legacy", "legacy-ffi"};
constexpr std::array<std::string_view, 3> kHashNames = {"current", "legacy", "unknown"};
constexpr std::array<std::string_view, 3> kStoredTypeNames = {"int", "float", "bool"};
constexpr std::array<Tag, 3> kStoredTypeTags = {Tag::kInt, Tag::kFloat, Tag::kBool};
constexpr size_t kMaxAncestors = 64;

[[noreturn]] void Refuse(const std::string& why) { throw Error(errc::kBadSchema, why); }

size_t IndexOfName(std::span<const std::string_view> names, std::string_view name,
                   std::string_view what) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) Refuse(Concat(Quote(name), " is not a ", what));
  return static_cast<size_t>(found - names.begin());
}

const Json& Require(const Json& object, std::string_view name, Json::Kind kind) {
  const Json* member = object.Find(name);
  if (member == nullptr) Refuse(Concat(Quote(name), " is missing"));
  if (member->kind != kind) Refuse(Concat(Quote(name), " cannot be ", Quote(member->source, 40)));
  return *member;
}

const std::string& RequireString(const Json& object, std::string_view name) {
  return Require(object, name, Json::Kind::kString).string;
}

std::span<const Json> OptionalList(const Json& object, std::string_view name) {
  if (object.Find(name) == nullptr) return {};
  return Require(object, name, Json::Kind::kArray).items;
}

bool Flag(const Json& object, std::string_view name) {
  return object.Find(name) != nullptr &&
         Require(object, name, Json::Kind::kScalar).source == "true";
}

Role RoleOf(const Json& object) {
  return object.Find("role") != nullptr ? ParseRole(RequireString(object, "role")) : Role::kUse;
}

FieldIndex FieldNamedBy(const Type& type, const Json& object, std::string_view member) {
  const std::string& name = RequireString(object, member);
  const std::optional<FieldIndex> field = type.FindField(name);
  if (!field) Refuse(Concat(Quote(member), " names the field ", Quote(name), ", which it lacks"));
  return *field;
}

void ReadFields(const Json& json, Type& type) {
  if (json.Find("stored_as") != nullptr) {
    type.known_by_name = true;
    type.name_field = 0;
    type.fields.emplace_back().name = RequireString(json, "stored_as");
    type.fields[0].type = {
        FieldType::Bit(Tag::kString) | FieldType::Bit(Tag::kInt), {}, {}, "a name"};
    if (json.Find("stored_type") != nullptr) {
      const std::string& name = RequireString(json, "stored_type");
      const size_t index = IndexOfName(kStoredTypeNames, name, "stored type");
      type.fields[0].type = {FieldType::Bit(kStoredTypeTags[index]), {}, {}, name};
      type.fields[0].family_data = MakeFieldStorage(true);
    }
    return;
  }
  if (type.parent != nullptr && !type.parent->known_by_name) type.fields = type.parent->fields;
  for (const Json& entry : OptionalList(json, "fields")) {
    Field& field = type.fields.emplace_back();
    field.name = RequireString(entry, "name");
    field.role = RoleOf(entry);
    const auto storage = MakeFieldStorage(Flag(entry, "inline"));
    field.family_data = storage;
    storage->is_optional = Flag(entry, "optional");
    if (const Json* bits = entry.Find("bits")) storage->is_narrow = bits->source == "32";
    if (entry.Find("empty_means") != nullptr)
      storage->empty_means = RequireString(entry, "empty_means");
    if (const Json* fallback = entry.Find("default")) storage->default_json = fallback->source;
    if (storage->is_optional && !storage->default_json) {
      Refuse(Concat("the optional field ", Quote(field.name), " has no \"default\""));
    }
  }
  if (!type.FindField("name")) type.name_field = type.FindField("name_hint");
}

Child ReadChild(const Json& json, const Type& type) {
  return {FieldNamedBy(type, json, "field"), RoleOf(json)};
}

std::vector<Child> ReadChildren(const Json& json, const Type& type) {
  if (json.Find("children") == nullptr) return DefaultChildren(type.fields);
  std::vector<Child> children;
  for (const Json& child : OptionalList(json, "children"))
    children.push_back(ReadChild(child, type));
  return children;
}

HashTerm ReadHashTerm(const Json& json, const Type& type) {
  using Form = HashTerm::Form;
  if (json.Find("constant") != nullptr) {
    const PaddedText text(Require(json, "constant", Json::Kind::kScalar).source);
    return {Form::kConstant, {}, static_cast<uint64_t>(Scanner(text).ReadInt().value_or(0))};
  }
  if (Flag(json, "by_name")) return {Form::kByName, ReadChild(json, type)};
  return {Flag(json, "spread") ? Form::kSpread : Form::kField, ReadChild(json, type)};
}

void ReadRules(const Json& json, Type& type) {
  const auto storage = std::make_shared<TypeStorage>();
  type.family_data = storage;
  type.children = ReadChildren(json, type);
  if (const Json* rule = json.Find("reverse_if")) {
    type.children_if = {FieldNamedBy(type, *rule, "field"),
                        RequireString(*rule, "type"),
                        {type.children.rbegin(), type.children.rend()}};
  }
  if (const Json* rule = json.Find("children_if")) {
    type.children_if = {FieldNamedBy(type, *rule, "field"), RequireString(*rule, "type"),
                        ReadChildren(*rule, type)};
  }
  for (const Json& part : OptionalList(json, "hashed")) {
    storage->hashed.push_back(ReadHashTerm(part, type));
  }
  if (json.Find("tree_if_empty") != nullptr)
    storage->tree_if_empty = FieldNamedBy(type, json, "tree_if_empty");
  if (const Json* rule = json.Find("module")) {
    type.module = {FieldNamedBy(type, *rule, "members"), FieldNamedBy(type, *rule, "index"),
                   RequireString(*rule, "name"),
                   rule->Find("binds") == nullptr || Flag(*rule, "binds")};
  }
  if (const Json* rule = json.Find("annotates")) {
    type.annotates = {FieldNamedBy(type, *rule, "key"), FieldNamedBy(type, *rule, "body")};
  }
  if (json.Find("value_type") != nullptr) type.value_type = FieldNamedBy(type, json, "value_type");
  if (json.Find("literal") != nullptr) type.literal = FieldNamedBy(type, json, "literal");
  for (const Json& key : OptionalList(json, "hash_prefix")) {
    storage->hash_prefix.push_back(key.string);
    storage->layout_key += Concat('#', key.string);
  }
  storage->hashed_as_tree =
      json.Find("hashed_as") != nullptr && RequireString(json, "hashed_as") == "tree";
  type.unknown_hook = Flag(json, "unknown_hook");
  type.key_by_content = Flag(json, "key_by_content");
  type.holds_attributes = Flag(json, "attributes");
}

// TVM's references may be null, so arrays, maps, shapes and tensors allow None as well.
std::optional<uint32_t> TagsOfBuiltin(std::string_view name) {
  constexpr auto kBit = FieldType::Bit;
  constexpr uint32_t kNull = kBit(Tag::kNone);
  constexpr std::array<std::pair<std::string_view, uint32_t>, 15> kBuiltins = {{
      {"any", FieldType::kAnyTag},
      {"none", kNull},
      {"int", kBit(Tag::kInt) | kBit(Tag::kBigInt)},
      {"bool", kBit(Tag::kBool)},
      {"float", kBit(Tag::kFloat) | kBit(Tag::kInt)},
      {"dtype", kBit(Tag::kDataType)},
      {"device", kBit(Tag::kDevice)},
      {"str", kBit(Tag::kString)},
      {"bytes", kBit(Tag::kBytes)},
      {"shape", kBit(Tag::kShape) | kNull},
      {"tensor", kBit(Tag::kTensor) | kNull},
      {"array", kBit(Tag::kArray) | kNull},
      {"list", kBit(Tag::kList) | kNull},
      {"map", kBit(Tag::kMap) | kNull},
      {"dict", kBit(Tag::kDict) | kNull},
  }};
  for (const auto& [builtin, tags] : kBuiltins) {
    if (builtin == name) return tags;
  }
  return std::nullopt;
}

FieldType Union(std::vector<FieldType> options) {
  constexpr uint32_t kContainers = FieldType::Bit(Tag::kArray) | FieldType::Bit(Tag::kList) |
                                   FieldType::Bit(Tag::kMap) | FieldType::Bit(Tag::kDict);
  FieldType merged{0, {}, {}, ""};
  int containers = 0;
  for (FieldType& option : options) {
    if (option.tags == FieldType::kAnyTag) return {};
    merged.tags |= option.tags;
    merged.bases.insert(merged.bases.end(), option.bases.begin(), option.bases.end());
    merged.spelling += Concat(merged.spelling.empty() ? "" : " or ", option.spelling);
    if ((option.tags & kContainers) == 0) continue;
    // Only one kind of container can have its elements checked.
    merged.elements = ++containers == 1 ? std::move(option.elements) : std::vector<FieldType>();
  }
  return merged;
}

// NOLINTNEXTLINE(misc-no-recursion): ParseJson bounds the depth.
FieldType ReadFieldType(const Json& json, const Schema& schema) {
  if (json.kind == Json::Kind::kString) {
    if (const auto tags = TagsOfBuiltin(json.string)) return {*tags, {}, {}, json.string};
    const Type* base = schema.Find(json.string);
    if (base == nullptr) return {};
    return {FieldType::Bit(Tag::kObject) | FieldType::Bit(Tag::kNone), {base}, {}, json.string};
  }
  const std::string form =
      json.kind == Json::Kind::kArray && !json.items.empty() ? json.items[0].string : std::string();
  std::vector<FieldType> arguments;
  for (size_t i = 1; !form.empty() && i < json.items.size(); ++i) {
    arguments.push_back(ReadFieldType(json.items[i], schema));
  }
  if (form == "union") return Union(std::move(arguments));
  const bool is_map = form == "map" || form == "dict";
  if (arguments.size() != (is_map ? 2U : 1U) || !(is_map || form == "array" || form == "list")) {
    Refuse(Concat(Quote(json.source), " is not a field type"));
  }
  std::string spelling = Concat(form, " of ", arguments[0].spelling);
  if (is_map) spelling += Concat(" to ", arguments[1].spelling);
  return {TagsOfBuiltin(form).value_or(0), {}, std::move(arguments), std::move(spelling)};
}

class SchemaReader {
 public:
  // `files` has the schema, then its base, and so on.
  SchemaReader(std::span<const Json> files, TypeTable& table) : table_(table) {
    const auto has_header = [](const Json& file) { return file.Find("tvm_version") != nullptr; };
    const auto header = std::ranges::find_if(files, has_header);
    ReadHeader(header != files.end() ? *header : files.back());
    for (const Json& file : files | std::views::reverse) {
      for (const Json& entry : Require(file, "types", Json::Kind::kObject).items) {
        if (entry.source == "null") {
          entries_.erase(entry.name);
        } else {
          entries_[entry.name] = &entry;
        }
      }
    }
  }

  std::unique_ptr<Schema> Read() {
    try {
      for (const auto& [key, entry] : entries_) AddWithAncestors(entry);
      for (const auto& [type, entry] : added_) LinkFieldTypes(*entry, *type);
      for (const auto& [type, entry] : added_) {
        current_key_ = entry->name;
        static_cast<TypeStorage&>(*type->family_data).variants = AddVariants(table_, *type);
        CheckTypeCount();
      }
    } catch (const Error& error) {
      Refuse(Concat("type ", Quote(current_key_), ": ", error.what()));
    }
    return std::move(schema_);
  }

 private:
  void ReadHeader(const Json& root) {
    const auto choice = [&](std::string_view member, std::span<const std::string_view> names) {
      return root.Find(member) != nullptr ? IndexOfName(names, RequireString(root, member), member)
                                          : 0;
    };
    schema_->version = RequireString(root, "tvm_version");
    schema_->release = root.Find("release") != nullptr ? RequireString(root, "release")
                                                       : ReleaseOf(schema_->version);
    schema_->family = schema_->release == kScriptRelease ? kScriptFamily : kTvmFamily;
    if (schema_->family == kScriptFamily) schema_->widths = &ScriptWidthRules();
    const auto build = std::make_shared<Build>();
    schema_->family_data = build;
    build->format = static_cast<GraphFormat>(choice("layout", kFormatNames));
    build->hash = static_cast<HashRules>(choice("hash", kHashNames));
    build->unpacked_uint1 = Flag(root, "unpacked_uint1");
    build->bool_is_uint1 = Flag(root, "bool_is_uint1") || build->format != GraphFormat::kCurrent;
    build->old_float8_names = Flag(root, "old_float8_names");
    sticky_recursive_ = Flag(root, "sticky_recursive");
    if (root.Find("float_tolerance") != nullptr) {
      const PaddedText text(Require(root, "float_tolerance", Json::Kind::kScalar).source);
      loose_floats_ = {Scanner(text).ReadFloat().value_or(0), Flag(root, "nan_differs")};
    }
  }

  void AddWithAncestors(const Json* entry) {
    std::vector<const Json*> lineage;
    while (schema_->Find(entry->name) == nullptr) {
      current_key_ = entry->name;
      lineage.push_back(entry);
      if (lineage.size() > kMaxAncestors) Refuse("it is its own ancestor, or has too many");
      if (entry->Find("parent") == nullptr) break;
      const auto parent = entries_.find(RequireString(*entry, "parent"));
      if (parent == entries_.end()) Refuse("its parent is not in the schema");
      entry = parent->second;
    }
    for (; !lineage.empty(); lineage.pop_back()) Add(*lineage.back());
    CheckTypeCount();
  }

  // Types are never freed, so one file must not use up the table.
  void CheckTypeCount() const {
    constexpr size_t kMaxTypes = 10'000;
    if (table_.size() - first_type_ <= kMaxTypes) return;
    throw Error(errc::kLimit,
                Concat("the schema has more than the limit of ", kMaxTypes, " types"));
  }

  void Add(const Json& entry) {
    current_key_ = entry.name;
    if (entry.kind != Json::Kind::kObject) Refuse("it must be an object");
    Type type;
    type.key = entry.name;
    type.schema = schema_.get();
    type.sticky_recursive = sticky_recursive_;
    if (const Json* parent = entry.Find("parent")) type.parent = schema_->Find(parent->string);
    if (type.parent != nullptr && type.parent->lineage.size() == kMaxAncestors) {
      Refuse("it has too many ancestors");
    }
    if (entry.Find("kind") != nullptr) type.kind = ParseNodeKind(RequireString(entry, "kind"));
    ReadFields(entry, type);
    ReadRules(entry, type);
    if (HasFloatField(entry, type)) type.loose_floats = loose_floats_;
    Type& added = table_.Add(std::move(type));
    schema_->types.emplace(entry.name, &added);
    added_.emplace_back(&added, &entry);
  }

  static bool HasFloatField(const Json& entry, const Type& type) {
    if (type.known_by_name) return type.fields[0].type.Allows(Tag::kFloat);
    const auto is_float = [](const Json& field) {
      const Json* declared = field.Find("type");
      return declared != nullptr && !Flag(field, "exact") &&
             declared->source.find(R"("float")") != std::string_view::npos;
    };
    return std::ranges::any_of(OptionalList(entry, "fields"), is_float) ||
           (type.parent != nullptr && type.parent->loose_floats);
  }

  // Parents are linked before their children.
  void LinkFieldTypes(const Json& entry, Type& type) {
    current_key_ = entry.name;
    if (type.known_by_name) return;
    const std::span<const Json> own = OptionalList(entry, "fields");
    const size_t inherited = type.fields.size() - own.size();
    for (size_t i = 0; i < type.fields.size(); ++i) {
      if (i < inherited) {
        type.fields[i].type = type.parent->fields[i].type;
      } else if (const Json* declared = own[i - inherited].Find("type")) {
        type.fields[i].type = ReadFieldType(*declared, *schema_);
        // A dump writes a big int as a node, so an inline field cannot hold one.
        if (StorageOf(type.fields[i]).is_inline)
          type.fields[i].type.tags &= ~FieldType::Bit(Tag::kBigInt);
      }
    }
  }

  TypeTable& table_;
  size_t first_type_ = table_.size();
  std::unique_ptr<Schema> schema_ = std::make_unique<Schema>();
  bool sticky_recursive_ = false;
  std::optional<FloatRule> loose_floats_;
  std::map<std::string_view, const Json*> entries_;
  std::vector<std::pair<Type*, const Json*>> added_;
  std::string_view current_key_;
};

Json ParseSchemaFile(const PaddedText& text) {
  Json root = ParseJson(text);
  const Json* format = root.Find("format");
  if (format == nullptr || format->string != "irlens-schema") {
    Refuse("it is not an irlens schema; make one with python/irlens_tvm.py");
  }
  if (Require(root, "version", Json::Kind::kScalar).source != "1") {
    Refuse("it is in a later format; upgrade irlens");
  }
  return root;
}

}  // namespace

std::unique_ptr<Schema> ReadSchemaFile(const PaddedText& text, TypeTable& types,
                                       FindBase find_base) {
  const size_t types_before = types.size();
  try {
    std::vector<Json> files;
    std::vector<PaddedText> bases;
    files.push_back(ParseSchemaFile(text));
    while (files.back().Find("base") != nullptr) {
      const std::string& name = RequireString(files.back(), "base");
      const std::string_view base = find_base != nullptr ? find_base(name) : "";
      if (base.empty()) Refuse(Concat("its base, ", Quote(name), ", is not a built-in schema"));
      files.push_back(ParseSchemaFile(bases.emplace_back(base)));
    }
    return SchemaReader(files, types).Read();
  } catch (const Error& cause) {
    types.Truncate(types_before);
    Error error(errc::kBadSchema, Concat("bad schema: ", cause.what()));
    error.position = cause.position;
    throw error;
  } catch (...) {
    types.Truncate(types_before);
    throw;
  }
}

std::string ReleaseOf(std::string_view version) {
  const size_t dot = version.find('.');
  if (dot == std::string_view::npos) return std::string(version);
  return std::string(version.substr(0, version.find_first_not_of("0123456789", dot + 1)));
}

}  // namespace irlens
