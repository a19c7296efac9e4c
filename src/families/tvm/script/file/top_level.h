#pragma once

#include <algorithm>
#include <exception>
#include <string_view>
#include <vector>

#include "families/tvm/script/syntax/lexer.h"
#include "families/tvm/script/syntax/syntax.h"

namespace irlens {

// The outermost statements of a text that may mix Python with the lines of a log.
struct TopLevel {
  // Lines that are not Python are here too, as form::kUnread, if they might bind a name.
  std::vector<SyntaxId> statements;
  // The indices of the lines that lie in no longer statement.
  std::vector<size_t> loose_lines;
  // The first syntax error in a function or class that was passed over.
  std::exception_ptr passed_over;
};

// Refuses a syntax error in TVMScript, and a function that another line interrupts, since either
// would drop code. With `opens_strings`, a long string that holds a program is read as code.
TopLevel ParseTopLevel(const SourceText& source, SyntaxTree& tree, bool opens_strings);

// Whether this decorator, such as `T.prim_func`, makes a program of what follows. Only the last
// part of its name is given.
bool IsProgramDecorator(std::string_view last_name);

// Whether `text` starts with such a decorator.
bool StartsProgram(std::string_view text);

// Whether the text names a dialect or defines a function, as all TVMScript does.
bool LooksLikeScript(std::string_view text);

inline std::string_view WithoutIndent(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
}

}  // namespace irlens
