#pragma once

#include <memory>

#include "graph/schema.h"
#include "graph/type_table.h"
#include "json/padded_text.h"

namespace irlens {

// The text of the schema that "base" names, or an empty view. Its chains of bases must end.
using FindBase = std::string_view (*)(std::string_view name);

// Reads the format of docs/reference/schemas.md, and adds its types to `types`.
std::unique_ptr<Schema> ReadSchemaFile(const PaddedText& text, TypeTable& types,
                                       FindBase find_base = nullptr);

// "0.27" for "0.27.0.post1".
std::string ReleaseOf(std::string_view version);

}  // namespace irlens
