#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace irlens {

inline void AppendPart(std::string& out, std::string_view part) { out += part; }
inline void AppendPart(std::string& out, char part) { out += part; }
template <std::integral Number>
void AppendPart(std::string& out, Number part) {
  out += std::to_string(part);
}

template <typename... Parts>
std::string Concat(const Parts&... parts) {
  std::string out;
  (AppendPart(out, parts), ...);
  return out;
}

// "1 item", "2 items".
std::string Count(size_t count, std::string_view noun);

// The shortest digits that read back exactly, never spelled like an integer.
std::string FormatFloat(double value);

// Users' text for a message: quoted, cut after about `limit` bytes, and with nothing left in it
// that a terminal would act on.
std::string Quote(std::string_view text, size_t limit = 80);

// The same escapes, without the quotes or the cut.
std::string Printable(std::string_view text);

// A lone surrogate is encoded like any other code, so that different strings stay different.
void AppendUtf8(std::string& out, uint32_t code);

inline bool IsUtf8Continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

}  // namespace irlens
