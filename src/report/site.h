#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "diff/sides.h"

namespace irlens {

// Some tokens on one line. Lines count from 0, and columns in UTF-16 units.
struct Mark {
  uint32_t line = 0;
  uint32_t start = 0;
  uint32_t end = 0;
};

// Where a change is in the text of one side.
struct Site {
  // The statement's lines; none on the side that lacks it.
  std::vector<uint32_t> lines;
  // Its first line, or the one that it would come before.
  uint32_t line = 0;
  std::vector<Mark> marks;
};

struct Location {
  // A side with no text has no site.
  Both<std::optional<Site>> sites;
  // The name of the binding, block or loop. It may be empty.
  std::string label;
  bool hidden = false;
};

// A line of each side that stand side by side. kNoIndex where one side has none.
struct Row {
  Both<uint32_t> lines;
  // The names of variables, indentation and blank lines do not count.
  bool differs = false;
};

// What is shown of two functions. A side that lacks the function has no text.
struct PairText {
  Both<std::optional<std::string>> texts;
  Both<uint32_t> first_lines{1, 1};
  // Every line of both sides once, in order.
  std::vector<Row> rows;
};

}  // namespace irlens
