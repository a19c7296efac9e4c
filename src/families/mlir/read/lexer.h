#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "graph/error.h"

namespace irlens::mlir {

// The kind of a token. Other punctuation, and `%`, `^`, `@`, `#` or `!` with a name, is known by
// its first character.
namespace kind {
inline constexpr char kEnd = 0;
// It takes in a plain `<4x?xf32>` that follows it.
inline constexpr char kWord = 'w';
inline constexpr char kDottedWord = 'd';
// Or the start of a shape, as in `4x8xf32`.
inline constexpr char kNumber = '0';
inline constexpr char kString = '"';
inline constexpr char kArrow = 'a';
// `::`
inline constexpr char kPath = 'p';
// `<=`, `==`, or a sigil with no name.
inline constexpr char kOperator = 'o';
// `{-#` and `#-}`
inline constexpr char kOpenMetadata = 'm';
inline constexpr char kCloseMetadata = 'M';
// No token has this kind. It is a bracket with all that it holds.
inline constexpr char kGroup = 'g';
}  // namespace kind

struct Token {
  char kind = kind::kEnd;
  uint32_t begin = 0;
  uint32_t end = 0;
};

// Between brackets, this many bytes or fewer are kept as one string.
inline constexpr size_t kLongestFusedText = 120;

// Lines and columns of offsets that never go back, in O(text) for them all.
class LineCounter {
 public:
  LineCounter(std::string_view text, uint32_t first_line) : text_(text), position_{first_line, 1} {}

  TextPosition At(uint32_t offset);

 private:
  std::string_view text_;
  uint32_t offset_ = 0;
  TextPosition position_;
};

// It has no state but the text, so looking ahead is free. A zero byte must follow the text.
class Lexer {
 public:
  Lexer(std::string_view text, uint32_t first_line) : text_(text), first_line_(first_line) {}

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] uint32_t first_line() const { return first_line_; }
  [[nodiscard]] std::string_view TextOf(Token token) const {
    return {text_.data() + token.begin, token.end - token.begin};
  }

  [[nodiscard]] Token First() const { return From(0); }
  [[nodiscard]] Token After(Token token) const { return From(token.end); }

  // The short list of plain types that starts with the `(` at `offset`, such as
  // `(tensor<4xf32>, i1)`. Empty if it holds anything else.
  [[nodiscard]] std::string_view PlainListAt(uint32_t offset) const;

  // Throws a syntax error.
  [[noreturn]] void Fail(uint32_t offset, std::string_view why) const;
  [[noreturn]] void Expected(std::string_view what, Token found) const;
  // "line 3, column 7"
  [[nodiscard]] std::string PlaceOf(uint32_t offset) const;

 private:
  [[nodiscard]] Token From(uint32_t offset) const;
  [[nodiscard]] const char* EndOfString(const char* quote) const;

  std::string_view text_;
  uint32_t first_line_;
};

}  // namespace irlens::mlir
