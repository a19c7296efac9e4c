#include "json/emitter.h"

#include <array>
#include <charconv>

namespace irlens {
namespace {

void AppendCodeEscape(std::string& out, uint32_t code) {
  out += "\\u";
  for (int shift = 12; shift >= 0; shift -= 4) out += "0123456789abcdef"[(code >> shift) & 15];
}

// UTF-8 has no spelling for these, but JavaScript strings can hold them.
bool StartsWithSurrogate(std::string_view text) {
  return text.size() >= 3 && text[0] == '\xED' && (text[1] & 0xE0) == 0xA0 &&
         (text[2] & 0xC0) == 0x80;
}

}  // namespace

Emitter& Emitter::String(std::string_view text) {
  Raw("\"");
  size_t copied = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (byte >= ' ' && byte != '"' && byte != '\\' && byte != 0xED) continue;
    out_ += text.substr(copied, i - copied);
    if (byte == '"' || byte == '\\') {
      out_ += {'\\', text[i]};
    } else if (byte == '\n') {
      out_ += "\\n";
    } else if (byte < ' ') {
      AppendCodeEscape(out_, byte);
    } else if (byte == 0xED && StartsWithSurrogate(text.substr(i))) {
      AppendCodeEscape(out_, 0xD000U | ((text[i + 1] & 0x3FU) << 6) | (text[i + 2] & 0x3FU));
      i += 2;
    } else {
      out_ += text[i];
    }
    copied = i + 1;
  }
  out_ += text.substr(copied);
  out_ += '"';
  return *this;
}

Emitter& Emitter::Int(int64_t number) {
  std::array<char, 24> digits{};
  return Raw(
      {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
}

}  // namespace irlens
