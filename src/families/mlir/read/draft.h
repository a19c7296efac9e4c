#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/text_range.h"
#include "graph/value.h"

namespace irlens::mlir {

// A file's statements, before any name is resolved: a use may come before its definition.
struct Draft {
  enum class Kind : uint8_t { kOp, kBlock, kClause };

  struct Statement {
    Kind kind = Kind::kOp;
    bool is_generic = false;
    bool has_region = false;
    // Its header defines the names in it that nothing else does.
    bool may_define = false;
    Value name;
    Value layout;
    TextRange range;
    // One past its last descendant.
    uint32_t after = 0;
    // In `items`: its results, then its header.
    uint32_t first_result = 0;
    uint32_t first_item = 0;
    uint32_t end_item = 0;
  };

  [[nodiscard]] std::span<Value> ResultsOf(const Statement& statement) {
    return {items.data() + statement.first_result, items.data() + statement.first_item};
  }
  [[nodiscard]] std::span<Value> HeaderOf(const Statement& statement) {
    return {items.data() + statement.first_item, items.data() + statement.end_item};
  }

  // In pre-order; an operation's clauses follow its first region. The first is a module around all
  // the others, which is the root unless the file has one of its own.
  std::vector<Statement> statements;
  std::vector<Value> items;
  uint32_t root = 0;
  // The resources that are not for `dense_resource`, as a Map, or None.
  Value other_resources;
  // As in SourceField.
  std::vector<Value> unknowns;
  std::vector<Value> glosses;
};

}  // namespace irlens::mlir
