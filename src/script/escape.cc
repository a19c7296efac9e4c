#include "script/escape.h"

#include <array>
#include <cstdint>

#include "graph/text.h"

namespace irlens {
namespace {

struct Character {
  uint32_t code = 0;
  size_t length = 0;  // Zero for invalid UTF-8.
};

Character DecodeMultibyte(std::string_view text) {
  constexpr std::array<uint32_t, 5> kSmallest = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<uint8_t>(text[0]);
  const size_t length = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
  if (lead < 0xC0 || lead > 0xF4 || length > text.size()) return {};
  uint32_t code = lead & (0x7FU >> length);
  for (size_t i = 1; i < length; ++i) {
    if (!IsUtf8Continuation(text[i])) return {};
    code = (code << 6) | (static_cast<uint8_t>(text[i]) & 0x3FU);
  }
  if (code < kSmallest[length] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return {};
  return {code, length};
}

bool IsControl(uint32_t code) {
  return code < 0xA0 || code == 0x61C || code == 0x200E || code == 0x200F || code == 0xFEFF ||
         (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

void AppendHex(std::string& out, std::string_view prefix, uint32_t code, int digits) {
  out += prefix;
  while (digits-- > 0) out += "0123456789abcdef"[(code >> (4 * digits)) & 15];
}

}  // namespace

void AppendEscaped(std::string& out, std::string_view text, bool in_string) {
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<uint8_t>(text[i]);
    if (byte >= ' ' && byte < 0x7F) {
      if (in_string && (byte == '"' || byte == '\\')) out += '\\';
      out += text[i];
    } else if (byte == '\n') {
      out += "\\n";
    } else if (byte == '\t') {
      out += "\\t";
    } else if (byte == '\r') {
      out += "\\r";
    } else if (const Character wide = DecodeMultibyte(text.substr(i)); wide.length == 0) {
      AppendHex(out, "\\x", byte, 2);
    } else {
      if (IsControl(wide.code)) {
        AppendHex(out, "\\u", wide.code, 4);
      } else {
        out += text.substr(i, wide.length);
      }
      i += wide.length - 1;
    }
  }
}

}  // namespace irlens
