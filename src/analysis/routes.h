#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace irlens {

enum class Route : uint32_t { kEmpty };

// Sequences of slots that share their parts, so that extending or joining them is O(1).
class Routes {
 public:
  static constexpr uint32_t kNoSlot = std::numeric_limits<uint32_t>::max();

  // A route is `before`, then `slot` unless that is kNoSlot, then `after`.
  struct Entry {
    Route before;
    uint32_t slot;
    Route after;
  };

  Route Append(Route route, uint32_t slot) { return Add({route, slot, Route::kEmpty}); }
  Route Prepend(uint32_t slot, Route route) { return Add({Route::kEmpty, slot, route}); }
  Route Join(Route first, Route second) { return Add({first, kNoSlot, second}); }

  // Indexed by route.
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

 private:
  Route Add(Entry entry) {
    entries_.push_back(entry);
    return static_cast<Route>(entries_.size() - 1);
  }

  std::vector<Entry> entries_{{Route::kEmpty, kNoSlot, Route::kEmpty}};
};

}  // namespace irlens
