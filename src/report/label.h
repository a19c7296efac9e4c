#pragma once

#include <cstdint>
#include <string>

#include "report/page.h"

namespace irlens {

// What a reader knows a statement by: its loop's variables, the named block around it, or the
// variable that it binds. Empty if there is nothing of the kind.
std::string LabelOf(const Page& page, uint32_t statement);

}  // namespace irlens
