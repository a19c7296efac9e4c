#include "families/tvm/script/print/tir_operators.h"

#include <algorithm>
#include <array>

#include "families/tvm/script/print/tir.h"
#include "families/tvm/script/print/tir_exprs.h"
#include "families/tvm/script/print/tir_nodes.h"

namespace irlens::tir {
namespace {

// The operands that make TVM's parser simplify an operation away. Two constants always do.
enum Folds : uint8_t {
  kOnlyConstants = 0,
  kLeftZero = 1,
  kLeftOne = 2,
  kRightZero = 4,
  kRightOne = 8,
  kAnyTruth = kLeftZero | kLeftOne | kRightZero | kRightOne,
};

struct Infix {
  std::string_view kind;
  Operator op;
  uint8_t folds = kOnlyConstants;
  std::string_view intrinsic = {};
};

constexpr std::array kInfixes = {
    Infix{"Add", Operator::kAdd, kLeftZero | kRightZero},
    Infix{"Mul", Operator::kMultiply, kAnyTruth},
    Infix{"Sub", Operator::kSubtract, kRightZero},
    Infix{"FloorDiv", Operator::kFloorDivide, kLeftZero | kRightOne},
    Infix{"FloorMod", Operator::kModulo, kLeftZero | kRightOne},
    Infix{"Div", Operator::kDivide, kLeftZero | kRightOne},
    Infix{"LT", Operator::kLess},
    Infix{"LE", Operator::kLessEqual},
    Infix{"EQ", Operator::kEqual},
    Infix{"NE", Operator::kNotEqual},
    Infix{"GT", Operator::kGreater},
    Infix{"GE", Operator::kGreaterEqual},
    Infix{"And", Operator::kAnd, kAnyTruth},
    Infix{"Or", Operator::kOr, kAnyTruth},
    Infix{"LShift", Operator::kShiftLeft, kRightZero, "shift_left"},
    Infix{"RShift", Operator::kShiftRight, kRightZero, "shift_right"},
    Infix{"BitwiseAnd", Operator::kBitAnd, kOnlyConstants, "bitwise_and"},
    Infix{"BitwiseOr", Operator::kBitOr, kOnlyConstants, "bitwise_or"},
    Infix{"BitwiseXor", Operator::kBitXor, kOnlyConstants, "bitwise_xor"},
};

std::optional<double> NumberIn(const Translator& t, Value value) {
  const bool is_int = IsKind(t, value, "IntImm");
  if (!is_int && !IsKind(t, value, "FloatImm")) return std::nullopt;
  const Value number = t.Get(value, "value");
  if (t.graph().TagOf(number) == Tag::kFloat) return t.graph().FloatOf(number);
  return static_cast<double>(t.IntOf(number).value_or(INT64_MAX));
}

// Whether Python's operator would build something other than this node.
bool NeedsConstructor(const Translator& t, const Infix& infix, Value lhs, Value rhs) {
  if (infix.op == Operator::kDivide) {
    const auto dtype = DataTypeOf(t, lhs);
    if (dtype && (dtype->code == kDLInt || dtype->code == kDLUInt)) return true;
  }
  const auto left = NumberIn(t, lhs);
  const auto right = NumberIn(t, rhs);
  if (left && right) {
    // Arithmetic on narrow floats is left alone.
    const bool is_narrow =
        IsKind(t, lhs, "FloatImm") && DataTypeOf(t, lhs).value_or(kFloat32).bits < 32;
    if (!is_narrow || infix.folds == kOnlyConstants) return true;
  }
  const auto folds = [&](Folds when) { return (infix.folds & when) != 0; };
  return (left == 0 && folds(kLeftZero)) || (left == 1 && folds(kLeftOne)) ||
         (right == 0 && folds(kRightZero)) || (right == 1 && folds(kRightOne));
}

SyntaxId Apply(Translator& t, const Infix& infix, Value lhs, Value rhs) {
  if (NeedsConstructor(t, infix, lhs, rhs)) {
    return t.Call(t.T(infix.kind), {t.Expr(lhs), t.Expr(rhs)});
  }
  return t.Operation(infix.op, {t.Expr(lhs), t.Expr(rhs)});
}

SyntaxId Binary(Translator& t, Value node) {
  const auto infix = std::ranges::find(kInfixes, KindOf(t, node), &Infix::kind);
  if (infix == kInfixes.end()) return kNoSyntax;
  return Apply(t, *infix, t.Get(node, "a"), t.Get(node, "b"));
}

SyntaxId Function(Translator& t, Value node, std::string_view name) {
  return t.Call(t.T(name), {Field(t, node, "a"), Field(t, node, "b")});
}

SyntaxId Invert(Translator& t, Value operand) {
  if (ConstantOf(t, operand)) return t.Call(t.T("BitwiseNot"), {t.Expr(operand)});
  return t.Operation(Operator::kInvert, {t.Expr(operand)});
}

}  // namespace

SyntaxId BitIntrinsic(Translator& t, std::string_view name, std::span<const Value> arguments) {
  if (name == "bitwise_not" && arguments.size() == 1) return Invert(t, arguments[0]);
  if (name.empty() || arguments.size() != 2) return kNoSyntax;
  const auto infix = std::ranges::find(kInfixes, name, &Infix::intrinsic);
  return infix == kInfixes.end() ? kNoSyntax : Apply(t, *infix, arguments[0], arguments[1]);
}

void AddOperatorRules(Rules& rules) {
  for (const Infix& infix : kInfixes) AddExpr(rules, {infix.kind}, Binary);
  AddExpr(rules, {"Mod"}, [](Translator& t, Value node) { return Function(t, node, "truncmod"); });
  AddExpr(rules, {"Min"}, [](Translator& t, Value node) { return Function(t, node, "min"); });
  AddExpr(rules, {"Max"}, [](Translator& t, Value node) { return Function(t, node, "max"); });
  AddExpr(rules, {"Not"}, [](Translator& t, Value node) {
    return t.Operation(Operator::kNot, {Field(t, node, "a")});
  });
  AddExpr(rules, {"BitwiseNot"},
          [](Translator& t, Value node) { return Invert(t, t.Get(node, "a")); });
}

}  // namespace irlens::tir
