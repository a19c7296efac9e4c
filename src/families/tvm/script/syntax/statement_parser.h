#pragma once

#include <cstdint>

#include "families/tvm/script/syntax/lexer.h"
#include "families/tvm/script/syntax/syntax.h"

namespace irlens {

enum class Extent : uint8_t { kOneStatement, kToTheEnd };

// Parses statements from the start of a line into a block, whose range says how far they went.
// Comments, docstrings and `pass` are left out.
SyntaxId ParseStatements(const SourceText& source, uint32_t line_start, Extent extent,
                         SyntaxTree& tree);

// kNoSyntax unless all of `range` is one expression.
SyntaxId TryParseExpression(const SourceText& source, TextRange range, SyntaxTree& tree);

}  // namespace irlens
