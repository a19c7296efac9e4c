#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "family/family.h"
#include "family/type_outline.h"
#include "graph/graph.h"

namespace irlens {

// How the values under two roots divide into statements, and what their parts are called. Each
// type's family is asked once. A type that it says nothing about is outlined from its field roles,
// and from what its nodes hold under the roots.
class Outline : public Words {
 public:
  Outline(const Graph& graph, const Families& families, std::array<Value, 2> roots);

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
  // The attribute in which a function repeats its own name. It may be empty.
  [[nodiscard]] std::string_view symbol_attribute() const {
    return families_.Of(graph_, roots_[0]).facts().symbol_attribute;
  }
  // For any value, those of its own family.
  Words& words() { return *this; }

 private:
  std::optional<std::string> ForStatement(Value statement) override {
    return WordsFor(statement).ForStatement(statement);
  }
  std::optional<std::string> ForValue(Value value) override {
    return WordsFor(value).ForValue(value);
  }
  std::optional<std::string_view> ForEnumerator(Value owner, FieldIndex field) override {
    return WordsFor(owner).ForEnumerator(owner, field);
  }
  std::optional<int64_t> TripCount(Value loop) override { return WordsFor(loop).TripCount(loop); }
  Words& WordsFor(Value value);

  const TypeOutline& Resolve(const Type& type);
  TypeOutline Infer(const Type& type);
  void FindFieldsThatHoldBinders();

  const Graph& graph_;
  const Families& families_;
  std::array<Value, 2> roots_;
  std::map<const Family*, std::unique_ptr<Words>> words_;
  bool has_operations_ = false;
  std::vector<std::optional<TypeOutline>> by_type_;
  // By type, then field. Filled on first need.
  std::vector<std::vector<bool>> holds_binders_;
};

}  // namespace irlens
