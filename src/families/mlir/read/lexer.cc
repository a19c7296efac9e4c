#include "families/mlir/read/lexer.h"

#include <algorithm>
#include <array>

#include "graph/byte_vector.h"
#include "graph/text.h"

namespace irlens::mlir {
namespace {

enum CharClass : uint8_t {
  kSpace = 1,
  kDigit = 2,
  kLetter = 4,
  kInWord = 8,
  kInName = 16,
  kInPlainList = 32
};

constexpr std::array<uint8_t, 256> kClasses = [] {
  std::array<uint8_t, 256> classes{};
  for (const char c : {' ', '\t', '\r', '\n'}) classes[c] = kSpace;
  for (char c = '0'; c <= '9'; ++c) classes[c] = kDigit | kInWord | kInName;
  for (char c = 'a'; c <= 'z'; ++c) classes[c] = classes[c - 32] = kLetter | kInWord | kInName;
  classes['_'] = classes['a'];
  classes['$'] = classes['.'] = kInWord | kInName;
  classes['-'] = kInName;
  for (uint8_t& each : classes) each |= (each & (kDigit | kLetter)) != 0 ? kInPlainList : 0;
  for (const char c : {' ', ',', '<', '>', '?'}) classes[c] |= kInPlainList;
  // As in `dense_resource<blob>`, which stands for more than its text.
  classes['_'] &= ~kInPlainList;
  return classes;
}();

bool Is(char c, uint8_t classes) { return (kClasses[static_cast<uint8_t>(c)] & classes) != 0; }

const char* Skip(const char* at, uint8_t classes) {
  while (Is(*at, classes)) ++at;
  return at;
}

// After `%`, `^`, `#` or `!`. In `!t->!u` the dash belongs to the arrow.
const char* EndOfName(const char* at) {
  if (Is(*at, kDigit)) return Skip(at, kDigit);
  const char* end = Skip(at, kInName);
  return end > at && end[-1] == '-' && *end == '>' ? end - 1 : end;
}

const char* EndOfNumber(const char* at) {
  const char* end = Skip(at, kInWord);
  const bool has_exponent = (*end == '+' || *end == '-') && (end[-1] | 32) == 'e' &&
                            Is(end[1], kDigit) && std::find(at, end, '.') != end;
  return has_exponent ? Skip(end + 1, kDigit) : end;
}

// Most of a file is types such as `tensor<4x?xf32>`. They are spelled just as Terms would join
// their tokens, and so can pass as one.
const char* EndOfPlainType(const char* word, const char* end) {
  if (*end != '<' || *word == 'd') return end;
  const char* at = end + 1;
  while (Is(*at, kDigit | kLetter) || *at == '?') ++at;
  return *at == '>' && static_cast<size_t>(at - end - 1) <= kLongestFusedText ? at + 1 : end;
}

}  // namespace

TextPosition LineCounter::At(uint32_t offset) {
  std::string_view passed = text_.substr(offset_, offset - offset_);
  offset_ = offset;
  if (const size_t last = passed.rfind('\n'); last != std::string_view::npos) {
    position_.line += static_cast<uint32_t>(std::ranges::count(passed.substr(0, last), '\n')) + 1;
    position_.column = 1;
    passed.remove_prefix(last + 1);
  }
  for (const char byte : passed) position_.column += IsUtf8Continuation(byte) ? 0 : 1;
  return position_;
}

Token Lexer::From(uint32_t offset) const {
  const char* const start = text_.data();
  const char* const stop = start + text_.size();
  const char* at = Skip(start + offset, kSpace);
  while (at[0] == '/' && at[1] == '/') {
    while (at != stop && *at != '\n' && *at != '\r') ++at;
    at = Skip(at, kSpace);
  }
  const auto token = [&](char kind, const char* end) {
    return Token{kind, static_cast<uint32_t>(at - start), static_cast<uint32_t>(end - start)};
  };
  if (Is(*at, kLetter)) {
    const char* end = Skip(at, kLetter | kDigit);
    if (Is(*end, kInWord)) {
      end = Skip(end, kInWord);
      return token(std::find(at, end, '.') != end ? kind::kDottedWord : kind::kWord, end);
    }
    return token(kind::kWord, EndOfPlainType(at, end));
  }
  if (Is(*at, kDigit)) return token(kind::kNumber, EndOfNumber(at));
  switch (*at) {
    case '#':
      if (at[1] == '-' && at[2] == '}') return token(kind::kCloseMetadata, at + 3);
      [[fallthrough]];
    case '%':
    case '^':
    case '!': {
      const char* end = EndOfName(at + 1);
      if (end == at + 1) return token(kind::kOperator, end);
      const bool picks_result = *at == '%' && *end == '#' && Is(end[1], kDigit);
      return token(*at, picks_result ? Skip(end + 1, kDigit) : end);
    }
    case '@':
      if (at[1] == '"') return token('@', EndOfString(at + 1));
      return token(Is(at[1], kInWord) ? '@' : kind::kOperator, Skip(at + 1, kInWord));
    case '"':
      return token(kind::kString, EndOfString(at));
    case '-':
      if (at[1] == '>') return token(kind::kArrow, at + 2);
      return Is(at[1], kDigit) ? token(kind::kNumber, EndOfNumber(at + 1)) : token('-', at + 1);
    case ':':
      return at[1] == ':' ? token(kind::kPath, at + 2) : token(':', at + 1);
    case '<':
    case '=':
      return at[1] == '=' ? token(kind::kOperator, at + 2) : token(*at, at + 1);
    case '{':
      return at[1] == '-' && at[2] == '#' ? token(kind::kOpenMetadata, at + 3) : token('{', at + 1);
    default:
      if (*at > ' ' && *at < 0x7F) return token(*at, at + 1);
      if (at == stop) return token(kind::kEnd, at);
  }
  const char* end = at + 1;
  while (end - at < 4 && IsUtf8Continuation(*end)) ++end;
  Fail(token(0, end).begin, Concat("the character ", Quote(TextOf(token(0, end))),
                                   " can stand only in a string or a comment"));
}

std::string_view Lexer::PlainListAt(uint32_t offset) const {
  const char* const open = text_.data() + offset;
  const char* const end = Skip(open + 1, kInPlainList);
  const bool is_plain = *end == ')' && static_cast<size_t>(end - open) <= kLongestFusedText;
  return is_plain ? std::string_view(open, end + 1) : std::string_view();
}

const char* Lexer::EndOfString(const char* quote) const {
  const char* const stop = text_.data() + text_.size();
  for (const char* at = quote + 1; at < stop && *at != '\n'; ++at) {
    // Weights are strings of many megabytes.
    for (; static_cast<size_t>(stop - at) > kVectorBytes; at += kVectorBytes) {
      const auto bytes = LoadUnaligned<ByteVector>(at);
      const ByteMask special = (bytes == '"') | (bytes == '\\') | (bytes == '\n');
      if (!Any(special)) continue;
      at += FirstOf(special);
      break;
    }
    if (*at == '"') return at + 1;
    if (*at == '\n') break;
    if (*at == '\\' && at[1] != '\n') ++at;
  }
  Fail(static_cast<uint32_t>(quote - text_.data()), "this string is not closed on its line");
}

std::string Lexer::PlaceOf(uint32_t offset) const {
  const TextPosition position = LineCounter(text_, first_line_).At(offset);
  return Concat("line ", position.line, ", column ", position.column);
}

void Lexer::Fail(uint32_t offset, std::string_view why) const {
  Error error(errc::kSyntax, Concat(PlaceOf(offset), ": ", why));
  error.position = LineCounter(text_, first_line_).At(offset);
  throw error;
}

void Lexer::Expected(std::string_view what, Token found) const {
  Fail(found.begin,
       Concat("expected ", what, ", but found ",
              found.kind == kind::kEnd ? "the end of the text" : Quote(TextOf(found), 40)));
}

}  // namespace irlens::mlir
