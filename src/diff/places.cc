#include "diff/places.h"

#include <algorithm>

namespace irlens {

Place PlaceTree::AddPath(const Graph& graph, Place from, const Path& path) {
  const std::vector<Value> values = ValuesAlong(graph, (*this)[from].value, path);
  for (size_t i = 0; i < path.size(); ++i)
    from = Add(from, path[i], i + 1 < values.size() ? values[i + 1] : Value());
  return from;
}

Path PlaceTree::PathTo(Place place, Place from) const {
  Path path;
  for (; place != from; place = (*this)[place].parent) path.push_back((*this)[place].step);
  std::ranges::reverse(path);
  return path;
}

}  // namespace irlens
