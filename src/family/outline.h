#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "family/vocabulary.h"
#include "graph/graph.h"

namespace irlens {

// What a field is to the statement that it lies in.
enum class Section : uint8_t {
  kHeader,
  // Part of the header, but worked out from other things, as an inferred type is.
  kDerived,
  // Statements nested under it: a sequence of them, or one.
  kBlock,
  // Statements that follow it, such as the body of a let. They are aligned as its siblings.
  kSequel,
};

// How the nodes of one type divide into statements.
struct TypeOutline {
  // By field.
  std::vector<Section> sections;
  // A mere list, such as a sequence statement: only its sequels count.
  bool is_transparent = false;
  // Its differences are separate changes, as those in a function's attributes are.
  bool is_open = false;
  // All that differs in it is one change, even within something open.
  bool is_indivisible = false;
  // Paired by use, and anonymous in digests.
  bool is_variable = false;
  // As a statement, it holds blocks in whichever of its fields are sequences.
  bool nests_sequences = false;
  // A node of a dataflow graph. It is a statement where it is first needed, and to its users it is
  // as a variable.
  bool is_operation = false;
  // The field whose node has this statement's blocks, and the rest of its header.
  std::optional<FieldIndex> core;

  // Derived by Outline: it has blocks or sequels; it is not open, and has those or defines.
  bool is_compound = false;
  bool is_statement = false;
  // Derived too: it has sequels, so an operation in one of its fields is the value that it names.
  bool is_binding = false;
};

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
