#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "family/embedded_types.h"
#include "graph/schema.h"
#include "graph/type_table.h"
#include "json/document.h"
#include "json/emitter.h"

namespace irlens {

// The field that holds the callee's name, if the type is a call of a program's own.
std::optional<FieldIndex> CalleeField(const Type& type);

// The types that programs define for themselves. A saved graph carries the definitions that it
// uses, as {"key", "kind", "parent", "fields": [{"name", "role"}]} with parents first, so any
// process can read it. "scope", "module" and "calls" appear only where they differ from the
// parent's. The same definition always gives the same type.
class OwnTypes : public EmbeddedTypes {
 public:
  // No type may take one of `reserved_keys`, which mean something else in a saved graph.
  OwnTypes(TypeTable& types, std::vector<std::string_view> reserved_keys)
      : types_(types), reserved_keys_(std::move(reserved_keys)) {}

  // Takes `parent` in place of the definition's "parent".
  const Type& Define(const Json& definition, const Type* parent);

  TypesByKey DefineAll(std::string_view definitions) override;
  void Emit(Emitter& out, std::span<const Type* const> types) const override;

 private:
  TypeTable& types_;
  std::vector<std::string_view> reserved_keys_;
  std::map<std::string, const Type*> by_definition_;
};

}  // namespace irlens
