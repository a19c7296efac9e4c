#include "json/base64.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "graph/byte_vector.h"
#include "graph/error.h"
#include "graph/text.h"
#include "json/scanner.h"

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

constexpr size_t kBytesPerVector = 12;

struct SextetVector {
  ByteVector sextets;
  // Where a character is not in the alphabet.
  ByteMask strays;
};

SextetVector SextetsOf(ByteVector text) {
  const ByteMask upper = text - 'A' < 26;
  const ByteMask lower = text - 'a' < 26;
  const ByteMask digit = text - '0' < 10;
  const ByteMask plus = text == '+';
  const ByteMask slash = text == '/';
  const ByteMask shift = (upper & -'A') | (lower & (26 - 'a')) | (digit & (52 - '0')) |
                         (plus & (62 - '+')) | (slash & (63 - '/'));
  return {text + std::bit_cast<ByteVector>(shift), ~(upper | lower | digit | plus | slash)};
}

// Writes a whole vector, of which the first kBytesPerVector count.
void StoreSextets(ByteVector sextets, char* out) {
  using Halves = uint16_t __attribute__((vector_size(16)));
  using Words = uint32_t __attribute__((vector_size(16)));
  const auto halves = std::bit_cast<Halves>(sextets);
  const auto words = std::bit_cast<Words>(((halves & 63) << 6) | (halves >> 8));
  const auto groups = std::bit_cast<ByteVector>((words << 12) | (words >> 16));
  const ByteVector bytes =
      __builtin_shufflevector(groups, groups, 2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 3, 7, 11, 15);
  std::memcpy(out, &bytes, kVectorBytes);
}

// Decodes the next sixteen characters of a JSON string, and moves past them. False, with nothing
// changed, if there are fewer or they need more than "\/" undone. It looks up to 33 bytes ahead.
bool DecodeJsonVector(const char*& at, char* out) {
  constexpr ByteVector kPositions = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  const char* shifted = at;
  auto text = LoadUnaligned<ByteVector>(shifted);
  SextetVector decoded = SextetsOf(text);
  for (; Any(decoded.strays); decoded = SextetsOf(text)) {
    const uint8_t position = FirstOf(decoded.strays);
    if (shifted[position] != '\\' || shifted[position + 1] != '/') return false;
    const auto after = LoadUnaligned<ByteVector>(++shifted);
    text = kPositions < position ? text : after;
  }
  StoreSextets(decoded.sextets, out);
  at = shifted + kVectorBytes;
  return true;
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
  size_t in = 0;
  // The groups that are left take up what a vector writes too much.
  for (; in + kVectorBytes < last; in += kVectorBytes, out += kBytesPerVector) {
    const auto [sextets, strays] = SextetsOf(LoadUnaligned<ByteVector>(&text[in]));
    if (Any(strays)) RefuseCharacter(text);
    StoreSextets(sextets, out);
  }
  for (; in < last; in += 4, out += 3) {
    if (!DecodeGroup(&text[in], out)) RefuseCharacter(text);
  }
  const size_t padding =
      static_cast<size_t>(text.ends_with('=')) + static_cast<size_t>(text.ends_with("=="));
  std::array<char, 4> group = {'A', 'A', 'A', 'A'};
  text.copy(group.data(), 4 - padding, last);
  if (!DecodeGroup(group.data(), out)) RefuseCharacter(text);
  bytes.resize(bytes.size() - padding);
}

std::optional<std::string_view> ReadBase64String(Scanner& in, std::string& buffer) {
  if (in.Peek() != '"') return std::nullopt;
  const char* const start = in.position();
  const char* at = start + 1;
  size_t size = 0;
  for (bool more = true; more;) {
    if (buffer.size() < size + kVectorBytes) buffer.resize((2 * size) + 1024);
    char* out = buffer.data() + size;
    const char* const last = buffer.data() + buffer.size() - kVectorBytes;
    while (out <= last && (more = DecodeJsonVector(at, out))) out += kBytesPerVector;
    size = static_cast<size_t>(out - buffer.data());
  }
  in.Seek(at);
  const std::string_view rest = in.ReadRestOfString();
  std::string tail;
  try {
    DecodeBase64(rest, tail);
  } catch (const Error&) {
    // Again, for a message that counts from the start.
    in.Seek(start);
    DecodeBase64(in.ReadString().value_or(""), tail);
    throw;
  }
  buffer.replace(size, tail.size(), tail);
  return std::string_view(buffer).substr(0, size + tail.size());
}

}  // namespace irlens
