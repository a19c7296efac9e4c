#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "graph/type.h"
#include "graph/value.h"

namespace irlens {

// What the users of an IR call its parts. Where it gives nothing, Describe's words are used.
class Words {
 public:
  virtual ~Words() = default;

  // A phrase such as `the loop over "i"`.
  virtual std::optional<std::string> ForStatement(Value /*statement*/) { return std::nullopt; }
  // A short phrase for a value whose type would say little, such as `relax.add(...)`.
  virtual std::optional<std::string> ForValue(Value /*value*/) { return std::nullopt; }
  // How often a loop runs its body, if that is a constant.
  virtual std::optional<int64_t> TripCount(Value /*loop*/) { return std::nullopt; }
  // The name of the number in a field that holds an enum, such as "parallel".
  virtual std::optional<std::string_view> ForEnumerator(Value /*owner*/, FieldIndex /*field*/) {
    return std::nullopt;
  }
};

}  // namespace irlens
