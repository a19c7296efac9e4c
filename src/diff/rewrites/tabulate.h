#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace irlens {

// Some places of a form, and what stands in its holes there.
struct Fold {
  // One for each hole. A hole that counts from place to place has a range, such as "0..15".
  std::vector<std::string> values;
  std::vector<uint32_t> places;
  // The holes that count, the slowest first. With any, there is a place for each combination.
  std::vector<uint32_t> counters = {};
  // A hole counts only within one function, since places are listed a function at a time.
  uint32_t function = 0;
};

// Joins the folds with equal values, and the consecutive ones whose numbers count up as the indices
// of nested loops do. Each must start with one place. A number out of step breaks its run, and so
// stands alone.
std::vector<Fold> Tabulate(std::vector<Fold> folds);

}  // namespace irlens
