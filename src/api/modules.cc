#include "api/modules.h"

#include "analysis/duplicates.h"

namespace irlens {

std::vector<std::vector<Member>> DuplicateFunctions(Workspace& workspace, Value module,
                                                    CompareOptions options) {
  const std::string_view own_name = workspace.FamilyOf(module).facts().symbol_attribute;
  if (!own_name.empty()) options.ignore_attrs.emplace_back(own_name);
  return FindDuplicates(workspace.graph, module, options);
}

}  // namespace irlens
