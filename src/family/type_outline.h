#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "graph/type.h"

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
  // Fields of the header that restate what other statements say, as the regions that a block reads
  // do. A difference there is a consequence if the very same one was made elsewhere.
  std::vector<FieldIndex> echoes;
  // It is only a list of statements, as a SeqStmt is, and is no statement itself.
  bool is_transparent = false;
  // Each difference in it is a change of its own: two edited attributes of a function are two.
  bool is_open = false;
  // All that differs in it is one change, even inside an open node: a new target, say.
  bool is_indivisible = false;
  // A variable. Its name does not count, and it pairs with the one that is used in its place.
  bool is_variable = false;
  // Where it stands as a statement, each of its fields that holds an array is a block.
  bool nests_sequences = false;
  // A node of a dataflow graph, such as a Relay call. It counts as a statement just before its
  // first user, and its users see it as a variable.
  bool is_operation = false;
  // It repeats its body for each value of the variable that it defines.
  bool is_loop = false;
  // The field whose node holds the rest of this statement, as a BlockRealize's `block` does.
  std::optional<FieldIndex> core;

  // Outline fills in the rest.
  // It has blocks or sequels.
  bool is_compound = false;
  // It is not open, and it is compound or defines a variable.
  bool is_statement = false;
  // It has sequels, so an operation in one of its fields is the value that it names.
  bool is_binding = false;
};

}  // namespace irlens
