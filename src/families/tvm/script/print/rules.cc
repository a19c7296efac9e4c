#include "families/tvm/script/print/rules.h"

#include <algorithm>

#include "families/tvm/schemas/storage.h"

namespace irlens {

std::vector<Rules::Rule> Rules::For(const Type& type, Concepts& concepts, Dialect dialect) const {
  std::vector<Rule> rules;
  if (!IsTvmSchema(type.schema)) return rules;
  for (const Type* at = &type; at != nullptr; at = at->parent) {
    if (const auto found = by_key_.find(concepts.KeyOf(*at)); found != by_key_.end()) {
      rules.insert(rules.end(), found->second.begin(), found->second.end());
    }
    if (const auto found = by_concept_.find(concepts.Of(*at)); found != by_concept_.end()) {
      rules.insert(rules.end(), found->second.begin(), found->second.end());
    }
  }
  std::ranges::stable_sort(rules, {}, [&](const Rule& rule) {
    if (rule.dialect == dialect) return 0;
    return rule.dialect == Dialect::kAny ? 1 : 2;
  });
  return rules;
}

}  // namespace irlens
