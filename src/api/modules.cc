#include "api/modules.h"

#include "analysis/duplicates.h"

namespace irlens {

std::vector<std::vector<Symbol>> DuplicateFunctions(Workspace& workspace, Value module,
                                                    CompareOptions options) {
  const Family& family = workspace.FamilyOf(module);
  const std::string_view own_name = family.facts().symbol_attribute;
  if (!own_name.empty()) options.ignore_attrs.emplace_back(own_name);
  return FindDuplicates(workspace.graph, family, module, options);
}

}  // namespace irlens
