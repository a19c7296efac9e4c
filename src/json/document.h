#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "json/padded_text.h"

namespace irlens {

// A parsed JSON value, for small files such as schemas. It points into the text it came from.
struct Json {
  enum class Kind : uint8_t { kScalar, kString, kArray, kObject };

  // Null when there is no such member.
  [[nodiscard]] const Json* Find(std::string_view member_name) const;

  Kind kind = Kind::kScalar;
  std::string_view source;
  // Its name, when it is a member of an object.
  std::string name;
  std::string string;
  // The items of an array or the members of an object.
  std::vector<Json> items;
};

// Refuses deep nesting, so whatever reads the result may recurse.
Json ParseJson(const PaddedText& text);

}  // namespace irlens
