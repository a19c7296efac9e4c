#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "graph/schema.h"
#include "graph/type_table.h"
#include "json/document.h"
#include "json/emitter.h"

namespace irlens {

// The types that programs define for themselves. A saved graph carries the definitions that it
// uses, as {"key", "kind", "parent", "fields": [{"name", "role"}]} with parents first, so any
// process can read it. The same definition always gives the same type.
class OwnTypes {
 public:
  explicit OwnTypes(TypeTable& types) : types_(types) {}

  // Takes `parent` in place of the definition's "parent".
  const Type& Define(const Json& definition, const Type* parent);

  // From an array of definitions.
  TypesByKey DefineAll(std::string_view definitions);

  // ffi.StructuralKey, for values that belong to no release.
  const Type& StructuralKeyType();

 private:
  TypeTable& types_;
  std::map<std::string, const Type*> by_definition_;
  const Type* structural_key_ = nullptr;
};

// Whether a saved graph must carry the type's definition.
inline bool IsOwnType(const Type& type) { return type.schema == nullptr && !type.key_by_content; }

// What DefineAll reads back, for `types` and their ancestors.
void EmitDefinitions(Emitter& out, std::span<const Type* const> types);

}  // namespace irlens
