#pragma once

#include <string>
#include <string_view>

namespace irlens {

// Replaces what a terminal would act on, byte for byte, so that offsets into the text still hold.
std::string SafeToShow(std::string_view text);

}  // namespace irlens
