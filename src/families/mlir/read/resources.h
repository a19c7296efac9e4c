#pragma once

#include <map>
#include <string>

#include "families/mlir/read/lexer.h"

namespace irlens::mlir {

// The values in all the `{-# ... #-}` sections of a text, by paths such as
// "dialect_resources.builtin.weights". O(text).
std::map<std::string, Token> ReadResources(const Lexer& lexer);

}  // namespace irlens::mlir
