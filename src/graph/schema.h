#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "graph/type.h"

namespace irlens {

using TypesByKey = std::map<std::string, const Type*, std::less<>>;

// The node types of one build of a compiler.
struct Schema {
  [[nodiscard]] const Type* Find(std::string_view key) const {
    const auto found = types.find(key);
    return found == types.end() ? nullptr : found->second;
  }

  uint32_t id = 0;
  std::string version;  // "0.27.0.post1"
  std::string release;  // "0.27"
  // A tensor of uint1 takes a byte an element, not a bit.
  bool unpacked_uint1 = false;
  TypesByKey types;
};

}  // namespace irlens
