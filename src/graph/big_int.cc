#include "graph/big_int.h"

#include <cstring>
#include <utility>

#include "graph/error.h"
#include "graph/limbs.h"
#include "graph/text.h"

namespace irlens {
namespace {

// Conversion is quadratic; this bound keeps it under a second.
constexpr size_t kMaxDigits = 200'000;

void CheckDigitCount(size_t digits) {
  if (digits <= kMaxDigits) return;
  throw Error(errc::kLimit,
              Concat("an integer in text has more than the limit of ", kMaxDigits, " digits"));
}

void Negate(Limbs& limbs) {
  uint64_t carry = 1;
  for (uint32_t& limb : limbs) {
    carry += ~limb;
    limb = static_cast<uint32_t>(carry);
    carry >>= 32;
  }
}

bool TopWordOnlyRepeatsSign(const Limbs& limbs) {
  const size_t size = limbs.size();
  const uint32_t sign = (limbs[size - 3] >> 31) != 0 ? ~0U : 0U;
  return limbs[size - 1] == sign && limbs[size - 2] == sign;
}

}  // namespace

Value AddDecimalInt(Graph& graph, std::string_view decimal) {
  const bool negative = decimal.starts_with('-');
  std::string_view digits = decimal.substr(negative ? 1 : 0);
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    throw Error(errc::kBadValue, Concat(Quote(decimal), " is not a decimal integer"));
  }
  CheckDigitCount(digits.size());
  Limbs limbs;
  while (!digits.empty()) {
    const std::string_view chunk = digits.substr(0, kDigitsPerLimb);
    uint32_t scale = 1;
    uint32_t number = 0;
    for (const char digit : chunk) {
      scale *= 10;
      number = (number * 10) + static_cast<uint32_t>(digit - '0');
    }
    MultiplyAdd(limbs, scale, number);
    digits.remove_prefix(chunk.size());
  }
  limbs.resize((limbs.size() + 2) / 2 * 2);
  if (negative) Negate(limbs);
  while (limbs.size() > 2 && TopWordOnlyRepeatsSign(limbs)) limbs.resize(limbs.size() - 2);
  if (limbs.size() == 2) return graph.AddInt(LoadUnaligned<int64_t>(limbs.data()));
  return graph.AddBlob(Tag::kBigInt,
                       {reinterpret_cast<const char*>(limbs.data()), limbs.size() * 4});
}

std::string DecimalOf(const Graph& graph, Value integer) {
  if (graph.TagOf(integer) == Tag::kInt) return std::to_string(graph.IntOf(integer));
  const std::string_view bytes = graph.BytesOf(integer);
  // A byte holds a little over 2.4 digits; the last word may be nearly empty.
  CheckDigitCount((bytes.size() - 8) / 5 * 12);
  Limbs limbs(bytes.size() / 4);
  std::memcpy(limbs.data(), bytes.data(), bytes.size());
  const bool negative = (limbs.back() >> 31) != 0;
  if (negative) Negate(limbs);
  return Concat(negative ? "-" : "", DecimalOf(std::move(limbs)));
}

}  // namespace irlens
