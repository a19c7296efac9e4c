// A whole family in one file. It gets loading, equality, a diff with excerpts and a call graph from
// the pipelines of api/, none of which knows about it. Its text is:
//
//   func twice a
//     b = add a a
//     c = call @half b
#include <gmock/gmock.h>

#include <iterator>
#include <map>
#include <sstream>

#include "analysis/components.h"
#include "api/compare.h"
#include "api/load.h"
#include "api/modules.h"
#include "family/outline.h"
#include "graph/describe.h"
#include "graph/text.h"
#include "support/toy_ir.h"

namespace irlens {
namespace {

using testing::ElementsAre;

enum FunctionField : FieldIndex { kParams, kBody };
enum OperationField : FieldIndex { kOpcode, kCallee, kOperands, kResult };

struct SsaTypes {
  explicit SsaTypes(TypeTable& table) {
    auto owned = std::make_unique<Schema>();
    owned->family = "ssa";
    schema = &table.AddSchema(std::move(owned));
    const auto add = [&](const char* key, NodeKind kind,
                         const std::vector<std::pair<const char*, Role>>& fields) {
      Type type;
      type.key = key;
      type.schema = schema;
      type.kind = kind;
      for (const auto& [name, role] : fields) type.fields.push_back({name, role, {}, {}});
      type.children = DefaultChildren(type.fields);
      if (type.key == "ssa.Module") type.module = ModuleRule{0, 1, "name"};
      return &table.Add(std::move(type));
    };
    value = add("ssa.Value", NodeKind::kVar, {{"name", Role::kIgnore}});
    global = add("ssa.Global", NodeKind::kVar, {{"name", Role::kUse}});
    // TVM has a type whose key ends like this one's, with other rules.
    operation = add("ssa.Call", NodeKind::kTree,
                    {{"opcode", Role::kUse},
                     {"callee", Role::kUse},
                     {"operands", Role::kUse},
                     {"result", Role::kDef}});
    function =
        add("ssa.Function", NodeKind::kTree, {{"params", Role::kDef}, {"steps", Role::kUse}});
    module = add("ssa.Module", NodeKind::kTree,
                 {{"functions", Role::kIgnore}, {"index", Role::kIgnore}});
  }

  const Schema* schema;
  const Type *value, *global, *operation, *function, *module;
};

class SsaReader {
 public:
  SsaReader(Graph& graph, const SsaTypes& types) : graph_(graph), types_(types) {}

  Value Read(std::string_view text) {
    std::istringstream lines{std::string(text)};
    for (std::string line; std::getline(lines, line);) {
      std::istringstream in(line);
      std::vector<std::string> words{std::istream_iterator<std::string>(in), {}};
      if (words[0] == "func") {
        EndFunction();
        name_ = words[1];
        params_ = Array(Variables(std::span(words).subspan(2)));
        continue;
      }
      const bool is_call = words[2] == "call";
      const Value callee = is_call ? Named(*types_.global, words[3].substr(1), globals_) : Value();
      const Value operands = Array(Variables(std::span(words).subspan(is_call ? 4 : 3)));
      const Value result = Named(*types_.value, words[0], locals_);
      body_.push_back(
          Make(*types_.operation, {graph_.AddString(words[2]), callee, operands, result}));
    }
    EndFunction();
    return Make(*types_.module, {graph_.AddContainer(Tag::kMap, functions_),
                                 graph_.AddContainer(Tag::kMap, index_)});
  }

 private:
  Value Make(const Type& type, std::initializer_list<Value> fields) {
    return graph_.AddObject(type, fields);
  }
  Value Array(const std::vector<Value>& items) { return graph_.AddContainer(Tag::kArray, items); }
  Value Named(const Type& type, const std::string& name, std::map<std::string, Value>& known) {
    if (!known.contains(name)) known[name] = Make(type, {graph_.AddString(name)});
    return known[name];
  }
  std::vector<Value> Variables(std::span<const std::string> names) {
    std::vector<Value> variables;
    for (const std::string& name : names) variables.push_back(Named(*types_.value, name, locals_));
    return variables;
  }
  void EndFunction() {
    if (name_.empty()) return;
    const Value global = Named(*types_.global, name_, globals_);
    functions_.insert(functions_.end(), {global, Make(*types_.function, {params_, Array(body_)})});
    index_.insert(index_.end(), {graph_.AddString(name_), global});
    body_.clear();
    locals_.clear();
  }

  Graph& graph_;
  const SsaTypes& types_;
  std::map<std::string, Value> globals_, locals_;
  std::vector<Value> functions_, index_, body_;
  std::string name_;
  Value params_;
};

class SsaWriter {
 public:
  SsaWriter(const Graph& graph, Value root) : graph_(graph) {
    listing_.spans.push_back({0, 0, kNoSpan, root});
  }

