#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "graph/type.h"
#include "graph/value.h"

namespace irlens {

// How one kind of IR mentions functions. analysis/read_calls.h walks a module by these rules.
class CallRules {
 public:
  enum class FieldUse : uint8_t {
    // Attributes, types, source positions, or a variable that is being bound.
    kNone,
    // A function that is mentioned here is referred to, but not called.
    kCode,
    kCallee,
  };

  struct Mention {
    // None if the IR mentions functions by name alone.
    Value variable;
    // Of a symbol of the module. Nothing for a local variable, which may hold a local function.
    std::optional<std::string_view> symbol;
    // If the module has no such symbol, the mention is passed over and is no error.
    bool may_be_external = false;
    // It is a call, even where the field is not FieldUse::kCallee.
    bool is_call = false;
  };

  struct FunctionKind {
    // What users are told, such as "relax". It must be static.
    std::string_view name = "other";
    // Its body is searched only on request.
    bool is_kernel = false;
    bool may_hold_functions = false;
  };

  virtual ~CallRules() = default;

  virtual FieldUse UseOf(const Type& type, FieldIndex field) = 0;
  // Nothing unless `value`, which lies in code, is a variable or the name of a function.
  virtual std::optional<Mention> MentionIn(Value value, FieldUse use) = 0;
  // By default they hold only attributes.
  [[nodiscard]] virtual bool MapsHoldCode() const { return false; }
  virtual FunctionKind KindOf(Value /*function*/) { return {}; }
  // If this slot of `node` holds a local function, the variable that it is bound to.
  virtual std::optional<Value> LocalFunctionAt(Value /*node*/, uint32_t /*slot*/) {
    return std::nullopt;
  }
};

}  // namespace irlens
