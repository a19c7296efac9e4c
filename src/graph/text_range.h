#pragma once

#include <cstdint>

namespace irlens {

// Bytes of a text, with `end` excluded.
struct TextRange {
  uint32_t begin = 0;
  uint32_t end = 0;
};

}  // namespace irlens
