#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "diff/changes/change.h"
#include "diff/rewrites/patterns.h"
#include "report/spread.h"

namespace irlens {

// The lines that show one or more changes, or a consequence. No line is in two hunks.
struct Hunk {
  uint32_t function = 0;
  bool is_explicit = false;
  // The changes that it shows, if any, and the change that it is filed under.
  std::vector<uint32_t> changes;
  uint32_t cause = 0;
  Both<std::vector<uint32_t>> lines;
  // Its statement only moved, so the left line stands for the right too.
  bool is_moved = false;
  // In lines that have a counterpart, what differs from that.
  Both<std::vector<Mark>> marks;
  // The lines by which its place is named: on the left, unless only the right has any.
  Side side = kLeft;
  LineRange extent;
  // What its lines leave open about its place, such as "around 7-12" or "moved to 30".
  std::string whereabouts;
  // The differences that its lines do not show.
  std::vector<std::string> notes;
  // Its terms point into the two texts.
  Instance instance;
};

struct HunksOfPair {
  // In reading order.
  std::vector<Hunk> hunks;
  // One for each of the changes that were asked for.
  std::vector<Location> locations;
};

// Finds some changes of one function in its text, with their consequences or without. `rows` are
// those of spread.Text(). Each change is in exactly one hunk.
HunksOfPair FindHunks(const DiffResult& result, Spread& spread, std::span<const Row> rows,
                      std::span<const uint32_t> changes, bool with_consequences);

}  // namespace irlens
