#pragma once

#include "graph/schema.h"

namespace irlens {

// What ignore_int_width leaves out of a script: `T.int64(2)` is `2`, and `T.int32` is `T.int64`.
const WidthRules& ScriptWidthRules();

}  // namespace irlens
