#include "families/tvm/script/file/imports.h"

#include <algorithm>
#include <array>

#include "families/tvm/script/syntax/forms.h"
#include "graph/text_predicates.h"

namespace irlens {
namespace {

using Naming = std::pair<std::string_view, std::string_view>;

constexpr auto kUsualNames = std::to_array<Naming>(
    {{"T", "T"}, {"R", "R"}, {"I", "I"}, {"tir", "T"}, {"tirx", "T"}, {"relax", "R"}});
constexpr auto kModules =
    std::to_array<Naming>({{"tir", "T"}, {"tirx", "T"}, {"relax", "R"}, {"ir", "I"}});
// TVM's printer imports from these, and a name means one thing in all of them.
constexpr auto kPlainPackages = std::to_array<std::string_view>(
    {"tvm", "tvm.script", "tvm.tirx.layout", "tilelang", "typing", "__future__"});

std::string_view Lookup(std::span<const Naming> table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Naming::first);
  return found != table.end() ? found->second : std::string_view();
}

std::string_view LastPart(std::string_view path) { return path.substr(path.rfind('.') + 1); }

std::string_view DialectAt(std::string_view name, std::string_view path) {
  if (!Imports::IsFromCompiler(path)) return {};
  if (Imports::IsTileLang(path))
    return name != LastPart(path) && path.find(".language") != std::string_view::npos &&
                   (name == "T" || path.ends_with(".language"))
               ? "T"
               : "";
  // `from tvm import ir` is not the dialect.
  return name == "ir" ? "" : Lookup(kModules, LastPart(path));
}

}  // namespace

bool Imports::IsFromCompiler(std::string_view path) {
  const std::string_view root = path.substr(0, path.find('.'));
  return root == "tvm" || root == "tilelang";
}

bool Imports::IsTileLang(std::string_view path) {
  return path.substr(0, path.find('.')) == "tilelang" || path.starts_with("tvm.tl.");
}

void Imports::NoteComments(const SourceText& source) {
  constexpr std::string_view kStart = "# from tvm.script import ";
  const std::string_view text = source.view();
  for (size_t at = text.find(kStart); at != std::string_view::npos; at = text.find(kStart, at)) {
    at += kStart.size();
    const size_t end = std::min(text.find('\n', at), text.size());
    const std::vector<std::string_view> words = WordsIn(text.substr(at, end - at));
    at = end;
    if (words.size() != 3 || !DialectOf(words[2]).empty() || !PathOf(words[2]).empty()) continue;
    dialects_.emplace(words[2], Lookup(kModules, words[0]));
  }
}

void Imports::Note(std::string_view name, std::string_view path) {
  paths_.emplace(name, path);
  if (const std::string_view dialect = DialectAt(name, path); !dialect.empty())
    dialects_.emplace(name, dialect);
}

std::string_view Imports::DialectOf(std::string_view name) const {
  const auto imported = dialects_.find(name);
  return imported != dialects_.end() ? imported->second : Lookup(kUsualNames, name);
}

std::string_view Imports::PathOf(std::string_view name) const {
  const auto found = paths_.find(name);
  return found != paths_.end() ? std::string_view(found->second) : std::string_view();
}

bool Imports::IsPlain(std::string_view name, std::string_view path) const {
  if (const std::string_view dialect = DialectAt(name, path); !dialect.empty())
    return dialect == DialectOf(name);
  return name == path ||
         (name == LastPart(path) && IsOneOf(kPlainPackages, path.substr(0, path.rfind('.'))));
}

std::string_view ImportedPath(const SyntaxTree& tree, SyntaxId statement) {
  const SyntaxId value = tree.Child(statement, tree[statement].kind == SyntaxKind::kAssign ? 1 : 0);
  return FormOf(tree, value) == form::kImport ? tree.TextOf(tree.Child(value, 1)) : "";
}

}  // namespace irlens
