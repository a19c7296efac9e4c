#pragma once

#include <optional>
#include <string_view>

#include "families/tvm/script/print/reader.h"

namespace irlens {

// Whether a field holds what TVM's constructors work out from the node's other fields, as a rank
// follows from a shape. Nothing for a field that has no such value.
std::optional<bool> HoldsUsualValue(NodeReader& reader, Value node, std::string_view field);

}  // namespace irlens
