#pragma once

#include <string_view>
#include <vector>

#include "family/family.h"

// What can be told from a text's lines, without reading it. Each is O(text).

namespace irlens::mlir {

bool IsBytecode(std::string_view text);

bool HasDumpHeader(std::string_view text);

// By its first line that is no comment.
bool LooksLikeMlir(std::string_view text);

struct Program {
  // That of its first symbol.
  std::string name;
  uint32_t line = 1;
  TextRange range;
};

// The parts between `// -----` lines that hold anything. Empty if there is only one.
std::vector<Program> SplitPrograms(std::string_view text);

// The dumps in the output of `--mlir-print-ir-after-all` and its like, without the
// diagnostics between them.
std::vector<LogEntry> SplitLog(std::string_view text);

}  // namespace irlens::mlir
