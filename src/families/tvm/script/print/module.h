#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "families/tvm/script/print/translator.h"

namespace irlens {

// Now. Adds `n = TypeVar("n")` to frames()[frame] for each of these defining occurrences, by name.
// At the top level, functions that use the same name share one line.
void DeclareTypeVars(Translator& t, size_t frame, std::vector<SyntaxId> names);

// Now. Where the module's global infos list `info`, as TVMScript refers to it: "mesh[0]", or for a
// virtual device its position among those of its kind, "cuda:1".
std::optional<std::string> GlobalInfoLabel(Translator& t, Value info);

// Now. A virtual device as a string, such as "cuda:0:global", or kNoSyntax if it has no target.
SyntaxId VDeviceString(Translator& t, Value device);

// Now. Records the labels of a module's global infos.
void LabelGlobalInfos(Translator& t, Value infos);

void AddGlobalInfoRules(Rules& rules);

}  // namespace irlens
