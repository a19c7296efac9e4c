#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "diff/sides.h"
#include "graph/text_range.h"

// Finds which places were changed alike. One place of each form is shown, and the others are only
// listed. That hides nothing, because of this rule: the right side of a listed place follows from
// its left side, the place that is shown, and the values listed with it.

namespace irlens {

// A word, sign, name, number or string of the text.
struct Term {
  enum class Kind : uint8_t {
    kFixed,
    kNumber,
    kString,
    kVariable,
    // A variable whose name nothing outside the place can see.
    kLocal,
  };

  Kind kind;
  TextRange range;
  // Equal for equal text, but for variables: then for a variable and its partner.
  uint64_t key;
  // Equal for equal text.
  uint64_t spelling;
};

using Terms = std::vector<Term>;

// The text of one place, before and after.
struct Instance {
  Both<Terms> terms;
  // The parts that differ, if all are short expressions.
  std::vector<Both<Terms>> replacements;
};

struct Form {
  // Indices of instances, in order but for the first, which is the one to show.
  std::vector<uint32_t> members;
  // In each member, the replacements of the first were made wherever they could be. Otherwise the
  // members have one shape, and each term on the right is as follows. Where the first member's term
  // also occurs on its left, it is copied from that position. Where it does not, it is the same in
  // all members. And the terms for which neither holds are holes.
  bool is_substitution = false;
  // The positions of each hole among the right terms. A member has one value in all of them.
  std::vector<std::vector<uint32_t>> holes = {};
  // It has the shape of a larger form, and breaks a rule that nearly all of that one keep.
  bool is_exception = false;
};

// In the order of their first instances, with exceptions last. Linear in the terms.
std::vector<Form> FindForms(std::span<const Instance* const> instances);

}  // namespace irlens
