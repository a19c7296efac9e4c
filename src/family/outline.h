#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "family/type_outline.h"
#include "family/vocabulary.h"
#include "graph/graph.h"

namespace irlens {

// What the diff needs to know about an IR beyond its schema.
class Outline {
 public:
  // Gives nothing for a type that it does not know.
  using Rules = std::function<std::optional<TypeOutline>(const Type&)>;

  // Other types are outlined from their field roles, and from what they hold under `roots`.
  // `symbol_attribute` is where a function may repeat its own name.
  Outline(const Graph& graph, std::array<Value, 2> roots, Rules rules = {},
          std::string_view symbol_attribute = {}, Vocabulary vocabulary = {});

  const TypeOutline& Of(const Type& type) {
    const std::optional<TypeOutline>& known = by_type_[static_cast<size_t>(type.id)];
    return known ? *known : Resolve(type);
  }
  bool IsVariable(Value value) {
    const Type* type = graph_.FindType(value);
    return type != nullptr && Of(*type).is_variable;
  }
  bool IsOperation(Value value) {
    const Type* type = graph_.FindType(value);
    return type != nullptr && Of(*type).is_operation;
  }
  // Whether any type met so far is an operation. Until then, nobody need search for operands.
  [[nodiscard]] bool has_operations() const { return has_operations_; }
  [[nodiscard]] std::string_view symbol_attribute() const { return symbol_attribute_; }
  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }

 private:
  const TypeOutline& Resolve(const Type& type);
  TypeOutline Infer(const Type& type);
  void FindFieldsThatHoldBinders();

  const Graph& graph_;
  std::array<Value, 2> roots_;
  Rules rules_;
  std::string_view symbol_attribute_;
  Vocabulary vocabulary_;
  bool has_operations_ = false;
  std::vector<std::optional<TypeOutline>> by_type_;
  // By type, then field. Filled on first need.
  std::vector<std::vector<bool>> holds_binders_;
};

}  // namespace irlens
