#pragma once

#include <optional>
#include <span>
#include <vector>

#include "families/tvm/script/file/programs.h"
#include "families/tvm/script/file/surroundings.h"
#include "families/tvm/script/file/top_level.h"
#include "families/tvm/script/syntax/lexer.h"

namespace irlens {

// Refuses a text that has no sign of TVMScript.
void RefuseOtherText(const SourceText& source);

// A parsed Python file, dump or log, and the programs in it.
class ScriptFile {
 public:
  explicit ScriptFile(SourceText source);
  ScriptFile(const ScriptFile&) = delete;
  ScriptFile& operator=(const ScriptFile&) = delete;

  [[nodiscard]] const SourceText& source() const { return source_; }
  SyntaxTree& tree() { return tree_; }
  [[nodiscard]] const Surroundings& surroundings() const { return *around_; }
  // Empty if the text is loose statements, which `fragment` then holds.
  [[nodiscard]] const std::vector<Program>& programs() const { return programs_; }
  [[nodiscard]] SyntaxId fragment() const { return fragment_; }

 private:
  TopLevel Parse(bool opens_strings);
  bool TakeOffPrefixes(std::span<const size_t> lines);
  void ReadWithoutPrograms();

  SourceText source_;
  SyntaxTree tree_;
  std::optional<Surroundings> around_;
  std::vector<Program> programs_;
  SyntaxId fragment_ = kNoSyntax;
};

}  // namespace irlens
