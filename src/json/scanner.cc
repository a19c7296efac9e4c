#include "json/scanner.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <limits>

#include "graph/text.h"
#include "graph/text_predicates.h"
#include "graph/whole_number.h"

namespace irlens {
namespace {

const char* SkipDigits(const char* at) {
  while (IsDigit(*at)) ++at;
  return at;
}

// The first quote, backslash or control character. The padding is one.
const char* EndOfPlainText(const char* at) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  const auto below = [](uint64_t word, uint64_t limit) { return (word - (kOnes * limit)) & ~word; };
  for (;; at += 8) {
    const auto word = LoadUnaligned<uint64_t>(at);
    const uint64_t stops =
        (below(word ^ (kOnes * '"'), 1) | below(word ^ (kOnes * '\\'), 1) | below(word, ' ')) &
        (kOnes << 7);
    if (stops != 0) return at + (std::countr_zero(stops) / 8);
  }
}

}  // namespace

void Scanner::SkipSpace() {
  while (*at_ == ' ' || *at_ == '\n' || *at_ == '\r' || *at_ == '\t') ++at_;
}

void Scanner::ExpectEnd() {
  SkipSpace();
  if (at_ != text_.data() + text_.size()) FailExpecting("the end of the text");
}

std::string_view Scanner::ReadKey() {
  const std::optional<std::string_view> key = ReadString();
  if (!key) FailExpecting("a member name in double quotes");
  Expect(':');
  return *key;
}

std::optional<std::string_view> Scanner::ReadString() {
  if (!Consume('"')) return std::nullopt;
  return ReadRestOfString();
}

std::string_view Scanner::ReadRestOfString() {
  const char* start = at_;
  at_ = EndOfPlainText(at_);
  if (*at_ == '"') return {start, at_++};
  unescaped_.clear();
  while (true) {
    unescaped_.append(start, at_);
    if (*at_ == '"') break;
    if (*at_ != '\\') FailExpecting("the '\"' that ends the string");
    AppendEscape();
    start = at_;
    at_ = EndOfPlainText(at_);
  }
  ++at_;
  return unescaped_;
}

void Scanner::AppendEscape() {
  constexpr std::string_view kLetters = "/\"\\bfnrt";
  constexpr std::string_view kMeanings = "/\"\\\b\f\n\r\t";
  ++at_;
  if (*at_ != 'u') {
    const size_t which = *at_ == '/' ? 0 : kLetters.find(*at_);
    if (which == std::string_view::npos) FailExpecting("an escape letter after '\\'");
    unescaped_ += kMeanings[which];
    ++at_;
    return;
  }
  ++at_;
  uint32_t code = ReadHex4();
  if (const char* const after = at_; (code & 0xFC00) == 0xD800 && ConsumeExact("\\u")) {
    const uint32_t low = ReadHex4();
    if ((low & 0xFC00) == 0xDC00) {
      code = 0x10000 + ((code & 0x3FF) << 10) + (low & 0x3FF);
    } else {
      at_ = after;
    }
  }
  AppendUtf8(unescaped_, code);
}

uint32_t Scanner::ReadHex4() {
  uint32_t code = 0;
  const char* const start = at_;
  at_ = std::from_chars(start, start + 4, code, 16).ptr;
  if (at_ != start + 4) FailExpecting("four hex digits after '\\u'");
  return code;
}

std::optional<bool> Scanner::ReadBool() {
  SkipSpace();
  if (ConsumeExact("true")) return true;
  if (ConsumeExact("false")) return false;
  return std::nullopt;
}

bool Scanner::ReadNull() {
  SkipSpace();
  return ConsumeExact("null");
}

std::string_view Scanner::NumberToken() {
  SkipSpace();
  const char* end = *at_ == '-' ? at_ + 1 : at_;
  if (!IsDigit(*end)) return {};
  end = *end == '0' ? end + 1 : SkipDigits(end);
  if (*end == '.' && IsDigit(end[1])) end = SkipDigits(end + 1);
  if ((*end | 32) == 'e') {
    const char* const digits = end + (end[1] == '+' || end[1] == '-' ? 2 : 1);
    if (IsDigit(*digits)) end = SkipDigits(digits);
  }
  return {at_, end};
}

std::optional<int64_t> Scanner::ReadLongInt() {
  const std::string_view token = NumberToken();
  const std::optional<int64_t> number = WholeNumber<int64_t>(token);
  if (number) at_ += token.size();
  return number;
}

std::optional<double> Scanner::ReadFloat() {
  const std::string_view token = NumberToken();
  if (!token.empty()) {
    double number = 0;
    // Out of range gives zero or infinity, as in any JSON reader.
    at_ = fast_float::from_chars(at_, at_ + token.size(), number).ptr;
    return number;
  }
  if (ConsumeExact("NaN")) return std::numeric_limits<double>::quiet_NaN();
  if (ConsumeExact("Infinity")) return std::numeric_limits<double>::infinity();
  if (ConsumeExact("-Infinity")) return -std::numeric_limits<double>::infinity();
  return std::nullopt;
}

void Scanner::SkipScalar() {
  if (ReadString() || ReadInt() || ReadFloat() || ReadBool() || ReadNull()) return;
  FailExpecting("a value");
}

std::string_view Scanner::SkipValue() {
  SkipSpace();
  const char* const start = at_;
  std::string closers;
  do {
    if (!closers.empty() && closers.back() == '}') ReadKey();
    if (const char open = Peek(); open == '{' || open == '[') {
      ++at_;
      const char close = open == '{' ? '}' : ']';
      if (HasFirst(close)) {
        closers += close;
        continue;
      }
    } else {
      SkipScalar();
    }
    while (!closers.empty() && !HasNext(closers.back())) closers.pop_back();
  } while (!closers.empty());
  return {start, at_};
}

std::string Scanner::DescribeNext() {
  if (Peek() == '{') return "an object";
  if (Peek() == '[') return "an array";
  const char* const start = at_;
  const std::optional<std::string_view> text = ReadString();
  const std::string description =
      text ? Concat("the string ", Quote(*text, 40)) : std::string(SkipValue().substr(0, 40));
  at_ = start;
  return description;
}

TextPosition Scanner::PositionOf(const char* at) const {
  const std::string_view before = text_.substr(0, static_cast<size_t>(at - text_.data()));
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto characters =
      std::ranges::count_if(line, [](char c) { return !IsUtf8Continuation(c); });
  return {static_cast<uint32_t>(std::ranges::count(before, '\n') + 1),
          static_cast<uint32_t>(characters + 1)};
}

void Scanner::FailExpecting(std::string_view expected) const {
  const std::string_view rest(at_, text_.data() + text_.size());
  const TextPosition position = PositionOf(at_);
  // A cut through the middle of a word leaves a few letters.
  const bool cut_off = rest.size() < 9 &&
                       rest.find_first_of("{}[],:\"") == std::string_view::npos &&
                       expected != "the end of the text";
  Error error(errc::kSyntax,
              Concat("line ", position.line, ", column ", position.column, ": expected ", expected,
                     cut_off ? ", but the text ends here; the file seems to be truncated"
                             : Concat(", but found ", Quote(rest, 20))));
  error.position = position;
  throw error;
}

}  // namespace irlens
