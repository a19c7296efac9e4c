#pragma once

#include <string>
#include <string_view>

#include "graph/schema.h"

// Refusals of a file that does not fit a schema, with the way out.

namespace irlens {

// Builds with the legacy layout have no reflection to export a schema from.
std::string_view WayToASchema(bool is_legacy);

[[noreturn]] void RefuseUnknownType(const Schema& schema, std::string_view key);
[[noreturn]] void RefuseUnknownField(const Schema& schema, std::string_view name);

}  // namespace irlens
