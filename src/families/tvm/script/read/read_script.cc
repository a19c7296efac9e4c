#include "families/tvm/script/read/read_script.h"

#include "families/tvm/script/print/print.h"
#include "families/tvm/script/read/resolver.h"
#include "families/tvm/script/read/surroundings.h"
#include "graph/text.h"

namespace irlens {
namespace {

void RefuseOtherText(std::string_view text) {
  if (text.find("#[version = ") != std::string_view::npos ||
      text.find("def @") != std::string_view::npos) {
    throw Error(errc::kUnknownFormat,
                "it is Relay text, which irlens does not read; it reads TVMScript and JSON graphs");
  }
  if (LooksLikeScript(text)) return;
  const std::string_view start =
      text.substr(std::min(text.find_first_not_of(" \t\n"), text.size()));
  throw Error(errc::kUnknownFormat,
              Concat("it starts with ", Quote(start, 20),
                     "; expected TVMScript, or a JSON graph as tvm.ir.save_json writes it"));
}

Value Read(Graph& graph, const Schema& script_schema, const SourceText& source) {
  SyntaxTree tree;
  const Program program = FindProgram(source, tree);
  NodeMaker maker(graph, script_schema, source);
  return Resolver(maker, source, tree, program).Run();
}

}  // namespace

Value ReadScript(Graph& graph, const Schema& script_schema, std::string_view text) {
  const SourceText source(text);
  RefuseOtherText(source.view());
  return Read(graph, script_schema, source);
}

Value ReadPrinted(Graph& graph, const Schema& script_schema, Value value) {
  const PrintOptions options{.with_spans = false, .quotes_names = true};
  const SourceText source(Print(graph, value, options).text);
  try {
    return Read(graph, script_schema, source);
  } catch (const Error& error) {
    if (error.code != errc::kSyntax) throw;
    throw Error(errc::kNotComparable,
                Concat("the two sides can only be compared as TVMScript, and one is too ill-formed "
                       "to print as that: in its printed text, ",
                       error.what()));
  }
}

}  // namespace irlens
