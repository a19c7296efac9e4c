#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "families/own/own_types.h"
#include "graph/schema.h"
#include "graph/type_table.h"
#include "json/padded_text.h"
#include "structural/digest.h"

namespace irlens {

// 25 for "0.25-tilelang".
int MinorOf(std::string_view release);

// The schemas that ship with irlens, each read on first use, and those that users bring.
class Catalog {
 public:
  explicit Catalog(TypeTable& types) : types_(types), own_types_(types) {}

  OwnTypes& own_types() { return own_types_; }

  // Newest first. A release, such as "0.25", comes before its builds, such as "0.25-tilelang".
  static const std::vector<std::string>& Releases();

  // Answered without reading the schema.
  static bool HasLegacyLayout(std::string_view release);

  // Null unless it is one of Releases(), or that of scripts.
  const Schema* ForRelease(std::string_view release);

  // The same text gives the same schema again.
  const Schema& Add(const PaddedText& text);

  const Schema& operator[](uint32_t id) const { return *schemas_[id]; }

 private:
  TypeTable& types_;
  OwnTypes own_types_;
  std::vector<std::unique_ptr<Schema>> schemas_;
  std::map<Digest, const Schema*> by_text_;
  std::map<std::string, const Schema*, std::less<>> by_release_;
};

}  // namespace irlens
