#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "families/tvm/script/read/surroundings.h"
#include "families/tvm/script/syntax/syntax.h"

namespace irlens {

// A keyword argument with this name is left out of its call.
inline constexpr std::string_view kDroppedKeyword = "<dropped>";

// A call with its arguments sorted out.
struct CallParts {
  [[nodiscard]] SyntaxId Keyword(std::string_view wanted) const;

  SyntaxId callee = kNoSyntax;
  // The callee's symbol, or empty.
  std::string name;
  std::vector<SyntaxId> arguments;
  std::vector<std::pair<std::string, SyntaxId>> keywords;
  // `name` is no longer what `callee` says.
  bool is_renamed = false;
};

// One spelling for what releases and people spell in several ways. docs/text.md lists them.
class Spelling {
 public:
  Spelling(SyntaxTree& tree, const Program& program, std::string_view text);

  // For a dotted name: today's spelling, such as "T.sblock". Empty for any other expression.
  [[nodiscard]] std::string SymbolOf(SyntaxId id) const;
  // The same for the callee of a call.
  [[nodiscard]] std::string CalleeOf(SyntaxId id) const;
  // Whether `name` is what one of TVM's dialects is imported as.
  [[nodiscard]] bool IsDialect(std::string_view name) const { return !DialectOf(name).empty(); }

  // Of a call, or of an index that stands for one. Defaults are filled in and keywords renamed.
  CallParts PartsOf(SyntaxId id);
  // `T.Buffer[...]` is how early releases wrote `T.Buffer(...)`.
  [[nodiscard]] bool IsCallInBrackets(SyntaxId index) const;

  // The one spelling of a type or an operator that releases write in several ways. Otherwise `id`.
  SyntaxId Simplified(SyntaxId id);

  // "int64" for `T.int64()` or `TypeVar("n")`. Empty unless `value` declares a symbolic variable.
  std::string DeclaredType(SyntaxId value);

  // Whether a decorator's keyword, with this literal, says nothing about the IR.
  static bool IsIdleOption(std::string_view keyword, std::string_view literal);
  static std::string AttributeKey(std::string_view key);
  // Whether strings in this argument are expressions, as in `R.Tensor(("n * 2", 4))`.
  static bool HoldsDimensions(std::string_view callee, std::string_view keyword);

 private:
  [[nodiscard]] std::string_view DialectOf(std::string_view name) const;
  void Normalise(CallParts& call);
  void NormaliseBuffer(CallParts& call);
  void AddPoint(SyntaxId number);
  static void Rename(CallParts& call, std::string_view function);

  SyntaxTree& tree_;
  const Program& program_;
  // Before blocks were renamed, T.alloc_buffer belonged to one.
  bool has_old_blocks_;
};

}  // namespace irlens
