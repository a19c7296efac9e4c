#pragma once

#include <optional>
#include <span>
#include <string>

#include "families/tvm/script/syntax/lexer.h"

namespace irlens {

// The text without what a tool wrote before the lines of a dump: pytest's `E   `, a mail's `> `,
// a timestamp. The prefix is learnt from those of `lines` on which a program starts after it, and
// its digits may vary. Nothing if there is none. Refuses a prefix that cannot be taken off safely.
std::optional<std::string> WithoutPrefixes(const SourceText& source, std::span<const size_t> lines);

}  // namespace irlens
