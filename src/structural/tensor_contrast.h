#pragma once

#include <string>

#include "graph/tensor.h"

namespace irlens {

// For unequal tensors of one dtype and shape: how many elements differ, the first of them with
// both values, and the largest error.
std::string ContrastElements(const TensorView& lhs, const TensorView& rhs);

}  // namespace irlens
