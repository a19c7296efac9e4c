#include "api/workspace.h"

#include <utility>

#include "families/mlir/family.h"
#include "families/own/family.h"
#include "families/tvm/family.h"

namespace irlens {

Workspace::Workspace() {
  const Family& tvm = Register(MakeTvmFamily(catalog));
  Register(MakeScriptFamily(catalog));
  Register(MakeOwnFamily(tvm));
  Register(MakeMlirFamily(types));
}

const Family& Workspace::Register(std::unique_ptr<Family> family) {
  const Family& added = *registered_.emplace_back(std::move(family));
  families.Add(added);
  return added;
}

}  // namespace irlens
