#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "report/page.h"

// Compares the few lines that one statement takes on each side.

namespace irlens {

using Ranges = std::vector<TextRange>;

// Appends a row for each line, in order. Lines that are equal, or else alike, share theirs.
void AlignLines(Both<const Page*> pages, Both<std::span<const uint32_t>> lines,
                std::vector<Row>& rows);

// The terms of each line of a row that the other lacks, in order. A line on its own differs whole.
Both<Ranges> DifferingRanges(Both<const Page*> pages, const Row& row);

// The parts of `ranges`, which are in order, that lie within `bounds`.
Ranges Within(std::span<const TextRange> ranges, TextRange bounds);

}  // namespace irlens
