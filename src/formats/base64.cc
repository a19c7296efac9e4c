#include "formats/base64.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "graph/error.h"
#include "graph/text.h"

namespace irlens {
namespace {

constexpr std::string_view kAlphabet =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// Negative for a character outside the alphabet.
constexpr std::array<int8_t, 256> kSextets = [] {
  std::array<int8_t, 256> sextets{};
  sextets.fill(-1);
  for (size_t i = 0; i < kAlphabet.size(); ++i) {
    sextets[static_cast<unsigned char>(kAlphabet[i])] = static_cast<int8_t>(i);
  }
  return sextets;
}();

int32_t Sextet(char c) { return kSextets[static_cast<unsigned char>(c)]; }

// False if any of the four characters is outside the alphabet.
bool DecodeGroup(const char* in, char* out) {
  const int32_t group =
      (Sextet(in[0]) << 18) | (Sextet(in[1]) << 12) | (Sextet(in[2]) << 6) | Sextet(in[3]);
  out[0] = static_cast<char>(group >> 16);
  out[1] = static_cast<char>(group >> 8);
  out[2] = static_cast<char>(group);
  return group >= 0;
}

[[noreturn]] void RefuseCharacter(std::string_view text) {
  const size_t at = text.find_first_not_of(kAlphabet);
  throw Error(errc::kBadValue,
              Concat("character ", at + 1, " of the base64 data is ", Quote(text.substr(at, 1))));
}

}  // namespace

std::string EncodeBase64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  for (size_t in = 0, out = 0; in < bytes.size(); in += 3, out += 4) {
    const size_t count = std::min<size_t>(3, bytes.size() - in);
    uint32_t group = 0;
    for (size_t i = 0; i < count; ++i) {
      group |= uint32_t{static_cast<unsigned char>(bytes[in + i])} << (16 - (8 * i));
    }
    for (size_t i = 0; i <= count; ++i) text[out + i] = kAlphabet[(group >> (18 - (6 * i))) & 63];
  }
  return text;
}

void DecodeBase64(std::string_view text, std::string& bytes) {
  if (text.size() % 4 != 0) {
    throw Error(errc::kBadValue, Concat("the base64 data is cut short: its length, ", text.size(),
                                        ", is not a multiple of 4"));
  }
  bytes.resize(text.size() / 4 * 3);
  if (text.empty()) return;
  char* out = bytes.data();
  const size_t last = text.size() - 4;
  for (size_t in = 0; in < last; in += 4, out += 3) {
    if (!DecodeGroup(&text[in], out)) RefuseCharacter(text);
  }
  const size_t padding =
      static_cast<size_t>(text.ends_with('=')) + static_cast<size_t>(text.ends_with("=="));
  std::array<char, 4> group = {'A', 'A', 'A', 'A'};
  text.copy(group.data(), 4 - padding, last);
  if (!DecodeGroup(group.data(), out)) RefuseCharacter(text);
  bytes.resize(bytes.size() - padding);
}

}  // namespace irlens
