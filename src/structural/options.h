#pragma once

#include <string>
#include <vector>

namespace irlens {

// The defaults give TVM's verdict. docs/guides/comparing.md describes each option.
struct CompareOptions {
  bool map_free_vars = false;
  bool skip_tensor_content = false;
  bool map_key_vars = false;
  bool ignore_int_width = false;
  std::vector<std::string> ignore_attrs;

  bool operator==(const CompareOptions&) const = default;
};

}  // namespace irlens
