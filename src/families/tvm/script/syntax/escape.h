#pragma once

#include <string>
#include <string_view>

namespace irlens {

// Appends `text` with control characters, text-direction marks and invalid UTF-8 as Python
// escapes. `in_string` escapes quotes and backslashes too.
void AppendEscaped(std::string& out, std::string_view text, bool in_string);

}  // namespace irlens
