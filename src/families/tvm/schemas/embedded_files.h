#pragma once

#include <span>
#include <string_view>

namespace irlens {

struct EmbeddedFile {
  std::string_view path;  // Relative to src/families/tvm.
  std::string_view text;
};

// The JSON files under src/families/tvm, sorted by path. The build generates the definition.
std::span<const EmbeddedFile> EmbeddedFiles();

}  // namespace irlens
