#pragma once

#include <array>
#include <cstdint>

#include "families/tvm/script/syntax/syntax.h"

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

struct OperatorSpelling {
  const char* token;  // With the spaces that are printed around it.
  Precedence precedence;
};

// In the order of Operator.
inline constexpr std::array<OperatorSpelling, 25> kOperators = {{
    {"-", kSign},          {"~", kSign},          {"not ", kNot},        {" + ", kSum},
    {" - ", kSum},         {" * ", kProduct},     {" / ", kProduct},     {" // ", kProduct},
    {" % ", kProduct},     {" ** ", kPower},      {" << ", kShift},      {" >> ", kShift},
    {" & ", kBitAnd},      {" | ", kBitOr},       {" ^ ", kBitXor},      {" < ", kComparison},
    {" <= ", kComparison}, {" == ", kComparison}, {" != ", kComparison}, {" > ", kComparison},
    {" >= ", kComparison}, {" and ", kAnd},       {" or ", kOr},         {" if ", kConditional},
    {" @ ", kProduct},
}};

constexpr OperatorSpelling SpellingOf(Operator op) { return kOperators[static_cast<size_t>(op)]; }

}  // namespace irlens
