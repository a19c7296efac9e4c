#include "families/mlir/read/boundaries.h"

#include <algorithm>
#include <array>
#include <utility>

namespace irlens::mlir {
namespace {

// A parent may print its children without their dialect. Those with results need no list; these
// are the usual others, each with the kinds of token that may follow it. Empty stands for any.
constexpr std::array<std::pair<std::string_view, std::string_view>, 15> kBareNames = {{
    {"return", ""},
    {"yield", ""},
    {"module", "@{w"},
    {"func", "@w"},
    {"call", "@"},
    {"call_indirect", "%"},
    {"call_opaque", "\""},
    {"verbatim", "\""},
    {"assign", "%"},
    {"for", "%"},
    {"if", "%"},
    {"switch", "%"},
    {"rewrite", "%{"},
    {"replace", "%"},
    {"erase", "%"},
}};

bool IsTerminator(std::string_view word) {
  return word.ends_with("return") || word.ends_with("yield") || word.ends_with(".terminator");
}

}  // namespace

bool IsSurelyOpName(const Lexer& lexer, Token token) {
  if (token.kind == kind::kDottedWord) return true;
  const std::string_view text = lexer.TextOf(token);
  if (token.kind == kind::kString) {
    return lexer.After(token).kind == '(' && text.find('.') != std::string_view::npos;
  }
  if (token.kind != kind::kWord || text.ends_with('>')) return false;
  return std::ranges::any_of(kBareNames, [&](const auto& bare) {
    return bare.first == text &&
           (bare.second.empty() ||
            bare.second.find(lexer.After(token).kind) != std::string_view::npos);
  });
}

bool NamesOpAfterResults(const Lexer& lexer, Token token) {
  if (token.kind == kind::kString) return lexer.After(token).kind == '(';
  if (token.kind != kind::kWord) return token.kind == kind::kDottedWord;
  // These start attributes, or the bounds of `affine.for`.
  constexpr std::array<std::string_view, 6> kValues = {"max",  "min",   "affine_map",
                                                       "true", "false", "dense"};
  return std::ranges::find(kValues, lexer.TextOf(token)) == kValues.end();
}

bool AwaitsMore(const Lexer& lexer, Token token) {
  switch (token.kind) {
    case ',':
    case '=':
    case ':':
    case kind::kArrow:
      return true;
    default:
      // `stablehlo.reduce(...) applies stablehlo.add`
      return token.kind == kind::kWord && lexer.TextOf(token) == "applies";
  }
}

Braces BracesAt(const Lexer& lexer, Token before, Token brace) {
  Token first = lexer.After(brace);
  if (first.kind == '^') return Braces::kRegion;
  if (first.kind == '%') {
    // A list of results, and not the sizes in `tensor<?xf32>{%n}`.
    while (first.kind == '%' || first.kind == ',' || first.kind == ':' ||
           first.kind == kind::kNumber) {
      first = lexer.After(first);
    }
    return first.kind == '=' ? Braces::kRegion : Braces::kGroup;
  }
  if (lexer.TextOf(before) == "attributes") return Braces::kGroup;
  if (first.kind == '}') return before.kind == '=' ? Braces::kGroup : Braces::kRegion;
  if (!IsSurelyOpName(lexer, first)) return Braces::kGroup;
  const char second = lexer.After(first).kind;
  if (second == '}') return IsTerminator(lexer.TextOf(first)) ? Braces::kRegion : Braces::kOneWord;
  return second == '=' || second == ',' ? Braces::kGroup : Braces::kRegion;
}

}  // namespace irlens::mlir
