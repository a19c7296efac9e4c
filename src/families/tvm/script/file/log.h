#pragma once

#include <string_view>
#include <vector>

#include "family/family.h"

namespace irlens {

// The dumps that PrintAfterAll, PrintBeforeAll and PassPrintingInstrument wrote into a log. Nothing
// is parsed, so this is one pass over the text. Empty if no header has a module after it.
std::vector<LogEntry> DumpsInTvmLog(std::string_view text);

}  // namespace irlens
