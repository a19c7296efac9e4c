#pragma once

#include <span>

#include "families/tvm/script/print/reader.h"

namespace irlens::tir {

// Whether `layout` is the row-major one that a buffer of this shape gets unasked.
bool IsDefaultLayout(const NodeReader& reader, Value layout, std::span<const Value> shape);

}  // namespace irlens::tir
