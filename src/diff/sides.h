#pragma once

#include <array>
#include <cstdint>

namespace irlens {

enum Side : uint8_t { kLeft, kRight };

inline constexpr std::array<Side, 2> kSides = {kLeft, kRight};

constexpr Side Other(Side side) { return side == kLeft ? kRight : kLeft; }

// Something for each side, left then right.
template <typename T>
using Both = std::array<T, 2>;

// In the place of an index: there is no such thing.
inline constexpr uint32_t kNoIndex = UINT32_MAX;

}  // namespace irlens
