#pragma once

#include <string_view>
#include <vector>

#include "families/tvm/script/syntax/syntax.h"
#include "graph/text.h"

// Python that TVM never prints has no kind in the syntax tree. It is a "form": a call of a name in
// angle brackets, which no program can have. `raise e` is `<raise>(e)`, `a in b` is `<in>(a, b)`,
// and `try:` is `with <try>():`.

namespace irlens {

inline SyntaxId MakeForm(SyntaxTree& tree, std::string_view word, SyntaxTree::Items parts = {}) {
  return tree.Call(tree.Name(Concat('<', word, '>')), parts);
}

// "raise" for `<raise>(e)`. Empty unless `id` is a form.
inline std::string_view FormOf(const SyntaxTree& tree, SyntaxId id) {
  if (tree[id].kind != SyntaxKind::kCall) return {};
  const SyntaxId callee = tree.Child(id, 0);
  const std::string_view name = tree.TextOf(callee);
  const bool is_form = tree[callee].kind == SyntaxKind::kName && name.starts_with('<');
  return is_form ? name.substr(1, name.size() - 2) : std::string_view();
}

namespace form {
// `x = <import>("a.b")` binds x to what that dotted path names. Without a target: `from a import
// *`.
inline constexpr std::string_view kImport = "import";
// `<comprehension>("[", <each>(iterable, target), condition, ..., element)`.
inline constexpr std::string_view kComprehension = "comprehension";
inline constexpr std::string_view kEach = "each";
// `<f>(text, name...)`: an f-string as it is written, and the words in it that may be variables.
inline constexpr std::string_view kFormatted = "f";
// `<case>(text, name...)`: the same for a pattern, whose names may be bound by it.
inline constexpr std::string_view kCase = "case";
// `<unread>(text, name...)`: the same for lines that are not Python.
inline constexpr std::string_view kUnread = "unread";
inline constexpr std::string_view kWalrus = ":=";
}  // namespace form

// The words of `text` that could be names, in order.
std::vector<std::string_view> WordsIn(std::string_view text);

// A form that keeps `text` as it is written, followed by a name for each of `words`.
SyntaxId MakeWritten(SyntaxTree& tree, std::string_view word, std::string_view text,
                     const std::vector<std::string_view>& words);

}  // namespace irlens
