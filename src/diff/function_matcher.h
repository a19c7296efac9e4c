#pragma once

#include <optional>
#include <vector>

#include "diff/shapes.h"
#include "graph/module.h"

namespace irlens {

struct MemberMatch {
  std::optional<Member> lhs;
  std::optional<Member> rhs;
  // They have one name, and are equal where the functions that they call are paired by name.
  bool is_unchanged = false;
};

struct ModuleMatch {
  // By left name, and then the added ones by name.
  std::vector<MemberMatch> members;
  // Too many functions were left over to try each against each.
  bool is_coarse = false;
};

// Pairs functions by content, then by name, then by likeness. Content comes first because a
// rebuild renumbers kernels, and gives old names to new ones.
ModuleMatch MatchFunctions(Shapes& shapes, Value lhs_module, Value rhs_module);

}  // namespace irlens
