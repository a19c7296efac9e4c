#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "diff/change.h"
#include "graph/path.h"

namespace irlens {

// Something for each side, left then right.
template <typename T>
using Both = std::array<T, 2>;

// What is shown of two functions. A side that lacks the function has no text.
struct PairText {
  Both<std::optional<std::string>> texts;
  Both<uint32_t> first_lines{1, 1};
};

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

// A value to look for in a text.
struct Target {
  // A place of a diff. Many targets share the way to one, so a page follows it only once.
  struct Anchor {
    const PlaceTree* tree;
    // The root of the text, and the place.
    Place root;
    Place place;
  };

  // The last steps, from the anchor or else from the root of the text.
  Path path;
  std::optional<Anchor> anchor;
};

// A change, as places under the roots of two texts.
struct Query {
  struct Contrast {
    Both<Target> targets;
    bool of_variables = false;
    // The two are whole statements.
    bool of_statements = false;
  };

  // What differs within a statement that both sides have.
  std::vector<Contrast> contrasts;
  // If there are none: the statement that was added, removed or moved as a whole.
  Both<std::optional<Target>> whole;
  // On the side that lacks it: the statement before the gap, or the owner of the block.
  std::optional<Target> neighbour;
};

}  // namespace irlens
