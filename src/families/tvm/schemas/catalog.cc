#include "families/tvm/schemas/catalog.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "families/tvm/json/graph/builtin_types.h"
#include "families/tvm/schemas/embedded_files.h"
#include "families/tvm/schemas/schema_file.h"
#include "families/tvm/schemas/storage.h"
#include "families/tvm/script/read/node_maker.h"
#include "graph/text.h"

namespace irlens {
namespace {

constexpr std::string_view kStructuralKey = "ffi.StructuralKey";
constexpr std::string_view kSchemaFolder = "schemas/";

// Empty unless there is such a schema.
std::string_view BuiltInText(std::string_view release) {
  const std::string path =
      release == kScriptRelease ? "script-schema.json" : Concat(kSchemaFolder, release, ".json");
  for (const EmbeddedFile& file : EmbeddedFiles()) {
    if (file.path == path) return file.text;
  }
  return {};
}

// Newest first, and a release before its labelled builds.
std::pair<int, std::string_view> SortKey(std::string_view release) {
  return {-MinorOf(release), release};
}

}  // namespace

std::vector<std::string_view> ReservedTypeKeys() {
  std::vector<std::string_view> keys(kBuiltinTypeKeys.begin(), kBuiltinTypeKeys.end());
  keys.push_back(kStructuralKey);
  return keys;
}

int MinorOf(std::string_view release) {
  int minor = 0;
  release.remove_prefix(release.find('.') + 1);
  std::from_chars(release.data(), release.data() + release.size(), minor);
  return minor;
}

const std::vector<std::string>& Catalog::Releases() {
  static const std::vector<std::string> releases = [] {
    std::vector<std::string> found;
    for (const EmbeddedFile& file : EmbeddedFiles()) {
      if (!file.path.starts_with(kSchemaFolder)) continue;
      const std::string_view name = file.path.substr(kSchemaFolder.size());
      found.emplace_back(name.substr(0, name.rfind('.')));
    }
    std::ranges::sort(found, {}, SortKey);
    return found;
  }();
  return releases;
}

bool Catalog::HasLegacyFormat(std::string_view release) {
  const std::string_view text = BuiltInText(release);
  return text.substr(0, text.find('\n')).find(R"("layout":"legacy)") != std::string_view::npos;
}

const Schema* Catalog::ForRelease(std::string_view release) {
  if (const auto known = by_release_.find(release); known != by_release_.end())
    return known->second;
  const std::string_view text = BuiltInText(release);
  if (text.empty()) return nullptr;
  return by_release_.emplace(release, &Add(PaddedText(text))).first->second;
}

const Schema& Catalog::Add(const PaddedText& text) {
  const Digest digest = DigestOfBytes(text.view(), 0);
  if (const auto known = by_text_.find(digest); known != by_text_.end()) return *known->second;
  const Schema& schema = types_.AddSchema(ReadSchemaFile(text, types_, BuiltInText));
  by_text_.emplace(digest, &schema);
  return schema;
}

const Type& Catalog::StructuralKeyType() {
  if (structural_key_ == nullptr) {
    Type type;
    type.key = kStructuralKey;
    type.key_by_content = true;
    type.fields.resize(2);
    type.fields[0].name = "key";
    type.fields[1].name = "hash_i64";
    type.fields[1].family_data = MakeFieldStorage(true);
    type.children = DefaultChildren(type.fields);
    structural_key_ = &types_.Add(std::move(type));
  }
  return *structural_key_;
}

}  // namespace irlens
