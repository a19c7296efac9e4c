#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "families/tvm/script/syntax/lexer.h"
#include "families/tvm/script/syntax/syntax.h"

namespace irlens {

// The TVMScript in a file, and what little of the Python around it bears on its meaning.
struct Program {
  // Classes and functions; or, when there are none, a block of loose statements.
  std::vector<SyntaxId> definitions;
  SyntaxId fragment = kNoSyntax;
  // The last `NAME = expression` for each name, outside the definitions.
  std::map<std::string, SyntaxId, std::less<>> constants;
  // What a dialect was imported as -> "T", "R" or "I".
  std::map<std::string, std::string, std::less<>> dialects;
};

// Whether text that is not JSON should be read as TVMScript.
bool LooksLikeScript(std::string_view text);

// Only the definitions must be well formed: the rest may be any Python, or a log.
Program FindProgram(const SourceText& source, SyntaxTree& tree);

}  // namespace irlens
