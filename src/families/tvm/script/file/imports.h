#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "families/tvm/script/syntax/lexer.h"
#include "families/tvm/script/syntax/syntax.h"

namespace irlens {

// What the dialects are called in one file. Without imports, they have their usual names.
class Imports {
 public:
  // TVM prints its imports as comments. They can only add names to the usual ones.
  void NoteComments(const SourceText& source);
  // `name` is bound to what the dotted `path` names.
  void Note(std::string_view name, std::string_view path);

  // "T", "R", "I" or empty.
  [[nodiscard]] std::string_view DialectOf(std::string_view name) const;
  // What `name` was first imported from. Empty if it was not.
  [[nodiscard]] std::string_view PathOf(std::string_view name) const;
  // Whether the name alone says what this import binds, so that it need not be compared:
  // `import math`, or a dialect.
  [[nodiscard]] bool IsPlain(std::string_view name, std::string_view path) const;

  static bool IsTileLang(std::string_view path);
  static bool IsFromCompiler(std::string_view path);

 private:
  std::map<std::string, std::string_view, std::less<>> dialects_;
  std::map<std::string, std::string, std::less<>> paths_;
};

// The dotted path that a statement imports, or empty.
std::string_view ImportedPath(const SyntaxTree& tree, SyntaxId statement);

}  // namespace irlens
