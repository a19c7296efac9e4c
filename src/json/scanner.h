#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "graph/error.h"
#include "graph/value.h"
#include "json/padded_text.h"

namespace irlens {

// Reads JSON a token at a time, with the bare NaN and Infinity that TVM writes.
// A Read method returns nothing, and stays put, when another kind of value is next.
class Scanner {
 public:
  explicit Scanner(const PaddedText& text) : text_(text.view()), at_(text_.data()) {}

  [[nodiscard]] const char* position() const { return at_; }
  void Seek(const char* position) { at_ = position; }

  // The next character that is not white space; 0 at the end.
  char Peek() {
    if (static_cast<unsigned char>(*at_) <= ' ') SkipSpace();
    return *at_;
  }
  bool Consume(char expected) {
    if (Peek() != expected) return false;
    ++at_;
    return true;
  }
  // Matches exactly here, with no white space. At most PaddedText::kPadding bytes.
  bool ConsumeExact(std::string_view expected) {
    if (std::memcmp(at_, expected.data(), expected.size()) != 0) return false;
    at_ += expected.size();
    return true;
  }
  void Expect(char expected) {
    if (!Consume(expected)) FailExpecting(std::string{'\'', expected, '\''});
  }
  void ExpectEnd();

  // After an opening bracket: whether there is a first element. Consumes `close` if not.
  bool HasFirst(char close) { return !Consume(close); }
  // After an element: whether there is another. Consumes the comma or `close`.
  bool HasNext(char close) {
    if (Consume(',')) return true;
    if (!Consume(close)) FailExpecting(close == ']' ? "',' or ']'" : "',' or '}'");
    return false;
  }

  // A member's name and its colon. The view, like any string's, lasts until the next string.
  std::string_view ReadKey();
  std::optional<std::string_view> ReadString();
  // From inside a string, at the start of a character or an escape.
  std::string_view ReadRestOfString();
  std::optional<bool> ReadBool();
  bool ReadNull();
  std::optional<double> ReadFloat();
  // Nothing for a fraction or for more than 64 signed bits.
  std::optional<int64_t> ReadInt() {
    // Nearly every number in a dump is a short index.
    const char* end = at_;
    uint32_t number = 0;
    for (; static_cast<unsigned char>(*end - '0') < 10; ++end) {
      number = (number * 10) + static_cast<uint32_t>(*end - '0');
    }
    const auto digits = static_cast<size_t>(end - at_);
    if (digits - 1 >= 9 || (*at_ == '0' && digits > 1) || *end == '.' || (*end | 32) == 'e') {
      return ReadLongInt();
    }
    at_ = end;
    return number;
  }

  // Checks the syntax of one value of any depth, and returns its text.
  std::string_view SkipValue();

  // A few words on the value that comes next, for a message.
  std::string DescribeNext();
  [[nodiscard]] TextPosition PositionOf(const char* at) const;
  [[noreturn]] void FailExpecting(std::string_view expected) const;

 private:
  void SkipSpace();
  void SkipScalar();
  std::optional<int64_t> ReadLongInt();
  // The well-formed number that starts here, or an empty view.
  std::string_view NumberToken();
  void AppendEscape();
  uint32_t ReadHex4();

  std::string_view text_;
  const char* at_;
  std::string unescaped_;
};

}  // namespace irlens
