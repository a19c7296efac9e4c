#pragma once

#include <cstdint>
#include <vector>

#include "family/document.h"

namespace irlens {

// The spans as five columns, one after another: begin and end in UTF-16 units, parent, flags, and
// a number for the variable. An absent parent or variable is -1.
std::vector<int32_t> SpanColumns(const Document& document);

}  // namespace irlens
