#include "tvm/print/rules.h"

namespace irlens {

void AddRelaxRules(Rules& /*rules*/) {}

}  // namespace irlens
