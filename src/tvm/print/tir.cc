#include "tvm/print/rules.h"

namespace irlens {

void AddTirRules(Rules& /*rules*/) {}

}  // namespace irlens
