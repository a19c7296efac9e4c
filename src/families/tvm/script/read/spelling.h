#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "families/tvm/script/file/imports.h"
#include "families/tvm/script/syntax/queries.h"

namespace irlens {

// What an expression is there for, where that changes how it is read.
enum class Reading : uint8_t {
  kPlain,
  // `T.int32` is "int32".
  kDataType,
  // In these three a string is an expression, as in `R.Tensor(("n * 2", 4))`.
  kShape,
  kBufferShape,
  kStrides,
  // Inside such a string.
  kQuoted,
  kQuotedInKernel,
};

inline bool IsDimension(Reading reading) { return reading >= Reading::kShape; }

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

// One spelling for what releases and people spell in several ways. docs/guides/text.md lists them.
class Spelling {
 public:
  Spelling(SyntaxTree& tree, const Imports& imports);

  [[nodiscard]] const Imports& imports() const { return imports_; }
  // TileLang's `T` has other defaults than TVM's.
  [[nodiscard]] bool is_tilelang() const { return is_tilelang_; }
  void set_is_tilelang(bool is_tilelang) { is_tilelang_ = is_tilelang; }
  // PartsOf then leaves this argument out.
  void DropKeyword(SyntaxId keyword) { dropped_.insert(keyword); }

  // For a dotted name: today's spelling, such as "T.sblock". Empty for any other expression.
  [[nodiscard]] std::string SymbolOf(SyntaxId id) const;
  // The same for the callee of a call.
  [[nodiscard]] std::string CalleeOf(SyntaxId id) const;
  // Whether `name` is what one of TVM's dialects is imported as.
  [[nodiscard]] bool IsDialect(std::string_view name) const {
    return !imports_.DialectOf(name).empty();
  }

  // Of a call, or of an index that stands for one. Defaults are filled in and keywords renamed.
  CallParts PartsOf(SyntaxId id);
  // `T.Buffer[...]` is how early releases wrote `T.Buffer(...)`.
  [[nodiscard]] bool IsCallInBrackets(SyntaxId index) const;

  // The one spelling of a type or an operator that releases write in several ways. Otherwise `id`.
  SyntaxId Simplified(SyntaxId id);

  // "int64" for `T.int64()` or `TypeVar("n")`. Empty unless `value` declares a symbolic variable.
  std::string DeclaredType(SyntaxId value);

  // `T.let` or `T.let[T.int32]`.
  [[nodiscard]] bool IsLet(SyntaxId annotation) const;
  // False if the buffer that this call makes is seen to have another shape than (1,).
  [[nodiscard]] bool MayHoldOneElement(SyntaxId call) const;

  // Whether a decorator's keyword, with this value, says nothing about the IR.
  [[nodiscard]] bool IsIdleOption(std::string_view keyword, SyntaxId value) const;
  // `I.ir_module`, with no option that says anything.
  bool IsPlainModuleDecorator(SyntaxId decorator);
  static std::string AttributeKey(std::string_view key);
  // "int32" for "T.int32". Empty for any other symbol.
  static std::string_view DataTypeOf(std::string_view symbol);
  static Reading ReadingOf(std::string_view callee, std::string_view keyword);
  static Reading ReadingOf(const CallParts& call, size_t position);

 private:
  void Normalise(CallParts& call);
  void NormaliseBuffer(CallParts& call);
  void AddPoint(SyntaxId number);
  static void Rename(CallParts& call, std::string_view function);

  SyntaxTree& tree_;
  const Imports& imports_;
  std::set<SyntaxId> dropped_;
  bool is_tilelang_ = false;
  // Before blocks were renamed, T.alloc_buffer belonged to one.
  bool has_old_blocks_ = false;
};

}  // namespace irlens
