#pragma once

#include <optional>
#include <string_view>

#include "graph/error.h"
#include "graph/text.h"
#include "json/scanner.h"

// For the graph readers, where well-formed JSON of the wrong kind is a bad field.

namespace irlens {

[[noreturn]] inline void RefuseNext(Scanner& in, std::string_view expected) {
  throw Error(errc::kBadField, Concat("expected ", expected, ", but found ", in.DescribeNext()));
}

inline std::string_view ReadText(Scanner& in) {
  const std::optional<std::string_view> text = in.ReadString();
  if (!text) RefuseNext(in, "a string");
  return *text;
}

}  // namespace irlens
