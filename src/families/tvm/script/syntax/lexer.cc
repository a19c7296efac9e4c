#include "families/tvm/script/syntax/lexer.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "families/tvm/script/syntax/indentation.h"
#include "families/tvm/script/syntax/quoted_name.h"
#include "graph/text.h"
#include "graph/text_predicates.h"

namespace irlens {
namespace {

using Kind = Lexeme::Kind;

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
constexpr int kTabWidth = 8;

bool IsQuote(char c) { return c == '"' || c == '\''; }

}  // namespace

bool IsNameCharacter(char c) {
  return IsDigit(c) || c == '_' || static_cast<unsigned char>((c | 32) - 'a') < 26 ||
         static_cast<unsigned char>(c) >= 0x80;
}

SourceText::SourceText(std::string_view raw, uint32_t first_line) : first_line_(first_line) {
  if (!Value::FitsSmallInt(static_cast<int64_t>(raw.size()))) {
    throw Error(errc::kLimit, "the script is longer than the limit of 512 MiB");
  }
  text_.reserve(raw.size());
  for (size_t i = 0; i < raw.size(); ++i) {
    char c = raw[i];
    if (c == '\x1b' && raw.substr(i + 1, 1) == "[") {
      i = std::min(raw.find_first_not_of("0123456789;:?", i + 2), raw.size());
      continue;
    }
    if (c == '\r') {
      if (raw.substr(i + 1, 1) == "\n") continue;
      c = '\n';
    } else if (c == kNoBreakSpace[0] && raw.substr(i, 2) == kNoBreakSpace &&
               (text_.empty() || text_.back() == ' ' || text_.back() == '\n')) {
      // Web pages indent with these.
      c = ' ';
      ++i;
    }
    if (IsUtf8Continuation(c)) continuation_bytes_.push_back(static_cast<uint32_t>(text_.size()));
    text_ += c;
    if (c == '\n') line_starts_.push_back(static_cast<uint32_t>(text_.size()));
  }
}

size_t SourceText::LineIndexOf(uint32_t offset) const {
  return std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin() - 1;
}

std::string_view SourceText::Line(size_t index) const {
  const size_t end = index + 1 < line_starts_.size() ? line_starts_[index + 1] - 1 : text_.size();
  return view().substr(line_starts_[index], end - line_starts_[index]);
}

TextPosition SourceText::PositionOf(uint32_t offset) const {
  const size_t index = LineIndexOf(offset);
  const uint32_t start = line_starts_[index];
  const auto extra = std::ranges::lower_bound(continuation_bytes_, offset) -
                     std::ranges::lower_bound(continuation_bytes_, start);
  return {static_cast<uint32_t>(index) + first_line_,
          offset - start - static_cast<uint32_t>(extra) + 1};
}

void SourceText::Fail(uint32_t offset, std::string_view why) const {
  const TextPosition position = PositionOf(offset);
  Error error(errc::kSyntax,
              Concat("line ", position.line, ", column ", position.column, ": ", why));
  error.position = position;
  throw error;
}

Lexer::Lexer(const SourceText& source, TextRange range)
    : source_(source),
      text_(source.view()),
      at_(range.begin),
      end_(range.end),
      previous_end_(range.begin),
      current_{Kind::kNewline, {range.begin, range.begin}, {}} {}

bool Lexer::StartsKeyword() const {
  uint32_t at = at_;
  while (CharAt(at) == '.' || IsNameCharacter(CharAt(at))) ++at;
  while (CharAt(at) == ' ' || CharAt(at) == '\t' || CharAt(at) == '\n') ++at;
  return CharAt(at) == '=' && CharAt(at + 1) != '=';
}

Lexeme Lexer::Take() {
  const Lexeme taken = current_;
  if (!AtLineEnd()) previous_end_ = taken.range.end;
  SkipBlanks();
  const uint32_t begin = at_;
  const Kind kind = ScanToken();
  current_ = {kind, {begin, at_}, text_.substr(begin, at_ - begin)};
  return taken;
}

bool Lexer::TakeIf(std::string_view word) {
  if (!Is(word)) return false;
  Take();
  return true;
}

void Lexer::Expect(std::string_view word) {
  if (!TakeIf(word)) FailExpecting(Concat('\'', word, '\''));
}

void Lexer::FailExpecting(std::string_view expected) const {
  std::string found = current_.kind == Kind::kEnd ? "the text ends"
                      : AtLineEnd()               ? "the line ends"
                                                  : Concat("found ", Quote(current_.text, 20));
  // The fault is then more likely a bracket that was never closed.
  if (!brackets_.empty() &&
      source_.PositionOf(brackets_[0]).line != source_.PositionOf(current_.range.begin).line) {
    const TextPosition open = source_.PositionOf(brackets_[0]);
    found += Concat(", inside the bracket opened at line ", open.line, ", column ", open.column);
  }
  source_.Fail(current_.range.begin, Concat("expected ", expected, ", but ", found));
}

int Lexer::NextIndent() {
  for (uint32_t at = at_; at < end_; at_ = ++at) {
    int indent = 0;
    for (; CharAt(at) == ' ' || CharAt(at) == '\t'; ++at)
      indent = CharAt(at) == ' ' ? indent + 1 : (indent / kTabWidth + 1) * kTabWidth;
    if (const std::optional<DepthMark> mark = ReadDepthMark(text_.substr(at, end_ - at))) {
      indent += mark->columns;
      at_ = at += mark->length;
    }
    if (at < end_ && CharAt(at) != '\n' && CharAt(at) != '#') return indent;
    while (at < end_ && CharAt(at) != '\n') ++at;
  }
  at_ = end_;
  return -1;
}

std::string_view Lexer::NextWord() const {
  uint32_t begin = at_;
  while (CharAt(begin) == ' ' || CharAt(begin) == '\t') ++begin;
  uint32_t end = begin;
  while (IsNameCharacter(CharAt(end))) ++end;
  return text_.substr(begin, end - begin);
}

void Lexer::SkipBlanks() {
  while (at_ < end_) {
    const char c = text_[at_];
    if (c == '#') {
      while (at_ < end_ && text_[at_] != '\n') ++at_;
    } else if (c == '\\' && CharAt(at_ + 1) == '\n') {
      at_ += 2;
    } else if (c == ' ' || c == '\t' || c == '\f' || (c == '\n' && !brackets_.empty())) {
      ++at_;
    } else {
      return;
    }
  }
}

Kind Lexer::ScanToken() {
  if (at_ >= end_) return Kind::kEnd;
  const uint32_t begin = at_;
  const char first = text_[at_];
  if (first == '\n') {
    ++at_;
    return Kind::kNewline;
  }
  if (IsDigit(first) || (first == '.' && IsDigit(CharAt(at_ + 1)))) {
    const bool is_hex = (CharAt(at_ + 1) | 32) == 'x';
    const auto is_exponent_sign = [&] {
      return !is_hex && (CharAt(at_) == '+' || CharAt(at_) == '-') && (text_[at_ - 1] | 32) == 'e';
    };
    for (++at_; IsNameCharacter(CharAt(at_)) || CharAt(at_) == '.' || is_exponent_sign();) ++at_;
    return Kind::kNumber;
  }
  if (first == kNameQuote) {
    const size_t close = text_.find_first_of("`\n", at_ + 1);
    if (close < end_ && text_[close] == kNameQuote) {
      at_ = static_cast<uint32_t>(close) + 1;
      return Kind::kName;
    }
  }
  while (IsNameCharacter(CharAt(at_))) ++at_;
  const std::string_view prefix = text_.substr(begin, at_ - begin);
  if (IsQuote(CharAt(at_)) && prefix.size() <= 2 &&
      prefix.find_first_not_of("rbfuRBFU") == std::string_view::npos) {
    ScanString(prefix.find_first_of("fF") != std::string_view::npos);
    return Kind::kString;
  }
  if (!prefix.empty()) return Kind::kName;
  ScanSymbol();
  return Kind::kSymbol;
}

void Lexer::ScanString(bool is_formatted) {
  const uint32_t begin = at_;
  const char quote = text_[at_];
  const auto is_triple = [&] {
    return CharAt(at_) == quote && CharAt(at_ + 1) == quote && CharAt(at_ + 2) == quote;
  };
  const bool is_long = is_triple();
  // Between its braces, an f-string may use its own quote: f"{shape["m"]}".
  int braces = 0;
  for (at_ += is_long ? 3 : 1; is_long ? !is_triple() : CharAt(at_) != quote || braces > 0; ++at_) {
    const char c = CharAt(at_);
    if (at_ >= end_ || (!is_long && c == '\n')) source_.Fail(begin, "this string is never closed");
    const char next = CharAt(at_ + 1);
    if ((c == '\\' && next != '{') || (c == '{' && next == '{' && braces == 0)) {
      ++at_;
    } else if (is_formatted && c == '{') {
      ++braces;
    } else if (c == '}' && braces > 0) {
      --braces;
    }
  }
  at_ += is_long ? 3 : 1;
}

void Lexer::ScanSymbol() {
  const char c = text_[at_++];
  if (c == '(' || c == '[' || c == '{') {
    brackets_.push_back(at_ - 1);
  } else if (c == ')' || c == ']' || c == '}') {
    if (!brackets_.empty()) brackets_.pop_back();
  } else if (c == '.' && CharAt(at_) == '.' && CharAt(at_ + 1) == '.') {
    at_ += 2;
  } else if ((c == '-' && CharAt(at_) == '>') || (c == ':' && CharAt(at_) == '=')) {
    ++at_;
  } else if (std::string_view("+-*/%&|^<>=!@").find(c) != std::string_view::npos) {
    if (CharAt(at_) == c && (c == '*' || c == '/' || c == '<' || c == '>')) ++at_;
    if (CharAt(at_) == '=') ++at_;
  }
}

std::string DecodeString(std::string_view token) {
  const size_t open = token.find_first_of("\"'");
  const bool is_raw = token.substr(0, open).find_first_of("rR") != std::string_view::npos;
  token.remove_prefix(open);
  const size_t quotes = token.size() >= 6 && token[1] == token[0] && token[2] == token[0] ? 3 : 1;
  const std::string_view body = token.substr(quotes, token.size() - (2 * quotes));
  std::string out;
  for (size_t i = 0; i < body.size(); ++i) {
    if (body[i] != '\\' || is_raw || i + 1 == body.size()) {
      out += body[i];
      continue;
    }
    constexpr std::string_view kLetters = "\\'\"abfnrtv";
    constexpr std::string_view kMeanings = "\\'\"\a\b\f\n\r\t\v";
    const char letter = body[++i];
    const bool is_octal = letter >= '0' && letter <= '7';
    const size_t most = letter == 'x'   ? 2
                        : letter == 'u' ? 4
                        : letter == 'U' ? 8
                        : is_octal      ? 3
                                        : 0;
    const std::string_view digits = body.substr(is_octal ? i : i + 1, most);
    const char* const start = digits.data();
    uint32_t code = 0;
    const char* const end =
        std::from_chars(start, start + digits.size(), code, is_octal ? 8 : 16).ptr;
    if (const size_t which = kLetters.find(letter); which != std::string_view::npos) {
      out += kMeanings[which];
    } else if (end != start && code <= 0x10FFFF) {
      // TVM writes each byte of UTF-8 as \x, so those are bytes.
      if ((letter | 32) == 'u') {
        AppendUtf8(out, code);
      } else {
        out += static_cast<char>(code);
      }
      i = static_cast<size_t>(end - body.data()) - 1;
    } else if (letter != '\n') {
      out += {'\\', letter};
    }
  }
  return out;
}

std::string DecodeName(std::string_view token) {
  if (!token.starts_with(kNameQuote)) return std::string(token);
  return DecodeString(Concat('"', token.substr(1, token.size() - 2), '"'));
}

}  // namespace irlens
