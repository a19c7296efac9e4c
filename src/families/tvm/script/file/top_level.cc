#include "families/tvm/script/file/top_level.h"

#include <algorithm>
#include <array>
#include <optional>

#include "families/tvm/script/syntax/forms.h"
#include "families/tvm/script/syntax/queries.h"
#include "families/tvm/script/syntax/statement_parser.h"
#include "graph/text_predicates.h"

namespace irlens {
namespace {

constexpr auto kBlockWords = std::to_array<std::string_view>(
    {"def", "class", "async", "if", "elif", "else", "for", "while", "with", "try"});

// A line that is not Python can make the parser read far ahead, as `f(` does. All such attempts
// together may read the text this many times.
constexpr size_t kMostRereadings = 16;

std::string_view LeadingName(std::string_view text) {
  const auto end =
      std::ranges::find_if(text, [](char c) { return !IsNameCharacter(c) && c != '.'; });
  return text.substr(0, end - text.begin());
}

bool StartsWord(std::string_view text, size_t at) {
  return at == 0 || (!IsNameCharacter(text[at - 1]) && text[at - 1] != '.');
}

// Whether `mark` starts a word somewhere, and a name follows it.
bool HasMark(std::string_view text, std::string_view mark) {
  for (size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark, at + 1)) {
    if (StartsWord(text, at) && !LeadingName(text.substr(at + mark.size(), 1)).empty()) return true;
  }
  return false;
}

bool NamesDialect(std::string_view text) {
  return HasMark(text, "T.") || HasMark(text, "R.") || HasMark(text, "I.");
}

bool HoldsProgram(std::string_view text) {
  for (size_t at = text.find('@'); at != std::string_view::npos; at = text.find('@', at + 1)) {
    if (StartsProgram(text.substr(at))) return true;
  }
  return false;
}

bool LooksLikeStatement(std::string_view line) {
  const std::string_view word = LeadingName(line);
  return line.starts_with('@') || IsOneOf(kBlockWords, word) || word == "return" ||
         word == "assert" || word == "break" || word == "continue" || NamesDialect(line) ||
         line.find("= ") != std::string_view::npos || line.substr(word.size()).starts_with('(');
}

class Splitter {
 public:
  Splitter(const SourceText& source, SyntaxTree& tree, bool opens_strings)
      : source_(source), tree_(tree), opens_strings_(opens_strings) {}

  TopLevel Run() && {
    for (size_t line = 0; line < source_.line_starts().size();) {
      const std::string_view text = WithoutIndent(source_.Line(line));
      if (text.empty() || text.starts_with('#')) {
        ++line;
        continue;
      }
      RefuseOrphan(line, text);
      const size_t next = ReadAt(line, text);
      if (next == line + 1) result_.loose_lines.push_back(line);
      line = next;
    }
    return std::move(result_);
  }

 private:
  // The latest function or class, while later lines could still be taken for the rest of it.
  struct Definition {
    size_t line;
    size_t end;
    bool is_class;
  };

  [[nodiscard]] size_t IndentOf(size_t line) const {
    return source_.Line(line).size() - WithoutIndent(source_.Line(line)).size();
  }
  [[nodiscard]] TextRange RangeOf(size_t first, size_t end) const {
    const std::vector<uint32_t>& starts = source_.line_starts();
    return {starts[first], starts[end - 1] + static_cast<uint32_t>(source_.Line(end - 1).size())};
  }

  // Gives the line after what it has read.
  size_t ReadAt(size_t line, std::string_view text) {
    SyntaxId block = kNoSyntax;
    try {
      block = ParseStatements(source_, source_.line_starts()[line], Extent::kOneStatement, tree_);
    } catch (const Error& error) {
      if (error.code != errc::kSyntax || StartsProgram(text)) throw;
      ChargeRereading(line, error.position->line - source_.first_line());
      const size_t end = EndOfBrokenStatement(line, text);
      const bool is_definition = text.starts_with("def ") || text.starts_with("class ");
      const std::string_view all = source_.At(RangeOf(line, end));
      if (end > line + 1 && (HoldsProgram(all) || (is_definition && NamesDialect(all)))) throw;
      if (is_definition && !result_.passed_over) result_.passed_over = std::current_exception();
      KeepUnread(line, end);
      return end;
    }
    const size_t end = std::max(line, source_.LineIndexOf(tree_[block].source.end)) + 1;
    if (opens_strings_ && !StartsProgram(text) && HoldsProgram(source_.At(RangeOf(line, end)))) {
      ChargeRereading(line, end - 1);
      return line + 1;
    }
    for (const SyntaxId statement : tree_.ChildrenOf(block)) {
      result_.statements.push_back(statement);
      const SyntaxKind kind = tree_[statement].kind;
      if ((kind == SyntaxKind::kDef || kind == SyntaxKind::kClass) &&
          (!opens_strings_ || StartsProgram(text)))
        definition_ = {line, end, kind == SyntaxKind::kClass};
    }
    return end;
  }

