#include "families/mlir/passages.h"

#include <algorithm>
#include <array>
#include <optional>

#include "graph/text.h"

namespace irlens::mlir {
namespace {

constexpr size_t kNone = std::string_view::npos;
constexpr std::string_view kInWord =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$.";

std::string_view Trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

bool StartsWithAny(std::string_view text, std::string_view choices) {
  return !text.empty() && choices.find(text[0]) != kNone;
}

// A place in a text that moves by whole lines.
class Lines {
 public:
  explicit Lines(std::string_view text) : text_(text) { Read(0); }

  [[nodiscard]] bool done() const { return begin_ == text_.size(); }
  [[nodiscard]] uint32_t number() const { return number_; }
  [[nodiscard]] uint32_t begin() const { return static_cast<uint32_t>(begin_); }
  // With its indentation, but without spaces or a line break at its end.
  [[nodiscard]] std::string_view line() const {
    const std::string_view whole = text_.substr(begin_, end_ - begin_);
    return whole.substr(0, whole.find_last_not_of(" \t\r") + 1);
  }
  void Next() {
    ++number_;
    Read(std::min(end_ + 1, text_.size()));
  }
  template <typename Test>
  void SkipWhile(const Test& test) {
    while (!done() && test(line())) Next();
  }

 private:
  void Read(size_t begin) {
    begin_ = begin;
    end_ = std::min(text_.find('\n', begin), text_.size());
  }

