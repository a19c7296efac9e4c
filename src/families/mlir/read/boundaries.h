#pragma once

#include "families/mlir/read/lexer.h"

// Nothing ends an operation, and no dialect is known, so these guess from the tokens at hand.
// They never look at spaces or line breaks, so layout cannot change a verdict. A wrong guess makes
// a diff coarser, and drops nothing.

namespace irlens::mlir {

// Whether a token can only be an operation's name, if it stands where one may start.
bool IsSurelyOpName(const Lexer& lexer, Token token);

// Whether the token after `%x =` is an operation's name, as it is not in `scf.for %i = %a`.
bool NamesOpAfterResults(const Lexer& lexer, Token token);

// Whether the operation must go on after this token, as it does after `,`.
bool AwaitsMore(const Lexer& lexer, Token token);

enum class Braces : uint8_t {
  kRegion,
  kGroup,
  // `{ arith.addf }` and `{ my.flag }` look alike. It is read as a group.
  kOneWord,
};

// What the `{` of an operation in custom form opens.
Braces BracesAt(const Lexer& lexer, Token before, Token brace);

}  // namespace irlens::mlir
