#pragma once

#include <vector>

#include "diff/match/shapes.h"

namespace irlens {

// Finds the variables in a statement's header. Only the start of a huge header is read, which
// makes the matching less sharp but never wrong.
class MentionReader {
 public:
  struct Mention {
    // A variable, or an operation.
    Value node;
    // It stands where a variable is defined unless it is known already.
    bool may_define;
  };

  explicit MentionReader(Shapes& shapes) : shapes_(shapes) {}

  // In order, with repeats. `def_mode` is the one that `statement` is met in. The result lasts
  // until the next call.
  const std::vector<Mention>& Read(Value statement, DefMode def_mode);

 private:
  struct Pending {
    Value node;
    bool may_define;
    bool is_operand;
  };

  void QueueChildren(const Pending& parent);

  Shapes& shapes_;
  std::vector<Pending> pending_;
  std::vector<Mention> mentions_;
};

}  // namespace irlens
