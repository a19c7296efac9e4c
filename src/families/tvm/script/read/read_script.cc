#include "families/tvm/script/read/read_script.h"

#include <optional>

#include "families/tvm/script/read/resolver.h"
#include "graph/text.h"

namespace irlens {
namespace {

class ScriptPrograms : public ProgramFile {
 public:
  ScriptPrograms(Graph& graph, const Schema& schema, SourceText source, Metadata metadata)
      : schema_(schema),
        file_(std::move(source)),
        metadata_(std::move(metadata)),
        maker_(graph, schema, file_.source()),
        resolver_(maker_, file_, metadata_) {
    const Surroundings& around = file_.surroundings();
    const bool are_bare = HaveBareNames(around, file_.programs());
    for (const Program& program : file_.programs()) {
      Add(program, std::string(are_bare ? OwnName(around, program) : program.name), program.name,
          false);
      for (const Program& member : program.members)
        Add(member, (are_bare ? "" : program.name + '.') + member.name,
            Concat(program.name, '.', member.name), true);
    }
  }

  [[nodiscard]] std::span<const Entry> entries() const override { return entries_; }
  Loaded ReadWhole() override { return {resolver_.ReadFile(), {&schema_}}; }
  Loaded Read(size_t entry) override {
    return {resolver_.ReadProgram(*programs_[entry]), {&schema_}};
  }

 private:
  void Add(const Program& program, std::string name, std::string full_name, bool is_part) {
    const SyntaxId syntax = file_.surroundings()[program.site.statement].syntax;
    const uint32_t line = file_.source().PositionOf(file_.tree()[syntax].source.begin).line;
    entries_.push_back({std::move(name), std::move(full_name), line, is_part});
    programs_.push_back(&program);
  }

  const Schema& schema_;
  ScriptFile file_;
  Metadata metadata_;
  NodeMaker maker_;
  Resolver resolver_;
  std::vector<Entry> entries_;
  std::vector<const Program*> programs_;
};

}  // namespace

std::unique_ptr<ProgramFile> OpenScript(Graph& graph, const Schema& script_schema,
                                        std::string_view text, uint32_t first_line,
                                        Metadata::Loader load_metadata) {
  SourceText source(text, first_line);
  RefuseOtherText(source);
  return std::make_unique<ScriptPrograms>(graph, script_schema, std::move(source),
                                          Metadata(graph, std::move(load_metadata)));
}

Value ReadPrinted(Graph& graph, const Schema& script_schema, Value value, Habits habits,
                  KeptMetadata kept) {
  Metadata metadata(graph);
  PrintOptions options{.with_spans = false, .quotes_names = true, .habits = habits};
  if (kept != KeptMetadata::kNone) {
    options.on_metadata = [&](std::string_view kind, size_t number, Value entry) {
      metadata.Add(kind, number, graph, entry, kept == KeptMetadata::kTensorsAndStrings);
    };
  }
  const std::string text = Print(graph, value, options).text;
  try {
    return ScriptPrograms(graph, script_schema, SourceText(text), std::move(metadata))
        .ReadWhole()
        .root;
  } catch (const Error& error) {
    if (error.code != errc::kSyntax) throw;
    throw Error(errc::kNotComparable,
                Concat("the two sides can only be compared as TVMScript, and one is too ill-formed "
                       "to print as that: in its printed text, ",
                       error.what()));
  }
}

}  // namespace irlens
