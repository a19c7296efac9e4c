#include "families/tvm/script/file/script_file.h"

#include <numeric>
#include <utility>

#include "families/tvm/script/file/prefix.h"
#include "families/tvm/script/syntax/statement_parser.h"
#include "graph/text.h"

namespace irlens {
namespace {

void RefuseRelay(const SourceText& source) {
  for (size_t i = 0; i < source.line_starts().size(); ++i) {
    const std::string_view line = WithoutIndent(source.Line(i));
    if (line.starts_with("#[version = ") || line.starts_with("def @")) {
      throw Error(
          errc::kUnknownFormat,
          "it is Relay text, which irlens does not read; it reads TVMScript and JSON graphs");
    }
  }
}

}  // namespace

void RefuseOtherText(const SourceText& source) {
  const std::string_view text = source.view();
  if (LooksLikeScript(text)) return;
  RefuseRelay(source);
  const std::string_view start =
      text.substr(std::min(text.find_first_not_of(" \t\n"), text.size()));
  throw Error(errc::kUnknownFormat,
              Concat("it starts with ", Quote(start, 20),
                     "; expected TVMScript, or a JSON graph as tvm.ir.save_json writes it"));
}

ScriptFile::ScriptFile(SourceText source) : source_(std::move(source)) {
  if (TakeOffPrefixes(Parse(false).loose_lines)) Parse(false);
  if (programs_.empty()) ReadWithoutPrograms();
  around_->imports().NoteComments(source_);
}

TopLevel ScriptFile::Parse(bool opens_strings) {
  tree_ = {};
  TopLevel top = ParseTopLevel(source_, tree_, opens_strings);
  around_.emplace(tree_, top.statements);
  programs_ = FindPrograms(*around_);
  return top;
}

bool ScriptFile::TakeOffPrefixes(std::span<const size_t> lines) {
  const std::optional<std::string> bare = WithoutPrefixes(source_, lines);
  if (bare) source_ = SourceText(*bare, source_.first_line());
  return bare.has_value();
}

// The only programs may be in comments or strings. Failing that, all that the text defines counts,
// or else all of the text.
void ScriptFile::ReadWithoutPrograms() {
  std::vector<size_t> lines(source_.line_starts().size());
  std::iota(lines.begin(), lines.end(), 0);
  const SourceText written = source_;
  std::exception_ptr fault;
  try {
    TakeOffPrefixes(lines);
    Parse(true);
    if (!programs_.empty()) return;
  } catch (const Error& error) {
    // An example in a docstring need not be well formed.
    if (error.code != errc::kSyntax) throw;
    fault = std::current_exception();
  }
  source_ = written;
  RefuseRelay(source_);
  if (const TopLevel top = Parse(false); top.passed_over) std::rethrow_exception(top.passed_over);
  programs_ = FindAnyDefinitions(*around_);
  if (!programs_.empty()) return;
  if (fault) std::rethrow_exception(fault);
  fragment_ = ParseStatements(source_, 0, Extent::kToTheEnd, tree_);
}

}  // namespace irlens
