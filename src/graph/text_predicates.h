#pragma once

#include <algorithm>
#include <span>
#include <string_view>

namespace irlens {

inline bool IsDigit(char c) { return c >= '0' && c <= '9'; }

inline bool IsOneOf(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

}  // namespace irlens
