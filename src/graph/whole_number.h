#pragma once

#include <charconv>
#include <concepts>
#include <optional>
#include <string_view>

namespace irlens {

// Nothing unless all of `text` is one decimal number that fits.
template <std::integral Number>
std::optional<Number> WholeNumber(std::string_view text) {
  Number number = 0;
  const char* const begin = text.data();
  const char* const end = begin + text.size();
  const auto [stop, error] = std::from_chars(begin, end, number);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

}  // namespace irlens
