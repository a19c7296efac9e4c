#include "families/tvm/script/read/surroundings.h"

#include <algorithm>
#include <array>

#include "families/tvm/script/syntax/statement_parser.h"

namespace irlens {
namespace {

constexpr std::string_view kNameCharacters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";

std::string_view Trimmed(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

std::string_view LeadingName(std::string_view text) {
  return text.substr(0, text.find_first_not_of(kNameCharacters));
}

bool StartsKnownDefinition(std::string_view line) {
  if (!line.starts_with('@')) return false;
  const std::string_view name = LeadingName(line.substr(1));
  const std::string_view last = name.substr(name.rfind('.') + 1);
  return last == "ir_module" || last == "prim_func" || last == "function";
}

bool StartsDecorated(std::string_view line) { return line.starts_with('@'); }

bool StartsAnyDefinition(std::string_view line) {
  return line.starts_with("def ") || line.starts_with("class ");
}

// `from tvm.script import tirx as Tx, relax as R`, also in the comment that TVM prints.
void NoteDialects(std::string_view line, Program& program) {
  constexpr auto kDialects =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"tirx as ", "T"},
                                                                    {"tir as ", "T"},
                                                                    {"language as ", "T"},
                                                                    {"relax as ", "R"},
                                                                    {"ir as ", "I"}});
  for (const auto& [phrase, dialect] : kDialects) {
    const size_t at = line.find(phrase);
    if (at == std::string_view::npos || at == 0 || (line[at - 1] != ' ' && line[at - 1] != '.'))
      continue;
    program.dialects.emplace(LeadingName(line.substr(at + phrase.size())), dialect);
  }
}

class Finder {
 public:
  Finder(const SourceText& source, SyntaxTree& tree) : source_(source), tree_(tree) {}

  // Takes the definitions whose first lines pass `starts`.
  Program Find(bool (*starts)(std::string_view)) {
    Program program;
    uint32_t parsed_up_to = 0;
    const std::vector<uint32_t>& line_starts = source_.line_starts();
    for (size_t i = 0; i < line_starts.size(); ++i) {
      if (line_starts[i] < parsed_up_to) continue;
      const auto end = static_cast<uint32_t>(i + 1 < line_starts.size() ? line_starts[i + 1] - 1
                                                                        : source_.view().size());
      const std::string_view line = Trimmed(source_.At({line_starts[i], end}));
      if (starts(line)) {
        const SyntaxId block =
            ParseStatements(source_, line_starts[i], Extent::kOneStatement, tree_);
        program.definitions.push_back(tree_.Child(block, 0));
        parsed_up_to = tree_[block].source.end;
      } else if (line.find("import ") != std::string_view::npos) {
        NoteDialects(line, program);
      } else if (program.definitions.empty() || IsDeclaration(line)) {
        NoteConstant(line, end, program);
      }
    }
    return program;
  }

 private:
  static bool IsDeclaration(std::string_view line) {
    return line.find("TypeVar(") != std::string_view::npos;
  }

  void NoteConstant(std::string_view line, uint32_t end, Program& program) {
    const size_t equals = line.find('=');
    if (equals == std::string_view::npos) return;
    const auto begin = static_cast<uint32_t>(end - line.size());
    const auto split = static_cast<uint32_t>(begin + equals);
    // Without any annotation.
    const auto target_end = static_cast<uint32_t>(begin + std::min(equals, line.find(':')));
    const SyntaxId target = TryParseExpression(source_, {begin, target_end}, tree_);
    const SyntaxId value =
        target != kNoSyntax ? TryParseExpression(source_, {split + 1, end}, tree_) : kNoSyntax;
    if (value == kNoSyntax) return;
    if (tree_[target].kind == SyntaxKind::kName)
      program.constants[std::string(tree_.TextOf(target))] = value;
    if (tree_[target].kind != SyntaxKind::kTuple || tree_[value].kind != SyntaxKind::kTuple) return;
    auto item = tree_.ChildrenOf(value);
    for (const SyntaxId name : tree_.ChildrenOf(target)) {
      if (item == item.end()) break;
      program.constants[std::string(tree_.TextOf(name))] = *item;
      ++item;
    }
  }

  const SourceText& source_;
  SyntaxTree& tree_;
};

}  // namespace

bool LooksLikeScript(std::string_view text) {
  for (const std::string_view mark :
       {"T.", "R.", "I.", "def ", "ir_module", "prim_func", "function("}) {
    for (size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark, at + 1)) {
      const bool starts_word = at == 0 || mark.size() > 4 ||
                               kNameCharacters.find(text[at - 1]) == std::string_view::npos;
      if (starts_word &&
          !LeadingName(text.substr(at + mark.size(), 1)).empty() == (mark.size() <= 4))
        return true;
    }
  }
  return false;
}

Program FindProgram(const SourceText& source, SyntaxTree& tree) {
  Finder finder(source, tree);
  Program program;
  for (const auto starts : {StartsKnownDefinition, StartsDecorated, StartsAnyDefinition}) {
    program = finder.Find(starts);
    if (!program.definitions.empty()) return program;
  }
  program.constants.clear();
  program.fragment = ParseStatements(source, 0, Extent::kToTheEnd, tree);
  return program;
}

}  // namespace irlens
