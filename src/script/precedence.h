#pragma once

#include <cstdint>

namespace irlens {

// Python's, loosest first. The reader and the layout must agree, or printed text reads back wrong.
enum Precedence : uint8_t {
  kLoosest,  // Also that of a keyword argument.
  kComprehension,
  kLambda,
  kConditional,
  kOr,
  kAnd,
  kNot,
  kComparison,
  kBitOr,
  kBitXor,
  kBitAnd,
  kShift,
  kSum,
  kProduct,
  kSign,
  kPower,
  kAtom,
};

}  // namespace irlens
