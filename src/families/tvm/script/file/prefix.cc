#include "families/tvm/script/file/prefix.h"

#include <algorithm>
#include <set>

#include "families/tvm/script/file/top_level.h"
#include "graph/text.h"
#include "graph/text_predicates.h"

namespace irlens {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
// Each kind of prefix is tried on every line.
constexpr size_t kMostPrefixes = 16;

// The prefix without its blanks, and with one "0" for each number.
std::string ShapeOf(std::string_view prefix) {
  std::string shape;
  for (size_t i = 0; i < prefix.size(); ++i) {
    const char c = prefix[i];
    if (c == ' ' || c == '\t' || (IsDigit(c) && i > 0 && IsDigit(prefix[i - 1]))) continue;
    shape += IsDigit(c) ? '0' : c;
  }
  return shape;
}

// The length of the prefix of that shape that the line starts with, or kNowhere.
size_t LengthOf(std::string_view shape, std::string_view line) {
  size_t at = 0;
  for (const char wanted : shape) {
    at = line.find_first_not_of(" \t", at);
    if (at == kNowhere || (wanted == '0' ? !IsDigit(line[at]) : line[at] != wanted))
      return kNowhere;
    for (++at; wanted == '0' && at < line.size() && IsDigit(line[at]);) ++at;
  }
  const bool cuts_word =
      at < line.size() && IsNameCharacter(line[at - 1]) && IsNameCharacter(line[at]);
  return cuts_word ? kNowhere : at;
}

// Where a program's decorator starts, if it is the last thing on the line but not the first.
size_t ProgramAfterPrefix(std::string_view line) {
  const size_t at = line.rfind('@');
  if (at == kNowhere || !StartsProgram(line.substr(at)) ||
      WithoutIndent(line.substr(0, at)).empty())
    return kNowhere;
  const std::string_view rest = line.substr(at, line.find_last_not_of(" \t") + 1 - at);
  const bool is_alone =
      rest.ends_with(')') || (IsNameCharacter(rest.back()) && rest.find(' ') == kNowhere);
  return is_alone ? at : kNowhere;
}

bool ContinuesDefinition(std::string_view line) {
  line = WithoutIndent(line);
  return line.starts_with("def ") || line.starts_with("class ") || line.starts_with('@');
}

}  // namespace

std::optional<std::string> WithoutPrefixes(const SourceText& source,
                                           std::span<const size_t> lines) {
  const size_t count = source.line_starts().size();
  std::set<std::string> shapes;
  // A logger that prints a whole dump in one message prefixes only its first line.
  std::set<size_t> first_lines;
  for (const size_t index : lines) {
    const std::string_view line = source.Line(index);
    const size_t at = ProgramAfterPrefix(line);
    if (at == kNowhere || index + 1 == count) continue;
    const std::string_view prefix = line.substr(0, at);
    const std::string shape = ShapeOf(prefix);
    const std::string_view next = source.Line(index + 1);
    const size_t length = LengthOf(shape, next);
    const auto refuse = [&](std::string_view why) {
      source.Fail(source.line_starts()[index],
                  Concat("this program has the prefix ", Quote(prefix, 60), ", ", why));
    };
    if (shape == "+" || shape == "-") {
      refuse("as in a patch, which holds two versions; give each version as a file of its own");
    } else if (length != kNowhere && ContinuesDefinition(next.substr(length))) {
      shapes.insert(shape);
      if (shapes.size() > kMostPrefixes) refuse("one of too many in this file; remove them");
    } else if (ContinuesDefinition(next)) {
      first_lines.insert(index);
    } else if (next.find("def ") != kNowhere || next.find("class ") != kNowhere) {
      refuse("and the next line has another; remove the prefixes");
    }
  }
  if (shapes.empty() && first_lines.empty()) return std::nullopt;
  std::string text;
  text.reserve(source.view().size());
  for (size_t index = 0; index < count; ++index) {
    const std::string_view line = source.Line(index);
    size_t cut = first_lines.contains(index) ? ProgramAfterPrefix(line) : 0;
    if (cut > 0) {
      const std::string_view next = source.Line(index + 1);
      text += next.substr(0, next.size() - WithoutIndent(next).size());
    }
    for (const std::string& shape : shapes) {
      if (const size_t length = LengthOf(shape, line); length != kNowhere)
        cut = std::max(cut, length);
    }
    text += line.substr(cut);
    text += '\n';
  }
  return text;
}

}  // namespace irlens
