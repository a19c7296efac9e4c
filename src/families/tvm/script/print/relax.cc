#include "families/tvm/script/print/relax.h"

#include "graph/describe.h"

namespace irlens {

MapEntries AttrEntries(Translator& t, Value attrs) {
  return t.SortedEntries(t.Get(attrs, "__dict__"));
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
