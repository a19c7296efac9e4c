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

  struct Parts {
    Route before;
    uint32_t slot;
    Route after;
  };

  Route Append(Route route, uint32_t slot) { return Add({route, slot, Route::kEmpty}); }
  Route Prepend(uint32_t slot, Route route) { return Add({Route::kEmpty, slot, route}); }
  Route Join(Route first, Route second) { return Add({first, kNoSlot, second}); }

  // Indexed by route.
  [[nodiscard]] std::span<const Parts> parts() const { return parts_; }

 private:
  Route Add(Parts parts) {
    parts_.push_back(parts);
    return static_cast<Route>(parts_.size() - 1);
  }

  std::vector<Parts> parts_{{Route::kEmpty, kNoSlot, Route::kEmpty}};
};

}  // namespace irlens
