#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "api/workspace.h"

// Files that hold several programs: Python files, notebooks and the logs of passes.

namespace irlens {

struct LoadedProgram {
  std::string name;
  uint32_t line;
  Loaded loaded;
  // The words of the graph that hold it. The programs of one file may share theirs.
  uint32_t begin;
  uint32_t end;
};

// Empty unless the text is a log.
std::vector<LogEntry> SplitLog(const Workspace& workspace, std::string_view text);

// The dumps of a log, or the programs of a file. Any other file is one program with no name.
std::vector<LoadedProgram> LoadAll(Workspace& workspace, const PaddedText& text,
                                   const Schema* schema);

// One of those, by its number from 1 or by any unique ending of its name, or else a function. A
// pick that fits none, or several, is refused with a list of what there is.
Loaded LoadPick(Workspace& workspace, const PaddedText& text, const Schema* schema,
                std::string_view pick);

}  // namespace irlens
