#include "tvm/print/rules.h"

namespace irlens {

void AddModuleRules(Rules& /*rules*/) {}

}  // namespace irlens
