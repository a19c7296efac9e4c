#pragma once

#include <string>
#include <string_view>

#include "json/padded_text.h"

namespace irlens {

// Whether a text is the JSON of a Jupyter notebook.
bool IsNotebook(std::string_view text);

// Its code cells as one Python file. Where the notebook has a line for each line of code, as
// Jupyter writes it, each keeps its number.
std::string CodeOfNotebook(const PaddedText& text);

}  // namespace irlens