  void ChargeRereading(size_t first, size_t last) {
    const TextRange range = RangeOf(first, std::max(first, last) + 1);
    reread_ += range.end - range.begin;
    if (reread_ <= kMostRereadings * (uint64_t{source_.view().size()} + (1U << 16))) return;
    source_.Fail(range.begin,
                 "too many of the lines around here open a bracket or a string and "
                 "never close it; keep only the TVMScript");
  }

  // A line that starts a block takes the deeper lines after it along. Any other stands alone.
  [[nodiscard]] size_t EndOfBrokenStatement(size_t line, std::string_view text) const {
    size_t end = line + 1;
    if (opens_strings_ || !IsOneOf(kBlockWords, LeadingName(text)) ||
        text.find_first_of(":(") == std::string_view::npos) {
      return end;
    }
    for (size_t next = end; next < source_.line_starts().size(); ++next) {
      const std::string_view code = WithoutIndent(source_.Line(next));
      if (code.empty() || code.starts_with('#')) continue;
      if (IndentOf(next) <= IndentOf(line) && !code.starts_with(')')) break;
      end = next + 1;
    }
    return end;
  }

  // Python that cannot be parsed is taken to bind all that it names, so that it is compared if a
  // program uses any of it. Prose is not.
  void KeepUnread(size_t line, size_t end) {
    const TextRange range = RangeOf(line, end);
    const std::string_view text = WithoutIndent(source_.At(range));
    const std::string_view name = LeadingName(text);
    const bool assigns = !name.empty() && WithoutIndent(text.substr(name.size())).starts_with('=');
    if (!assigns && end == line + 1) return;
    const SyntaxId form = MakeWritten(tree_, form::kUnread, text, WordsIn(assigns ? name : text));
    const SyntaxId statement = tree_.ExprStmt(form);
    tree_.At(form).source = tree_.At(statement).source = range;
    result_.statements.push_back(statement);
  }

  void RefuseOrphan(size_t line, std::string_view text) {
    // Tracebacks and pytest's reports quote code.
    if (text.starts_with("Traceback (") || text.starts_with("____")) definition_.reset();
    if (opens_strings_ && (text.starts_with("\"\"\"") || text.starts_with("'''")))
      definition_.reset();
    if (!definition_ || IndentOf(line) <= IndentOf(definition_->line)) return;
    const bool starts_anew =
        StartsProgram(text) &&
        (!definition_->is_class || LeadingName(text.substr(1)).ends_with("module"));
    if (starts_anew || !LooksLikeStatement(text) || text.find("TypeVar(") != std::string_view::npos)
      return;
    size_t intruder = definition_->end;
    while (WithoutIndent(source_.Line(intruder)).empty() ||
           WithoutIndent(source_.Line(intruder)).starts_with('#')) {
      ++intruder;
    }
    source_.Fail(source_.line_starts()[intruder],
                 Concat(Quote(source_.Line(intruder), 40), " interrupts the ",
                        definition_->is_class ? "class" : "function", " that starts at line ",
                        definition_->line + source_.first_line(), " and goes on at line ",
                        line + source_.first_line(), "; remove what was written into it"));
  }

  const SourceText& source_;
  SyntaxTree& tree_;
  bool opens_strings_;
  TopLevel result_;
  std::optional<Definition> definition_;
  uint64_t reread_ = 0;
};

}  // namespace

TopLevel ParseTopLevel(const SourceText& source, SyntaxTree& tree, bool opens_strings) {
  return Splitter(source, tree, opens_strings).Run();
}

bool IsProgramDecorator(std::string_view last_name) {
  return last_name == "ir_module" || last_name == "prim_func" || last_name == "function";
}

bool StartsProgram(std::string_view text) {
  if (!text.starts_with('@')) return false;
  const std::string_view name = LeadingName(text.substr(1));
  return IsProgramDecorator(name.substr(name.rfind('.') + 1));
}

bool LooksLikeScript(std::string_view text) {
  return NamesDialect(text) || HasMark(text, "def ") || HoldsProgram(text);
}

}  // namespace irlens
