#include "family/safe_text.h"

#include "graph/text.h"

namespace irlens {

std::string SafeToShow(std::string_view text) {
  std::string shown(text);
  for (size_t i = 0; i < text.size();) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (byte == '\n' || (byte >= ' ' && byte < 0x7F)) {
      ++i;
      continue;
    }
    size_t length = 1;
    while (byte >= 0x80 && length < 4 && i + length < text.size() &&
           IsUtf8Continuation(text[i + length]))
      ++length;
    const std::string_view character = text.substr(i, length);
    if (Printable(character) != character)
      shown.replace(i, length, length, byte == '\t' ? ' ' : '?');
    i += length;
  }
  return shown;
}

}  // namespace irlens
