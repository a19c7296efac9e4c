#pragma once

#include <cstdint>
#include <optional>

#include "diff/rewrites/restructuring.h"
#include "report/report.h"

// What a change did, in the words of the text that shows it.

namespace irlens {

// For a change that lies wholly under one key of a map, such as an added attribute.
std::optional<Theme> AttributeThemeOf(const Graph& graph, const DiffResult& result,
                                      const Change& change);

// For any change, given its hunk.
Theme ThemeOf(const DiffResult& result, const Report& report, uint32_t index, const Hunk& hunk);

}  // namespace irlens
