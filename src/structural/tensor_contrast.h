#pragma once

#include <optional>
#include <string>

#include "graph/tensor.h"

namespace irlens {

// For unequal tensors of one dtype and shape: how many elements differ, the first of them with
// both values, and the largest error.
std::string ContrastElements(const TensorView& lhs, const TensorView& rhs);

// `float32 0.125`, for a tensor of rank 0 that holds one number.
std::optional<std::string> DescribeScalar(const TensorView& tensor);

}  // namespace irlens