  std::string_view text_;
  size_t begin_ = 0;
  size_t end_ = 0;
  uint32_t number_ = 1;
};

bool IsBlankOrComment(std::string_view line) {
  return Trimmed(line).empty() || Trimmed(line).starts_with("//");
}

// `#name =` or `!name =`
bool DefinesAlias(std::string_view line) {
  const size_t end = line.find_first_of(" \t=");
  return StartsWithAny(line, "#!") && end != kNone && end > 1 &&
         Trimmed(line.substr(end)).starts_with('=');
}

// The same, where the `=` may be on a later line.
bool StartsWithAlias(Lines lines) {
  const std::string_view line = Trimmed(lines.line());
  const std::string_view name = Trimmed(line.substr(0, line.find("//")));
  if (DefinesAlias(line)) return true;
  if (!StartsWithAny(name, "#!") || name.find_first_of(" \t") != kNone) return false;
  lines.Next();
  lines.SkipWhile(IsBlankOrComment);
  return Trimmed(lines.line()).starts_with('=');
}

// Moves to the first operation. An alias may run over several lines.
void SkipPreamble(Lines& lines) {
  ptrdiff_t open = 0;
  char last = 0;
  lines.SkipWhile([&](std::string_view line) {
    if (IsBlankOrComment(line)) return true;
    line = Trimmed(line);
    if (open <= 0 && last != '=' && !DefinesAlias(line) && !StartsWithAny(line, ":-")) return false;
    bool in_string = false;
    for (size_t i = 0; i < line.size(); last = line[i++]) {
      const char c = line[i];
      if (c == '"' && last != '\\') in_string = !in_string;
      if (in_string) continue;
      if (line.substr(i).starts_with("//")) break;
      const bool compares = last == '-' || line.substr(i + 1).starts_with('=');
      if (c == '(' || c == '[' || c == '{' || (c == '<' && !compares)) ++open;
      if (c == ')' || c == ']' || c == '}' || (c == '>' && !compares)) --open;
    }
    return true;
  });
}

// The name after the first `@` on a line, or else its `sym_name`.
std::string_view SymbolOn(std::string_view line) {
  constexpr std::string_view kKey = "sym_name = ";
  const size_t at = line.starts_with('"') ? line.find(kKey) : line.find_first_of("@({");
  if (at == kNone || line[at] == '(' || line[at] == '{') return {};
  line.remove_prefix(at + (line[at] == '@' ? 1 : kKey.size()));
  return line.starts_with('"') ? line.substr(1, line.find('"', 1) - 1)
                               : line.substr(0, line.find_first_not_of(kInWord));
}

// // *** IR Dump After CSE ***
// // -----// IR Dump After CSE Failed (cse) ('func.func' operation: @f) //----- //
// // -----// IR Dump Before CSEPass: cse{options} //----- //
std::optional<LogEntry> ReadHeader(std::string_view line) {
  if (!line.starts_with("//")) return std::nullopt;
  constexpr std::string_view kWords = " IR Dump ";
  const size_t at = line.find_first_not_of("/*- ");
  if (at == kNone || !line.substr(at - 1).starts_with(kWords)) return std::nullopt;
  line.remove_prefix(at - 1 + kWords.size());
  LogEntry dump;
  dump.is_before = line.starts_with("Before ");
  if (!dump.is_before && !line.starts_with("After ")) return std::nullopt;
  line.remove_prefix(line.find(' ') + 1);
  // As in "(anonymous namespace)::Pass", a name may start with a bracket.
  size_t end = line.size();
  for (const char* stop : {" Failed", " (", ": ", " //", " ***"}) {
    end = std::min(end, line.find(stop));
  }
  dump.pass = line.substr(0, end);
  line.remove_prefix(end);
  dump.has_failed = line.find(" Failed") != kNone;
  return dump;
}

// For the first line of a dump's operation: its symbol, or else its name. Empty for a module.
std::string ScopeOf(std::string_view line) {
  const size_t quote = line.starts_with('"') ? 1 : 0;
  const std::string_view name = line.substr(quote, line.find_first_not_of(kInWord, quote) - quote);
  if (name == "module" || name == "builtin.module") return "";
  return std::string(SymbolOn(line).empty() ? name : SymbolOn(line));
}

// Diagnostics and the final output may follow a dump, so it ends with its first operation and
// what belongs to that. Only a region's last line starts with a brace.
void SkipDump(Lines& lines) {
  for (bool is_open = false; !lines.done() && !ReadHeader(lines.line());) {
    const std::string_view line = lines.line();
    if (!is_open || line.starts_with('}')) is_open = line.ends_with('{');
    lines.Next();
    if (!is_open && !lines.line().starts_with(' ')) break;
  }
  lines.SkipWhile(
      [](std::string_view line) { return DefinesAlias(line) && line.find("= loc(") != kNone; });
}

// Empty unless the resources of a dump come next.
TextRange SkipResources(Lines& lines) {
  Lines ahead = lines;
  ahead.SkipWhile([](std::string_view line) { return line.empty(); });
  if (ahead.line() != "{-#") return {};
  const uint32_t begin = ahead.begin();
  ahead.SkipWhile([](std::string_view line) { return line != "#-}" && !ReadHeader(line); });
  if (ahead.line() == "#-}") ahead.Next();
  lines = ahead;
  return {begin, lines.begin()};
}

}  // namespace

bool IsBytecode(std::string_view text) { return text.starts_with("ML\xEFR"); }

bool HasDumpHeader(std::string_view text) {
  // A JSON graph may be huge, and is no log.
  if (Trimmed(text.substr(0, 16)).starts_with('{')) return false;
  Lines lines(text);
  lines.SkipWhile([](std::string_view line) { return !ReadHeader(line); });
  return !lines.done();
}

bool LooksLikeMlir(std::string_view text) {
  Lines lines(text);
  lines.SkipWhile(IsBlankOrComment);
  if (StartsWithAlias(lines)) {
    // In Python, that line would be a comment.
    lines.SkipWhile([](std::string_view line) {
      return std::ranges::none_of(
          std::array{"def ", "class ", "import ", "from ", "fn "},
          [&](const char* word) { return Trimmed(line).starts_with(word); });
    });
    return lines.done();
  }
  const std::string_view line = Trimmed(lines.line());
  if (line.starts_with('%')) return line.find('=') != kNone && line.find(';') == kNone;
  const bool is_generic = line.starts_with('"');
  const size_t end = std::min(line.find_first_not_of(kInWord, is_generic ? 1 : 0), line.size());
  const std::string_view name = line.substr(0, end);
  const std::string_view rest = Trimmed(line.substr(end));
  const bool is_dotted = name.find('.') != kNone && !StartsWithAny(name, ".0123456789");
  if (is_generic) return is_dotted && rest.starts_with("\"(");
  if (name == "func") return rest.find('@') != kNone;
  if (name == "module") {
    return rest.empty() || StartsWithAny(rest, "@{") || rest.starts_with("attributes") ||
           rest.starts_with("//");
  }
  // Python has `tvm.build(...)` and `a.b = 1`.
  if (!is_dotted || line.substr(end).starts_with(':')) return false;
  return rest.empty() ? !name.ends_with('.') && text.find('{') != kNone
                      : StartsWithAny(rest, "@%{\"") || rest.starts_with("//") ||
                            (StartsWithAny(rest, kInWord) && rest.find_first_of("@%{") != kNone) ||
                            rest == "private" || rest == "public";
}

std::vector<Program> SplitPrograms(std::string_view text) {
  const auto is_inside = [](std::string_view line) { return Trimmed(line) != "// -----"; };
  std::vector<Program> programs;
  for (Lines lines(text); !lines.done(); lines.Next()) {
    Program program;
    program.line = lines.number();
    program.range.begin = lines.begin();
    lines.SkipWhile(is_inside);
    program.range.end = lines.begin();
    Lines first(text.substr(program.range.begin, program.range.end - program.range.begin));
    SkipPreamble(first);
    if (first.done()) continue;
    // A module without a name goes by the first symbol in it.
    if (Trimmed(first.line()).starts_with("module") && SymbolOn(first.line()).empty()) {
      first.Next();
      first.SkipWhile(IsBlankOrComment);
    }
    program.name = SymbolOn(Trimmed(first.line()));
    if (program.name.empty()) program.name = "module";
    programs.push_back(std::move(program));
  }
  if (programs.size() == 1) programs.clear();
  return programs;
}

std::vector<LogEntry> SplitLog(std::string_view text) {
  std::vector<LogEntry> dumps;
  // A nested dump leaves its resources out. It gets the latest, or else the first to come.
  TextRange latest;
  std::vector<size_t> waiting;
  for (Lines lines(text); !lines.done();) {
    std::optional<LogEntry> dump = ReadHeader(lines.line());
    const Lines header = lines;
    lines.Next();
    if (!dump) continue;
    dump->line = header.number();
    dump->range.begin = header.begin();
    lines.SkipWhile([](std::string_view line) { return line.empty() || DefinesAlias(line); });
    dump->scope = ScopeOf(lines.line());
    SkipDump(lines);
    const TextRange resources = SkipResources(lines);
    dump->range.end = lines.begin();
    if (resources.end > 0) {
      latest = resources;
    } else if (text.substr(0, lines.begin()).find("dense_resource", header.begin()) != kNone) {
      waiting.push_back(dumps.size());
    }
    dumps.push_back(*std::move(dump));
    for (; latest.end > 0 && !waiting.empty(); waiting.pop_back()) {
      dumps[waiting.back()].appendix = latest;
    }
  }
  return dumps;
}

}  // namespace irlens::mlir
