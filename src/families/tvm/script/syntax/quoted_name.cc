#include "families/tvm/script/syntax/quoted_name.h"

#include <algorithm>
#include <array>

#include "families/tvm/script/syntax/escape.h"
#include "graph/text_predicates.h"

namespace irlens {
namespace {

// Those that the parser acts on, sorted.
constexpr auto kKeywords = std::to_array<std::string_view>(
    {"False",    "None", "True", "and",    "as",     "assert", "class", "def", "elif",
     "else",     "for",  "from", "global", "if",     "import", "in",    "is",  "lambda",
     "nonlocal", "not",  "or",   "pass",   "return", "while",  "with"});

}  // namespace

bool IsIdentifier(std::string_view name) {
  const auto is_plain = [](char c) {
    return IsDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  };
  return !name.empty() && !IsDigit(name[0]) && std::ranges::all_of(name, is_plain) &&
         !std::ranges::binary_search(kKeywords, name);
}

bool IsDottedName(std::string_view name) {
  for (size_t dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.')) {
    if (!IsIdentifier(name.substr(0, dot))) return false;
    name.remove_prefix(dot + 1);
  }
  return IsIdentifier(name);
}

std::string QuotedName(std::string_view name) {
  std::string escaped;
  AppendEscaped(escaped, name, true);
  std::string quoted(1, kNameQuote);
  for (const char c : escaped) {
    if (c == kNameQuote) {
      quoted += "\\x60";
    } else {
      quoted += c;
    }
  }
  return quoted + kNameQuote;
}

}  // namespace irlens
