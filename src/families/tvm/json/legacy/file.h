#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "json/padded_text.h"

namespace irlens {

// Where the parts of a legacy JSON graph lie, which is all that can be told without a schema.
// It points into its text.
struct LegacyFile {
  explicit LegacyFile(const PaddedText& file_text);

  const PaddedText& text;
  int64_t root = 0;
  std::vector<const char*> nodes;
  std::vector<const char*> tensors;
  std::optional<std::string> version;
};

}  // namespace irlens
