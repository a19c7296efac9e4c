#pragma once

#include <memory>

#include "family/family.h"

namespace irlens {

// MLIR text of any dialect. Its types are added to `types` when it first reads a file.
std::unique_ptr<Family> MakeMlirFamily(TypeTable& types);

}  // namespace irlens
