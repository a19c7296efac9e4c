#include "diff/change.h"

#include <algorithm>

namespace irlens {

Path PlaceTree::PathTo(Place place, Place from) const {
  Path path;
  for (; place != from && place != Place::kRoot; place = (*this)[place].parent) {
    path.push_back((*this)[place].step);
  }
  std::ranges::reverse(path);
  return path;
}

}  // namespace irlens
