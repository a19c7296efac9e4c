#include "families/tvm/family.h"

#include "families/tvm/call_rules.h"
#include "families/tvm/hash/release_hash.h"
#include "families/tvm/json/load_graph.h"
#include "families/tvm/outline.h"
#include "families/tvm/schemas/storage.h"
#include "families/tvm/script/file/log.h"
#include "families/tvm/script/file/notebook.h"
#include "families/tvm/script/file/top_level.h"
#include "families/tvm/script/print/print.h"
#include "families/tvm/script/print/reader.h"
#include "families/tvm/script/read/counterpart.h"
#include "families/tvm/script/read/not_compared.h"
#include "families/tvm/script/read/read_script.h"
#include "families/tvm/script/read/script_nodes.h"
#include "families/tvm/words.h"
#include "graph/error.h"
#include "graph/text.h"

namespace irlens {
namespace {

constexpr std::string_view kSymbolAttribute = "global_symbol";

std::string_view WithoutLeadingSpace(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

bool IsJsonObject(std::string_view text) { return WithoutLeadingSpace(text).starts_with('{'); }

// These are often taken for dumps, and would otherwise fail as malformed TVMScript.
void RefuseLookalikes(std::string_view text) {
  const bool is_relay = text.starts_with("#[version") || text.starts_with("def @");
  if (!is_relay && !text.starts_with('\x80')) return;
  throw Error(errc::kUnknownFormat,
              Concat("it is ", is_relay ? "Relay text" : "a Python pickle",
                     ", which irlens does not read; write the module with tvm.ir.save_json"));
}

// What graphs and text have in common.
class TvmBase : public Family {
 public:
  TvmBase(Facts facts, Catalog& catalog) : Family(facts), catalog_(catalog) {}

  [[nodiscard]] std::optional<TypeOutline> OutlineOf(const Type& type) const override {
    return TvmOutlineOf(type);
  }
  [[nodiscard]] std::unique_ptr<CallRules> CallRulesFor(const Graph& graph) const override {
    return MakeTvmCallRules(graph);
  }
  [[nodiscard]] std::unique_ptr<Words> WordsFor(const Graph& graph) const override {
    return MakeTvmWords(graph);
  }

  [[nodiscard]] Document Show(const Graph& graph, const Subject& subject,
                              const ShowOptions& options) const override {
    const PrintOptions print{.is_explicit = options.is_explicit,
                             .with_spans = options.with_spans,
                             .with_surroundings = options.with_surroundings,
                             .tensor_digests = options.tensor_digests};
    if (!subject.symbol) return {graph, Print(graph, subject.root, print)};
    const ModuleRule& rule = *graph.TypeOf(subject.root).module;
    const Member member = MemberAt(graph, graph.FieldOf(subject.root, rule.members),
                                   subject.symbol->steps.back().position, rule.name_field);
    return {graph, PrintMember(graph, subject.root, member, print)};
  }

 protected:
  [[nodiscard]] Catalog& catalog() const { return catalog_; }
  [[nodiscard]] const Schema& ScriptSchema() const { return *catalog_.ForRelease(kScriptRelease); }

 private:
  Catalog& catalog_;
};

class GraphFamily : public TvmBase {
 public:
  explicit GraphFamily(Catalog& catalog)
      : TvmBase({.name = kTvmFamily,
                 .title = "TVM",
                 .symbol_attribute = kSymbolAttribute,
                 .common_family = kScriptFamily},
                catalog) {}

  [[nodiscard]] bool Recognizes(std::string_view text) const override { return IsJsonObject(text); }
  Loaded Load(Graph& graph, const PaddedText& text, const Schema* schema) const override {
    return LoadGraph(graph, catalog(), text, schema);
  }
  Loaded CommonForm(Graph& graph, Value value, Value other) const override {
    return {ScriptToMatch(graph, ScriptSchema(), value, other), {&ScriptSchema()}};
  }
  [[nodiscard]] std::string_view FunctionName(const Graph& graph, Value value) const override {
    const NodeReader reader(graph);
    const std::span<const Value> entries =
        reader.EntriesOf(reader.Get(reader.Get(value, "attrs"), "__dict__"));
    for (size_t i = 0; i + 1 < entries.size(); i += 2) {
      if (reader.StringOf(entries[i]) == kSymbolAttribute) return reader.StringOf(entries[i + 1]);
    }
    return {};
  }
  [[nodiscard]] uint64_t NativeHash(const Graph& graph, Value value,
                                    const HashOptions& options) const override {
    return HashAsRelease(graph, value, options.compare, options.schema,
                         options.uses_libcxx ? StringHash::kLibcxx : StringHash::kLibstdcxx);
  }
};

class ScriptFamily : public TvmBase {
 public:
  explicit ScriptFamily(Catalog& catalog)
      : TvmBase({.name = kScriptFamily,
                 .title = "TVMScript text",
                 .has_source = true,
                 .is_approximate = true,
                 .symbol_attribute = kSymbolAttribute,
                 .common_family = kScriptFamily},
                catalog) {}

  [[nodiscard]] bool Recognizes(std::string_view text) const override {
    return !IsJsonObject(text) || IsNotebook(text);
  }
  Loaded Load(Graph& graph, const PaddedText& text, const Schema* schema) const override {
    return LoadPiece(graph, text, schema, 1);
  }
  Loaded LoadPiece(Graph& graph, const PaddedText& text, const Schema* /*schema*/,
                   uint32_t first_line) const override {
    return Open(graph, text, first_line)->ReadWhole();
  }
  std::unique_ptr<ProgramFile> Open(Graph& graph, const PaddedText& text,
                                    uint32_t first_line) const override {
    RefuseLookalikes(WithoutLeadingSpace(text.view()));
    const auto load_metadata = [this](Graph& scratch, std::string_view json) {
      return LoadGraph(scratch, catalog(), PaddedText(json), nullptr).root;
    };
    if (!IsNotebook(text.view()))
      return OpenScript(graph, ScriptSchema(), text.view(), first_line, load_metadata);
    const std::string code = CodeOfNotebook(text);
    if (!LooksLikeScript(code))
      throw Error(errc::kUnknownFormat, "no code cell of this notebook holds TVMScript");
    return OpenScript(graph, ScriptSchema(), code, first_line, load_metadata);
  }
  [[nodiscard]] std::vector<LogEntry> DumpsIn(std::string_view text) const override {
    return IsNotebook(text) ? std::vector<LogEntry>() : DumpsInTvmLog(text);
  }

  std::optional<Loaded> AlignedWith(Graph& graph, Value value, Value other) const override {
    const std::optional<Value> copy = ScriptAlignedWith(graph, value, other);
    return copy ? std::optional<Loaded>({*copy, {&ScriptSchema()}}) : std::nullopt;
  }
  [[nodiscard]] std::vector<std::string> NotCompared(const Graph& graph, Value lhs,
                                                     Value rhs) const override {
    return NotComparedInScripts(graph, lhs, rhs);
  }
  [[nodiscard]] std::string_view FunctionName(const Graph& graph, Value value) const override {
    return ScriptKind(graph, value) == "Def" ? StringIn(graph, ScriptField(graph, value, "name"))
                                             : "";
  }
  // The reader gives the keys of dicts today's prefix.
  [[nodiscard]] std::vector<std::string> SpellingsOf(std::string_view name) const override {
    constexpr std::string_view kOldPrefix = "tir.";
    if (!name.starts_with(kOldPrefix)) return {std::string(name)};
    return {std::string(name), Concat("tirx.", name.substr(kOldPrefix.size()))};
  }
  [[nodiscard]] uint64_t NativeHash(const Graph& /*graph*/, Value /*value*/,
                                    const HashOptions& /*options*/) const override {
    throw Error(errc::kUnknownHash, "TVM's hash needs a JSON dump; text has only a fingerprint");
  }
};

}  // namespace

std::unique_ptr<Family> MakeTvmFamily(Catalog& catalog) {
  return std::make_unique<GraphFamily>(catalog);
}

std::unique_ptr<Family> MakeScriptFamily(Catalog& catalog) {
  return std::make_unique<ScriptFamily>(catalog);
}

}  // namespace irlens
