#pragma once

#include <span>
#include <string_view>

#include "graph/schema.h"
#include "json/emitter.h"

namespace irlens {

// Whether a saved graph must carry the type's definition, since no schema has it.
inline bool IsOwnType(const Type& type) { return type.schema == nullptr && !type.key_by_content; }

// Lets one family's files carry the definitions of another's types, as "irlens_types" does in a
// JSON graph, so that any process can read them.
class EmbeddedTypes {
 public:
  virtual ~EmbeddedTypes() = default;

  // From the JSON that Emit wrote.
  virtual TypesByKey DefineAll(std::string_view definitions) = 0;
  // Writes the definitions of `types` and of their ancestors.
  virtual void Emit(Emitter& out, std::span<const Type* const> types) const = 0;
};

}  // namespace irlens
