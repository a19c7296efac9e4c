#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "families/tvm/script/syntax/syntax.h"
#include "graph/error.h"

namespace irlens {

bool IsNameCharacter(char c);

// Text as a terminal or notebook showed it: no colour codes, and every line ending in "\n".
class SourceText {
 public:
  // `first_line` is the number of its first line in the file that it was cut from.
  explicit SourceText(std::string_view raw, uint32_t first_line = 1);

  [[nodiscard]] std::string_view view() const { return text_; }
  [[nodiscard]] std::string_view At(TextRange range) const {
    return view().substr(range.begin, range.end - range.begin);
  }
  [[nodiscard]] const std::vector<uint32_t>& line_starts() const { return line_starts_; }
  [[nodiscard]] uint32_t first_line() const { return first_line_; }
  // Lines are indexed from 0, whatever their numbers.
  [[nodiscard]] size_t LineIndexOf(uint32_t offset) const;
  [[nodiscard]] std::string_view Line(size_t index) const;
  // O(log n). Columns count characters.
  [[nodiscard]] TextPosition PositionOf(uint32_t offset) const;
  [[noreturn]] void Fail(uint32_t offset, std::string_view why) const;

 private:
  std::string text_;
  uint32_t first_line_;
  std::vector<uint32_t> line_starts_{0};
  std::vector<uint32_t> continuation_bytes_;
};

struct Lexeme {
  enum class Kind : uint8_t { kEnd, kNewline, kName, kNumber, kString, kSymbol };

  Kind kind = Kind::kEnd;
  TextRange range;
  std::string_view text;
};

// Python's tokens, one at a time. Line breaks within brackets are passed over.
class Lexer {
 public:
  Lexer(const SourceText& source, TextRange range);

  [[nodiscard]] const Lexeme& current() const { return current_; }
  [[nodiscard]] bool Is(std::string_view word) const { return current_.text == word; }
  [[nodiscard]] bool AtLineEnd() const { return current_.kind <= Lexeme::Kind::kNewline; }
  // Where the token before the current one ended.
  [[nodiscard]] uint32_t previous_end() const { return previous_end_; }
  [[nodiscard]] size_t bracket_depth() const { return brackets_.size(); }
  [[nodiscard]] std::string_view At(TextRange range) const { return source_.At(range); }
  // Whether the current name is a keyword argument's. TileLang prints dotted ones: `tl.phase=0`.
  [[nodiscard]] bool StartsKeyword() const;

  Lexeme Take();
  bool TakeIf(std::string_view word);
  void Expect(std::string_view word);
  [[noreturn]] void FailExpecting(std::string_view expected) const;

  // At a line's end, or at the start: the indentation of the next line with code, in columns, or
  // -1 if there is none. Nothing of that line is read, since it may not be Python.
  int NextIndent();
  // The word that that line starts with, or empty.
  [[nodiscard]] std::string_view NextWord() const;
  // Reads the first token of that line.
  void StartLine() { Take(); }

 private:
  [[nodiscard]] char CharAt(uint32_t offset) const { return offset < end_ ? text_[offset] : '\0'; }
  void SkipBlanks();
  Lexeme::Kind ScanToken();
  void ScanString(bool is_formatted);
  void ScanSymbol();

  const SourceText& source_;
  std::string_view text_;
  uint32_t at_;
  uint32_t end_;
  uint32_t previous_end_;
  // Where each open bracket is.
  std::vector<uint32_t> brackets_;
  Lexeme current_;
};

// The contents of a string token.
std::string DecodeString(std::string_view token);

// What a name token stands for, quoted or not.
std::string DecodeName(std::string_view token);

}  // namespace irlens
