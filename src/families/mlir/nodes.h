#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "graph/graph.h"
#include "graph/path.h"
#include "graph/schema.h"

// The nodes that MLIR text is read into. No dialect is known, so an operation is its name, the
// values that it defines, and the rest as written:
//
//   %r = scf.for %i = %a to %b step %c : i32 { ... }
//
//   Loop { name: "scf.for", results: [%r], arguments: [%i], body: Region { ... },
//          header: [%i, "=", %a, "to", %b, "step", %c, ":", "i32", "{...}"] }
//
// An item of a header is a value, a label or a term. A term is a string such as "tensor<4xf32>",
// a Map for a dictionary, a Symbol, a Distinct, or an array of terms. Aliases are expanded.

namespace irlens::mlir {

inline constexpr std::string_view kFamilyName = "mlir";

// Stands in a header where the first region was.
inline constexpr std::string_view kRegionMark = "{...}";

// Among the unknowns of a Source, a constant that the printer has left out.
inline constexpr std::string_view kElided = "elided";

// The key under which an operation holds its own symbol, in either form.
inline constexpr std::string_view kOwnNameKey = "sym_name";

// Of an operation, of a Block that has a label, and of a Clause: a region after an operation's
// first, with the words before it, as in `else { ... }`.
enum StatementField : FieldIndex {
  kSource,
  kBegin,
  kEnd,
  kLine,
  kColumn,
  // Where each result and each item of the header was; see layout.h.
  kLayout,
  // The name under which its symbol table lists it, or None.
  kListedAs,
  kTraits,
  kName,
  // For a Block, its label.
  kResults,
  // The values that the header defines.
  kArguments,
  kHeader,
  // A plain Op has neither of these. It is a Region or, for a Block, an array of operations.
  kBody,
  kClauses,
  kStatementFieldCount
};

enum Trait : uint8_t {
  kIsTable = 1,
  kIsRoot = 2,
  // Its kListedAs is made up, as for an initializer.
  kIsAnonymous = 4,
  // The module that MLIR puts around a file's operations.
  kIsImplicit = 8,
  kIsPrivate = 16,
};

// Of a Symbol, which is one `@name`.
enum SymbolField : FieldIndex {
  // Without the `@`.
  kSpelling,
  // `outer::inner`, for a mention that names something in the file.
  kTarget,
  kIsCallee,
  // For a private symbol: kPrivateNames, and the Distinct that stands in if that is ignored.
  kPrivacy,
  kStandIn,
};

// Of the Source that all the statements of one file share.
enum SourceField : FieldIndex {
  kText,
  kFirstLine,
  kIsGeneric,
  // In turn, the offset of something whose content is not in the file, and what it is.
  kUnknowns,
  // In turn, the begin and end of an alias or a resource, and its term; or of a location, and None.
  kGlosses,
};

struct NodeTypes {
  explicit NodeTypes(TypeTable& table);

  [[nodiscard]] bool IsStatement(const Graph& graph, Value value) const {
    const Type* type = graph.FindType(value);
    return IsOp(graph, value) || type == block || type == clause;
  }
  [[nodiscard]] bool IsOp(const Graph& graph, Value value) const {
    const Type* type = graph.FindType(value);
    return type == op || type == region_op || type == loop;
  }
  // The statements of a statement's first region, or of a block. Empty if it has neither.
  [[nodiscard]] std::span<const Value> BodyOf(const Graph& graph, Value statement) const;
  [[nodiscard]] std::span<const Value> ClausesOf(const Graph& graph, Value statement) const {
    return &graph.TypeOf(statement) == op ? std::span<const Value>()
                                          : graph.ItemsOf(graph.FieldOf(statement, kClauses));
  }

  const Schema* schema;
  const Type* source;
  const Type* op;
  const Type* region_op;
  // An operation such as `scf.for %i`. It compares like any other.
  const Type* loop;
  const Type* block;
  const Type* clause;
  const Type* region;
  const Type* value;
  const Type* label;
  const Type* symbol;
  // Its one field defines a variable, so two of them pair where they are first met.
  const Type* distinct;
};

// Empty unless it is a string.
inline std::string_view TextOf(const Graph& graph, Value value) {
  return graph.TagOf(value) == Tag::kString ? graph.BytesOf(value) : std::string_view();
}

// The Map of an item that is `{...}` or `<{...}>`, or else None.
inline Value DictionaryIn(const Graph& graph, Value item) {
  const bool is_properties = graph.TagOf(item) == Tag::kArray && graph.ItemsOf(item).size() == 3;
  const Value map = is_properties ? graph.ItemsOf(item)[1] : item;
  return graph.TagOf(map) == Tag::kMap ? map : Value();
}

// `path`, which ends at an operation, and then on to a statement of its first region.
inline Path StepsToStatement(Path path, uint32_t index) {
  path.insert(
      path.end(),
      {{StepKind::kAttr, kBody, {}}, {StepKind::kAttr, 0, {}}, {StepKind::kArrayItem, index, {}}});
  return path;
}

inline bool Has(const Graph& graph, Value statement, Trait trait) {
  return (graph.IntOf(graph.FieldOf(statement, kTraits)) & trait) != 0;
}

// An operation's name without the quotes of the generic form.
inline std::string_view Unquoted(std::string_view text) {
  return text.size() >= 2 && text[0] == '"' ? text.substr(1, text.size() - 2) : text;
}

}  // namespace irlens::mlir
