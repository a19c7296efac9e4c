#include "tvm/catalog.h"

#include <algorithm>

#include "formats/schema_file.h"
#include "graph/text.h"
#include "tvm/embedded_files.h"
#include "tvm/text/node_maker.h"

namespace irlens {
namespace {

constexpr std::string_view kSchemaFolder = "schemas/";

}  // namespace

const std::vector<std::string>& Catalog::Releases() {
  static const std::vector<std::string> releases = [] {
    std::vector<std::string> found;
    for (const EmbeddedFile& file : EmbeddedFiles()) {
      if (!file.path.starts_with(kSchemaFolder)) continue;
      found.push_back(ReleaseOf(file.path.substr(kSchemaFolder.size())));
    }
    std::ranges::reverse(found);
    return found;
  }();
  return releases;
}

const Schema* Catalog::ForRelease(std::string_view release) {
  if (const auto known = by_release_.find(release); known != by_release_.end())
    return known->second;
  const std::string path =
      release == kScriptRelease ? "script-schema.json" : Concat(kSchemaFolder, release, ".json");
  for (const EmbeddedFile& file : EmbeddedFiles()) {
    if (file.path != path) continue;
    return by_release_.emplace(release, &Add(PaddedText(file.text))).first->second;
  }
  return nullptr;
}

const Schema& Catalog::Add(const PaddedText& text) {
  const Digest digest = DigestOfBytes(text.view(), 0);
  if (const auto known = by_text_.find(digest); known != by_text_.end()) return *known->second;
  Schema& schema = *schemas_.emplace_back(ReadSchemaFile(text, types_));
  schema.id = static_cast<uint32_t>(schemas_.size() - 1);
  by_text_.emplace(digest, &schema);
  return schema;
}

}  // namespace irlens
