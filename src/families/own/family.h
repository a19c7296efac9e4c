#pragma once

#include <memory>

#include "family/family.h"

namespace irlens {

// The IRs that programs define with `defineNode`. Their nodes may hold any other value, so `host`,
// the family that takes containers, shows and hashes them. Outline infers their statements.
std::unique_ptr<Family> MakeOwnFamily(const Family& host);

}  // namespace irlens
