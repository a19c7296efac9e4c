#include "families/tvm/script/print/llvm_intrinsics.h"

#include <algorithm>
#include <array>
#include <utility>

namespace irlens {

std::string_view LlvmIntrinsicName(int64_t number) {
  using Named = std::pair<int64_t, std::string_view>;
  // Those of LLVM 22. tests/oracle/text.test.mjs checks them against the wheel.
  static constexpr auto kNames = std::to_array<Named>({
      {2, "llvm.acos"},        {15, "llvm.asin"},
      {16, "llvm.assume"},     {17, "llvm.atan"},
      {18, "llvm.atan2"},      {26, "llvm.ceil"},
      {32, "llvm.copysign"},   {70, "llvm.cos"},
      {71, "llvm.cosh"},       {72, "llvm.ctlz"},
      {73, "llvm.ctpop"},      {74, "llvm.cttz"},
      {95, "llvm.exp"},        {96, "llvm.exp10"},
      {97, "llvm.exp2"},       {178, "llvm.fabs"},
      {180, "llvm.floor"},     {181, "llvm.fma"},
      {182, "llvm.fmuladd"},   {193, "llvm.get.active.lane.mask"},
      {226, "llvm.log"},       {227, "llvm.log10"},
      {228, "llvm.log2"},      {247, "llvm.maxnum"},
      {258, "llvm.minnum"},    {260, "llvm.nearbyint"},
      {295, "llvm.pow"},       {297, "llvm.prefetch"},
      {321, "llvm.rint"},      {322, "llvm.round"},
      {323, "llvm.roundeven"}, {338, "llvm.sin"},
      {341, "llvm.sinh"},      {348, "llvm.sqrt"},
      {362, "llvm.tan"},       {363, "llvm.tanh"},
      {369, "llvm.trunc"},     {517, "llvm.vscale"},
  });
  const auto found = std::ranges::find(kNames, number, &Named::first);
  return found != kNames.end() ? found->second : std::string_view();
}

}  // namespace irlens
