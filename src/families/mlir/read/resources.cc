#include "families/mlir/read/resources.h"

#include <vector>

#include "families/mlir/nodes.h"
#include "graph/text.h"

namespace irlens::mlir {
namespace {

// A section, a dialect, and then the keys.
constexpr size_t kMostLevels = 2;

Token ReadSection(const Lexer& lexer, Token token, std::map<std::string, Token>& resources) {
  std::vector<std::string> prefixes = {""};
  for (token = lexer.After(token);; token = lexer.After(token)) {
    if (token.kind == ',') continue;
    if (token.kind == (prefixes.size() > 1 ? '}' : kind::kCloseMetadata)) {
      prefixes.pop_back();
      if (prefixes.empty()) return token;
      continue;
    }
    const Token key = token;
    if (key.kind != kind::kWord && key.kind != kind::kDottedWord && key.kind != kind::kString) {
      lexer.Expected("the name of a resource", key);
    }
    if (token = lexer.After(key); token.kind != ':') lexer.Expected("\":\"", token);
    const std::string path = Concat(prefixes.back(), Unquoted(lexer.TextOf(key)));
    token = lexer.After(token);
    if (token.kind == '{' && prefixes.size() <= kMostLevels) {
      prefixes.push_back(path + '.');
    } else if (token.kind != kind::kString && token.kind != kind::kWord) {
      lexer.Expected("the value of a resource", token);
    } else if (lexer.TextOf(resources.emplace(path, token).first->second) != lexer.TextOf(token)) {
      lexer.Fail(key.begin, Concat("the resource ", Quote(lexer.TextOf(key)), " is defined twice"));
    }
  }
}

}  // namespace

std::map<std::string, Token> ReadResources(const Lexer& lexer) {
  std::map<std::string, Token> resources;
  for (Token token = lexer.First(); token.kind != kind::kEnd; token = lexer.After(token)) {
    if (token.kind == kind::kOpenMetadata) token = ReadSection(lexer, token, resources);
  }
  return resources;
}

}  // namespace irlens::mlir
