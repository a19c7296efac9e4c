#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace irlens {

// What a statement's line starts with. Spaces alone would make deep nesting quadratic, so past the
// depth that Python reads it is a mark such as `<depth 101> `.
std::string StatementIndent(size_t depth);

// The same within brackets, where it means nothing and so just stops growing.
std::string ItemIndent(size_t depth);

struct DepthMark {
  // The indentation that it stands for.
  int columns;
  uint32_t length;
};

// The mark that `line` starts with.
std::optional<DepthMark> ReadDepthMark(std::string_view line);

}  // namespace irlens
