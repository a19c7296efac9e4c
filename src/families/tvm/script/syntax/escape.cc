#include "families/tvm/script/syntax/escape.h"

#include <array>
#include <cstdint>

#include "graph/characters.h"

namespace irlens {
namespace {

Character DecodeStrictly(std::string_view text) {
  constexpr std::array<uint32_t, 5> kSmallest = {0, 0, 0x80, 0x800, 0x10000};
  const Character wide = DecodeMultibyte(text);
  if (wide.code < kSmallest[wide.length] || wide.code > 0x10FFFF || IsSurrogate(wide.code))
    return {};
  return wide;
}

bool IsControl(uint32_t code) {
  return MisleadsReader(code) || code == 0x61C || code == 0x200E || code == 0x200F;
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
    } else if (const Character wide = DecodeStrictly(text.substr(i)); wide.length == 0) {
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
