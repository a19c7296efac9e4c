#include "families/tvm/hash/libcxx_hash.h"

#include <bit>
#include <utility>

#include "graph/error.h"
#include "graph/text.h"
#include "graph/value.h"

namespace irlens {
namespace {

constexpr uint64_t kPrime0 = 0xc3a5c85c97cb3127;
constexpr uint64_t kPrime1 = 0xb492b66fbe98f273;
constexpr uint64_t kPrime2 = 0x9ae16a3b2f90404f;
constexpr uint64_t kPrime3 = 0xc949d7c7509e6557;

uint64_t Fold(uint64_t bits) { return bits ^ (bits >> 47); }

uint64_t HashOfPair(uint64_t first, uint64_t second) {
  constexpr uint64_t kMultiplier = 0x9ddfea08eb382d69;
  return Fold((second ^ Fold((first ^ second) * kMultiplier)) * kMultiplier) * kMultiplier;
}

uint64_t WordAt(std::string_view text, size_t at) { return LoadUnaligned<uint64_t>(&text[at]); }

uint64_t HashUpTo16(std::string_view text) {
  const size_t size = text.size();
  if (size > 8) {
    const uint64_t last = WordAt(text, size - 8);
    return HashOfPair(WordAt(text, 0), std::rotr(last + size, static_cast<int>(size))) ^ last;
  }
  if (size >= 4) {
    // This shift loses its top bits. It is a bug in libc++, which keeps it for the sake of its ABI.
    const uint32_t first = LoadUnaligned<uint32_t>(text.data()) << 3;
    return HashOfPair(uint64_t{size} + first, LoadUnaligned<uint32_t>(&text[size - 4]));
  }
  if (size == 0) return kPrime2;
  const auto byte = [&](size_t at) { return uint64_t{static_cast<unsigned char>(text[at])}; };
  return Fold(((byte(0) + (byte(size / 2) << 8)) * kPrime2) ^
              ((size + (byte(size - 1) << 2)) * kPrime3)) *
         kPrime2;
}

uint64_t HashUpTo32(std::string_view text) {
  const uint64_t first = WordAt(text, 0) * kPrime1;
  const uint64_t second = WordAt(text, 8);
  const uint64_t last = WordAt(text, text.size() - 8) * kPrime2;
  const uint64_t before_last = WordAt(text, text.size() - 16) * kPrime0;
  return HashOfPair(std::rotr(first - second, 43) + std::rotr(last, 30) + before_last,
                    first + std::rotr(second ^ kPrime3, 20) - last + text.size());
}

// Two running sums over `start` and three more words.
std::pair<uint64_t, uint64_t> Stir(uint64_t start, uint64_t second, uint64_t third, uint64_t last) {
  const uint64_t sum = start + second + third;
  return {sum + last, std::rotr(start + last, 52) + std::rotr(start, 37) +
                          std::rotr(start + second, 7) + std::rotr(sum, 31)};
}

uint64_t HashUpTo64(std::string_view text) {
  const auto from_end = [&](size_t back) { return WordAt(text, text.size() - back); };
  const auto [head_sum, head_mix] = Stir(WordAt(text, 0) + ((text.size() + from_end(16)) * kPrime0),
                                         WordAt(text, 8), WordAt(text, 16), WordAt(text, 24));
  const auto [tail_sum, tail_mix] = Stir(WordAt(text, 16) + from_end(32), from_end(24),
                                         from_end(16), WordAt(text, 24) + from_end(8));
  const uint64_t both = Fold(((head_sum + tail_mix) * kPrime2) + ((tail_sum + head_mix) * kPrime0));
  return Fold((both * kPrime0) + head_mix) * kPrime2;
}

}  // namespace

uint64_t LibcxxStringHash(std::string_view text) {
  if (text.size() <= 16) return HashUpTo16(text);
  if (text.size() <= 32) return HashUpTo32(text);
  if (text.size() <= 64) return HashUpTo64(text);
  throw Error(errc::kUnknownHash, Concat("libc++'s hash of the type key ", Quote(text),
                                         " is not known: it is longer than 64 bytes"));
}

}  // namespace irlens
