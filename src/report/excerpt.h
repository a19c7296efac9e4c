#pragma once

#include <string>

#include "family/family.h"
#include "report/site.h"
#include "structural/equal.h"

namespace irlens {

struct Excerpt {
  Both<std::string> texts;
  Location location;
};

// The text around a mismatch: its function or, if that is huge, the largest value around it that
// is quick to print. The text is explicit when only that shows the difference. It adds scratch
// nodes to `graph`.
Excerpt ExcerptOf(Graph& graph, const Families& families, Both<Value> roots,
                  const Mismatch& mismatch);

}  // namespace irlens
