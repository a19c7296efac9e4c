#pragma once

#include <string>
#include <string_view>

// IR can have names that Python cannot, such as `fused.add` or `in`. In text that is printed only
// to be read again, they stand between backquotes.

namespace irlens {

inline constexpr char kNameQuote = '`';

bool IsIdentifier(std::string_view name);

// One identifier, or several joined by dots.
bool IsDottedName(std::string_view name);

std::string QuotedName(std::string_view name);

}  // namespace irlens
