#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "family/embedded_types.h"
#include "graph/schema.h"
#include "graph/type_table.h"
#include "json/padded_text.h"
#include "structural/digest.h"

namespace irlens {

// The type keys that mean something built in, in a JSON graph of any release.
std::vector<std::string_view> ReservedTypeKeys();

// 25 for "0.25-tilelang".
int MinorOf(std::string_view release);

// The schemas that ship with irlens, each read on first use, and those that users bring.
class Catalog {
 public:
  Catalog(TypeTable& types, EmbeddedTypes& own_types) : types_(types), own_types_(own_types) {}

  EmbeddedTypes& own_types() { return own_types_; }

  // Newest first. A release, such as "0.25", comes before its builds, such as "0.25-tilelang".
  static const std::vector<std::string>& Releases();

  // Answered without reading the schema.
  static bool HasLegacyFormat(std::string_view release);

  // Null unless it is one of Releases(), or that of scripts.
  const Schema* ForRelease(std::string_view release);

  // The same text gives the same schema again.
  const Schema& Add(const PaddedText& text);

  const Schema& Newest() { return *ForRelease(Releases().front()); }

  // ffi.StructuralKey, for values that belong to no release.
  const Type& StructuralKeyType();

 private:
  TypeTable& types_;
  EmbeddedTypes& own_types_;
  const Type* structural_key_ = nullptr;
  std::map<Digest, const Schema*> by_text_;
  std::map<std::string, const Schema*, std::less<>> by_release_;
};

}  // namespace irlens
