#include "families/tvm/script/syntax/forms.h"

#include "families/tvm/script/syntax/lexer.h"
#include "graph/text_predicates.h"

namespace irlens {

std::vector<std::string_view> WordsIn(std::string_view text) {
  std::vector<std::string_view> words;
  for (size_t begin = 0, end = 0; begin < text.size(); begin = ++end) {
    while (end < text.size() && IsNameCharacter(text[end])) ++end;
    if (end > begin && !IsDigit(text[begin])) words.push_back(text.substr(begin, end - begin));
  }
  return words;
}

SyntaxId MakeWritten(SyntaxTree& tree, std::string_view word, std::string_view text,
                     const std::vector<std::string_view>& words) {
  const SyntaxId written = MakeForm(tree, word, {tree.String(text)});
  for (const std::string_view name : words) tree.Append(written, tree.Name(name));
  return written;
}

}  // namespace irlens
