#pragma once

#include <string>
#include <vector>

#include "families/tvm/script/file/surroundings.h"

namespace irlens {

// A class or a lone function of TVMScript, or one function of such a class.
struct Program {
  // Its function or class. It is deferred if Python runs it when it is called, as with `@T.jit`.
  Site site;
  // With the functions and classes around it, and unique in its file: "test_fuse.Before",
  // "build.main~2".
  std::string name;
  bool is_class = false;
  // For a class: its functions, by their own names.
  std::vector<Program> members = {};
};

// In the order of the text.
std::vector<Program> FindPrograms(const Surroundings& around);
// For a file with no such program, as in a dialect that irlens has never seen: all that it defines.
std::vector<Program> FindAnyDefinitions(const Surroundings& around);

// Whether their own names tell them apart: one class, or lone functions that all differ.
bool HaveBareNames(const Surroundings& around, const std::vector<Program>& programs);

std::string_view OwnName(const Surroundings& around, const Program& program);

}  // namespace irlens