  void Function(const Symbol& symbol) {
    if (!listing_.text.empty()) listing_.text += '\n';
    Begin(symbol.value, span_flag::kStatement);
    listing_.text += "func " + symbol.name;
    Variables(graph_.FieldOf(symbol.value, kParams), span_flag::kDefinition);
    for (const Value operation : graph_.ItemsOf(graph_.FieldOf(symbol.value, kBody))) {
      listing_.text += "\n  ";
      Begin(operation, span_flag::kStatement);
      Word("", graph_.FieldOf(operation, kResult), span_flag::kDefinition);
      Word(" = ", graph_.FieldOf(operation, kOpcode), 0);
      if (const Value callee = graph_.FieldOf(operation, kCallee); !callee.is_none())
        Word(" @", callee, 0);
      Variables(graph_.FieldOf(operation, kOperands), span_flag::kUse);
      End();
    }
    End();
  }

  Document Finish() && {
    End();
    return {graph_, std::move(listing_)};
  }

 private:
  void Begin(Value value, uint8_t flags) {
    listing_.spans.push_back({static_cast<uint32_t>(listing_.text.size()), 0, open_, value, flags});
    open_ = static_cast<SpanIndex>(listing_.spans.size() - 1);
  }
  void End() {
    listing_.spans[open_].end = static_cast<uint32_t>(listing_.text.size());
    open_ = listing_.spans[open_].parent;
  }
  void Word(const char* before, Value value, uint8_t flags) {
    listing_.text += before;
    Begin(value, flags);
    listing_.text +=
        graph_.TagOf(value) == Tag::kString ? graph_.BytesOf(value) : *NameOf(graph_, value);
    End();
  }
  void Variables(Value array, uint8_t flags) {
    for (const Value variable : graph_.ItemsOf(array)) Word(" ", variable, flags);
  }

  const Graph& graph_;
  Listing listing_;
  SpanIndex open_ = 0;
};

class SsaCalls : public CallRules {
 public:
  SsaCalls(const Graph& graph, const SsaTypes& types) : graph_(graph), types_(types) {}

  FieldUse UseOf(const Type& type, FieldIndex field) override {
    if (&type == types_.function) return field == kBody ? FieldUse::kCode : FieldUse::kNone;
    return field == kCallee ? FieldUse::kCallee : FieldUse::kNone;
  }
  std::optional<Mention> MentionIn(Value value, FieldUse /*use*/) override {
    if (graph_.FindType(value) != types_.global) return std::nullopt;
    return Mention{value, NameOf(graph_, value)};
  }
  FunctionKind KindOf(Value /*function*/) override { return {.name = "func"}; }

 private:
  const Graph& graph_;
  const SsaTypes& types_;
};

class SsaFamily : public Family {
 public:
  explicit SsaFamily(TypeTable& table)
      : Family({.name = "ssa", .title = "toy SSA"}), types_(table) {}

  [[nodiscard]] bool Recognizes(std::string_view text) const override {
    return text.starts_with("func ");
  }
  Loaded Load(Graph& graph, const PaddedText& text, const Schema* /*schema*/) const override {
    return {SsaReader(graph, types_).Read(text.view()), {types_.schema}};
  }
  [[nodiscard]] std::optional<TypeOutline> OutlineOf(const Type& type) const override {
    if (&type != types_.function) return std::nullopt;
    TypeOutline outline;
    outline.sections = {Section::kBlock, Section::kBlock};
    outline.is_open = true;
    return outline;
  }
  [[nodiscard]] std::unique_ptr<CallRules> CallRulesFor(const Graph& graph) const override {
    return std::make_unique<SsaCalls>(graph, types_);
  }
  [[nodiscard]] Document Show(const Graph& graph, const Subject& subject,
                              const ShowOptions& /*options*/) const override {
    SsaWriter writer(graph, subject.symbol ? subject.symbol->value : subject.root);
    for (const Symbol& symbol :
         subject.symbol ? std::vector{*subject.symbol} : SymbolsOf(graph, subject.root)) {
      writer.Function(symbol);
    }
    return std::move(writer).Finish();
  }

 private:
  SsaTypes types_;
};

constexpr std::string_view kProgram = R"(func even n
  m = dec n
  r = call @odd m
func main x y
  s = add x x
  t = mul s y
  u = call @even t
func odd n
  m = dec n
  r = call @even m)";

class ToySsa : public ToyIr {
 protected:
  ToySsa() { workspace_.Register(std::make_unique<SsaFamily>(types_)); }

  Value Read(std::string_view text) { return Load(workspace_, PaddedText(text)).root; }
  Value Edited(std::string_view from, std::string_view to) {
    std::string text(kProgram);
    return Read(text.replace(text.find(from), from.size(), to));
  }

