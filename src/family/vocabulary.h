#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "graph/graph.h"

namespace irlens {

// What the users of an IR call its parts. A hook may be empty, or give nothing for a value.
struct Vocabulary {
  // A phrase such as `the loop over "i"`.
  std::function<std::optional<std::string>(Value statement)> statement;
  // A short phrase for a value, where its type would say little.
  std::function<std::optional<std::string>(Value value)> value;
  // The name of the number in a field that holds an enum.
  std::function<std::optional<std::string_view>(Value owner, FieldIndex field)> enumerator;
};

}  // namespace irlens
