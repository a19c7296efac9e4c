#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "graph/text.h"

// What the escaping of messages and of printed scripts have in common.

namespace irlens {

struct Character {
  uint32_t code = 0;
  size_t length = 0;  // Zero for malformed UTF-8.
};

// Checks only the form of the bytes, so surrogates and some overlong codes pass.
inline Character DecodeMultibyte(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  const size_t length = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
  if (lead < 0xC2 || lead > 0xF4 || length > text.size()) return {};
  uint32_t code = lead & (0x7FU >> length);
  for (size_t i = 1; i < length; ++i) {
    if (!IsUtf8Continuation(text[i])) return {};
    code = (code << 6) | (static_cast<uint8_t>(text[i]) & 0x3FU);
  }
  return {code, length};
}

inline bool IsSurrogate(uint32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

// For a code beyond ASCII: C1 controls, line separators and direction overrides.
inline bool MisleadsReader(uint32_t code) {
  return code < 0xA0 || code == 0xFEFF || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

inline void AppendHex(std::string& out, std::string_view prefix, uint32_t code, int digits) {
  out += prefix;
  while (digits-- > 0) out += "0123456789abcdef"[(code >> (4 * digits)) & 15];
}

}  // namespace irlens