  // The lines of a site, with its marks in brackets.
  static std::string Marked(const std::string& text, const Site& site) {
    std::vector<std::string> lines;
    std::istringstream in(text);
    for (std::string line; std::getline(in, line);) lines.push_back(line);
    for (auto mark = site.marks.rbegin(); mark != site.marks.rend(); ++mark) {
      lines[mark->line].insert(mark->end, "]").insert(mark->start, "[");
    }
    std::string shown;
    for (const uint32_t line : site.lines) shown += lines[line];
    return shown;
  }

  // "label: left | right" for each change, all of which are in one function.
  std::vector<std::string> ChangesTo(Value edited) {
    const Report report = ExplainValues(workspace_, {Read(kProgram), edited}, options_).report;
    std::vector<std::string> shown;
    for (const LocatedChange& change : report.changes) {
      const auto& texts = report.texts.begin()->second.texts;
      shown.push_back(Concat(change.plain.label, ':', Marked(*texts[0], *change.plain.sites[0]),
                             " |", Marked(*texts[1], *change.plain.sites[1])));
    }
    return shown;
  }
};

TEST_F(ToySsa, IsRecognisedByItsContentAndShownAsItsOwnText) {
  const Value module = Read(kProgram);
  EXPECT_EQ(workspace_.FamilyOf(module).facts().name, "ssa");
  EXPECT_EQ(workspace_.families.Show(graph_, {module}).text(), kProgram);
  EXPECT_EQ(workspace_.FamilyOf(Read("def f():\n  T.evaluate(0)")).facts().name, "tvmscript");
}

TEST_F(ToySsa, NamesOfValuesDoNotCountButTheirWiringDoes) {
  const Value renamed = Edited("s = add x x\n  t = mul s y", "k = add x x\n  t = mul k y");
  EXPECT_TRUE(Equal(Read(kProgram), renamed));
  EXPECT_EQ(FingerprintOf(Read(kProgram)), FingerprintOf(renamed));
  EXPECT_FALSE(Equal(Read(kProgram), Edited("mul s y", "mul x y")));
}

TEST_F(ToySsa, ADiffMarksTheOccurrenceThatChanged) {
  EXPECT_THAT(ChangesTo(Edited("add x x", "add x y")),
              ElementsAre("s:  s = add x [x] |  s = add x [y]"));
  EXPECT_THAT(ChangesTo(Edited("mul", "div")), ElementsAre("t:  t = [mul] s y |  t = [div] s y"));
}

TEST_F(ToySsa, AnInsertedOperationIsOneChange) {
  EXPECT_THAT(ChangesTo(Edited("  t = mul", "  v = neg y\n  t = mul")),
              ElementsAre("v: |  v = neg y"));
}

TEST_F(ToySsa, AMismatchHasAnExcerptOfItsFunction) {
  const auto excerpt =
      ExcerptOfMismatch(workspace_, {Read(kProgram), Edited("mul", "div")}, options_);
  ASSERT_TRUE(excerpt);
  EXPECT_TRUE(excerpt->texts[1].starts_with("func main x y\n"));
  Site site = *excerpt->location.sites[1];
  site.lines = {site.line};
  EXPECT_EQ(Marked(excerpt->texts[1], site), "  t = [div] s y");
}

TEST_F(ToySsa, HasACallGraphWithItsRecursion) {
  CallGraph calls = CallGraphOf(workspace_, Read(kProgram), {});
  std::vector<std::string> edges;
  for (const CallGraph::Link& link : DirectLinks(calls)) {
    EXPECT_EQ(link.kind, CallGraph::MentionKind::kCall);
    edges.push_back(Concat(calls.functions[link.from].name, '>', calls.functions[link.to].name));
  }
  EXPECT_THAT(edges, ElementsAre("even>odd", "main>even", "odd>even"));
  EXPECT_EQ(calls.functions[0].kind, "func");
  EXPECT_THAT(CyclicComponents(calls.ToDigraph()),
              ElementsAre(testing::UnorderedElementsAre(0, 2)));
}

TEST_F(ToySsa, GetsNoneOfTvmsRulesOrForms) {
  const Value module = Read(kProgram);
  const Value function = workspace_.FamilyOf(module).SymbolsOf(graph_, module)[0].value;
  // TVM's rule for a key that ends in "Function" knows nothing of a field called "steps".
  EXPECT_EQ(Outline(graph_, workspace_.families, {module, module})
                .Of(graph_.TypeOf(function))
                .sections[kBody],
            Section::kBlock);
  const Schema* ssa = graph_.TypeOf(module).schema;
  EXPECT_EQ(
      RefusalOf([&] { ChooseCommonForm(workspace_, {ssa, &workspace_.catalog.Newest()}, false); }),
      "schema-mismatch: toy SSA cannot be compared with TVM");
  EXPECT_EQ(RefusalOf([&] { NativeHash(workspace_, module, {{}, ssa}); }),
            "unknown-hash: toy SSA has no hash of its own, only a fingerprint");
}

}  // namespace
}  // namespace irlens
