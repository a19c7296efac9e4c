#include "tvm/print/relax.h"

#include <algorithm>

#include "graph/describe.h"

namespace irlens {

MapEntries SortedEntries(Translator& t, Value map) {
  const std::span<const Value> items = t.EntriesOf(map);
  MapEntries entries;
  entries.reserve(items.size() / 2);
  for (size_t i = 0; i < items.size(); i += 2) entries.emplace_back(items[i], items[i + 1]);
  std::ranges::stable_sort(entries, {}, [&](const auto& entry) { return t.StringOf(entry.first); });
  return entries;
}

MapEntries AttrEntries(Translator& t, Value attrs) {
  return SortedEntries(t, t.Get(attrs, "__dict__"));
}

std::string_view OpName(Translator& t, Value op) {
  return t.Is(op, Concept::kOp) ? NameOf(t.graph(), op).value_or("") : "";
}

bool IsKnownType(Translator& t, Value type) { return !type.is_none() && !t.Is(type, "ir.Type"); }

bool IsDTensorType(Translator& t, Value type) {
  return t.IsAny(type, {"relax.DTensorType", "relax.DTensorStructInfo"});
}

bool IsAnyType(Translator& t, Value type) {
  return t.IsAny(type, {"relax.AnyType", "relax.ObjectStructInfo", "relax.ObjectType"});
}

void AddRelaxRules(Rules& rules) {
  AddRelaxVarRules(rules);
  AddRelaxStatementRules(rules);
  AddRelaxCallRules(rules);
  AddRelaxExprRules(rules);
  AddRelaxTypeRules(rules);
}

}  // namespace irlens
