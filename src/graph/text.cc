#include "graph/text.h"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace irlens {
namespace {

void AppendEscape(std::string& out, char letter, uint32_t code, int digits) {
  out += '\\';
  out += letter;
  for (int shift = 4 * (digits - 1); shift >= 0; shift -= 4) {
    out += "0123456789abcdef"[(code >> shift) & 15];
  }
}

// C1 controls, line separators, direction overrides and lone surrogates.
bool MisleadsReader(uint32_t code) {
  return code < 0xA0 || (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069) ||
         (code >= 0xD800 && code <= 0xDFFF);
}

// Returns how many bytes of `text` it used.
size_t AppendMultibyte(std::string& out, std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const size_t length = 2 + static_cast<size_t>(lead >= 0xE0) + static_cast<size_t>(lead >= 0xF0);
  bool valid = lead >= 0xC2 && lead <= 0xF4 && length <= text.size();
  uint32_t code = lead & (0x7FU >> length);
  for (size_t i = 1; valid && i < length; ++i) {
    valid = IsUtf8Continuation(text[i]);
    code = (code << 6) | (static_cast<unsigned char>(text[i]) & 0x3F);
  }
  if (!valid) {
    AppendEscape(out, 'x', lead, 2);
    return 1;
  }
  if (MisleadsReader(code)) {
    AppendEscape(out, 'u', code, 4);
  } else {
    out += text.substr(0, length);
  }
  return length;
}

void AppendPrintable(std::string& out, std::string_view text, bool in_quotes) {
  for (size_t i = 0; i < text.size();) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (byte >= 0x80) {
      i += AppendMultibyte(out, text.substr(i));
      continue;
    }
    if (byte == '\n') {
      out += "\\n";
    } else if (byte == '\t') {
      out += "\\t";
    } else if (byte < 0x20 || byte == 0x7F) {
      AppendEscape(out, 'x', byte, 2);
    } else {
      if (in_quotes && (byte == '"' || byte == '\\')) out += '\\';
      out += text[i];
    }
    ++i;
  }
}

}  // namespace

void AppendUtf8(std::string& out, uint32_t code) {
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  const int extra = 1 + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
  out += static_cast<char>((0xFF80U >> extra) | (code >> (6 * extra)));
  for (int i = extra - 1; i >= 0; --i) out += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

std::string Count(size_t count, std::string_view noun) {
  return Concat(count, ' ', noun, count == 1 ? "" : "s");
}

std::string FormatFloat(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";
  std::array<char, 32> digits{};
  std::string text(digits.data(),
                   std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return text;
}

std::string Quote(std::string_view text, size_t limit) {
  size_t end = std::min(limit, text.size());
  for (int i = 0; i < 3 && end < text.size() && IsUtf8Continuation(text[end]); ++i) ++end;
  std::string out = "\"";
  AppendPrintable(out, text.substr(0, end), /*in_quotes=*/true);
  out += end < text.size() ? "\"..." : "\"";
  return out;
}

std::string Printable(std::string_view text) {
  std::string out;
  AppendPrintable(out, text, /*in_quotes=*/false);
  return out;
}

}  // namespace irlens
