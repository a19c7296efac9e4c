#include "families/mlir/family.h"

#include <algorithm>
#include <optional>

#include "families/mlir/caveats.h"
#include "families/mlir/nodes.h"
#include "families/mlir/parts.h"
#include "families/mlir/passages.h"
#include "families/mlir/read/reader.h"
#include "families/mlir/show.h"
#include "families/mlir/spelling.h"
#include "graph/describe.h"
#include "graph/error.h"
#include "graph/text.h"
#include "graph/whole_number.h"

namespace irlens {
namespace mlir {
namespace {

constexpr size_t kLongestPhrase = 80;
constexpr size_t kLongestTermShown = 1 << 20;

// The variable that stands in for a private symbol's name. None for any other.
Value IdentityOf(const Graph& graph, const NodeTypes& types, Value op) {
  if (!Has(graph, op, kIsPrivate)) return {};
  for (const Value item : graph.ItemsOf(graph.FieldOf(op, kHeader))) {
    const Value map = DictionaryIn(graph, item);
    for (uint32_t i = 0; !map.is_none() && i < graph.EntryCount(map); ++i) {
      const Value name = graph.ValueAt(map, i);
      if (TextOf(graph, graph.KeyAt(map, i)) != kOwnNameKey || graph.FindType(name) != types.symbol)
        continue;
      const Value stand_in = graph.FieldOf(name, kStandIn);
      if (graph.FindType(stand_in) == types.distinct) return graph.FieldOf(stand_in, 0);
    }
  }
  return {};
}

class MlirCalls : public CallRules {
 public:
  MlirCalls(const Graph& graph, const NodeTypes& types) : graph_(graph), types_(types) {}

  FieldUse UseOf(const Type& type, FieldIndex field) override {
    const bool is_code =
        &type == types_.region || (type.schema == types_.schema && field >= kHeader);
    return is_code ? FieldUse::kCode : FieldUse::kNone;
  }
  std::optional<Mention> MentionIn(Value value, FieldUse /*use*/) override {
    if (graph_.FindType(value) != types_.symbol) return std::nullopt;
    const Value target = graph_.FieldOf(value, kTarget);
    if (graph_.TagOf(target) != Tag::kString) return std::nullopt;
    return Mention{.variable = {},
                   .symbol = graph_.BytesOf(target),
                   .may_be_external = true,
                   .is_call = graph_.FieldOf(value, kIsCallee).is_true()};
  }
  [[nodiscard]] bool MapsHoldCode() const override { return true; }
  FunctionKind KindOf(Value /*function*/) override { return {kFamilyName}; }

 private:
  const Graph& graph_;
  const NodeTypes& types_;
};

class MlirWords : public Words {
 public:
  MlirWords(const Graph& graph, const NodeTypes& types) : graph_(graph), types_(types) {}

  std::optional<std::string> ForStatement(Value statement) override {
    if (!types_.IsStatement(graph_, statement)) return std::nullopt;
    std::string name = Printable(Unquoted(graph_.BytesOf(graph_.FieldOf(statement, kName))));
    const std::span<const Value> results = graph_.ItemsOf(graph_.FieldOf(statement, kResults));
    if (const std::string_view symbol = TextOf(graph_, graph_.FieldOf(statement, kListedAs));
        !symbol.empty()) {
      return Concat(name, " @", Printable(symbol));
    }
    if (&graph_.TypeOf(statement) == types_.clause) return "a region";
    if (results.empty()) return name;
    const std::string first = Phrase(results[0]);
    return &graph_.TypeOf(statement) == types_.block ? Concat("the block ", first)
                                                     : Concat(first, " = ", name);
  }
  std::optional<std::string> ForValue(Value value) override {
    return types_.IsStatement(graph_, value) ? ForStatement(value) : Phrase(value);
  }
  // Of `%i = 0 to 8` or `%i = 0 to 8 step 2`.
  std::optional<int64_t> TripCount(Value loop) override {
    const std::span<const Value> header = graph_.ItemsOf(graph_.FieldOf(loop, kHeader));
    const auto text = [&](size_t i) { return i < header.size() ? TextOf(graph_, header[i]) : ""; };
    const auto number = [&](size_t i) -> std::optional<int64_t> {
      return WholeNumber<int32_t>(text(i));
    };
    const auto [first, last] = std::pair(number(2), number(4));
    const std::optional<int64_t> step = text(5) == "step" ? number(6) : 1;
    if (text(3) != "to" || !first || !last || *last < *first || step.value_or(0) <= 0)
      return std::nullopt;
    return (*last - *first + *step - 1) / *step;
  }

 private:
  [[nodiscard]] std::string Phrase(Value item) const {
    return Printable(Spell(graph_, types_, item, kLongestPhrase));
  }

  const Graph& graph_;
  const NodeTypes& types_;
};

// The programs between `// -----` lines. Read whole, those lines are comments, as they are to MLIR.
class SplitFile : public ProgramFile {
 public:
  SplitFile(Graph& graph, const NodeTypes& types, const PaddedText& text, uint32_t first_line,
            const std::vector<Program>& programs)
      : graph_(graph), types_(types), text_(text), first_line_(first_line) {
    for (const auto& [name, line, range] : programs) {
      entries_.push_back({name, name, first_line + line - 1});
      ranges_.push_back(range);
    }
  }

  [[nodiscard]] std::span<const Entry> entries() const override { return entries_; }
  Loaded Read(size_t entry) override {
    const auto [begin, end] = ranges_[entry];
    const PaddedText part(text_.view().substr(begin, end - begin));
    return {ReadModule(graph_, types_, part, entries_[entry].line), {types_.schema}};
  }
  Loaded ReadWhole() override {
    return {ReadModule(graph_, types_, text_, first_line_), {types_.schema}};
  }

 private:
  Graph& graph_;
  const NodeTypes& types_;
  const PaddedText& text_;
  uint32_t first_line_;
  std::vector<Entry> entries_;
  std::vector<TextRange> ranges_;
};

class MlirFamily : public Family {
 public:
  explicit MlirFamily(TypeTable& table)
      : Family({.name = kFamilyName,
                .title = "MLIR text",
                .has_source = true,
                .symbol_attribute = kOwnNameKey}),
        table_(table) {}

  [[nodiscard]] bool Recognizes(std::string_view text) const override {
    // JSON is often one huge line, which is not worth searching.
    const std::string_view start =
        text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    if (start.starts_with('{') && !start.starts_with("{-#")) return false;
    return IsBytecode(text) || LooksLikeMlir(text) || HasDumpHeader(text);
  }
  Loaded Load(Graph& graph, const PaddedText& text, const Schema* schema) const override {
    const std::vector<LogEntry> dumps = SplitLog(text.view());
    if (dumps.size() > 1) {
      throw Error(errc::kBadArgument,
                  Concat("it is a log of ", dumps.size(), " dumps; give it to `irlens passes`, ",
                         "or pick one by its number, as in FILE#1"));
    }
    if (dumps.empty()) return LoadPiece(graph, text, schema, 1);
    const auto [begin, end] = dumps[0].range;
    return LoadPiece(graph, PaddedText(text.view().substr(begin, end - begin)), schema,
                     dumps[0].line);
  }
  Loaded LoadPiece(Graph& graph, const PaddedText& text, const Schema* /*schema*/,
                   uint32_t first_line) const override {
    if (IsBytecode(text.view())) {
      throw Error(errc::kUnknownFormat,
                  "it is MLIR bytecode; turn it into text with `mlir-opt FILE -o FILE.mlir`, or "
                  "with the tool that knows its dialects, such as iree-opt or stablehlo-opt");
    }
    return {ReadModule(graph, types(), text, first_line), {types().schema}};
  }
  std::unique_ptr<ProgramFile> Open(Graph& graph, const PaddedText& text,
                                    uint32_t first_line) const override {
    std::vector<Program> programs = SplitPrograms(text.view());
    if (programs.empty() || IsBytecode(text.view())) return nullptr;
    return std::make_unique<SplitFile>(graph, types(), text, first_line, programs);
  }
  [[nodiscard]] std::vector<LogEntry> DumpsIn(std::string_view text) const override {
    return SplitLog(text);
  }

  [[nodiscard]] std::optional<TypeOutline> OutlineOf(const Type& type) const override {
    TypeOutline outline;
    outline.sections.assign(type.fields.size(), Section::kHeader);
    outline.is_variable = type.kind == NodeKind::kVar;
    if (&type == types().region) {
      outline.sections[0] = Section::kSequel;
      outline.is_transparent = true;
    } else if (type.fields.size() == kStatementFieldCount) {
      outline.sections[kBody] = outline.sections[kClauses] = Section::kBlock;
      outline.is_loop = &type == types().loop;
    }
    return outline;
  }
  [[nodiscard]] bool IsScope(const Graph& graph, Value value) const override {
    return types().IsOp(graph, value) && Has(graph, value, kIsTable);
  }
  [[nodiscard]] std::vector<Symbol> SymbolsOf(const Graph& graph, Value scope) const override {
    if (!IsScope(graph, scope)) {
      throw Error(errc::kBadValue, Concat("expected a module, but got ", Describe(graph, scope)));
    }
    std::vector<Symbol> symbols;
    const std::span<const Value> ops = types().BodyOf(graph, scope);
    for (uint32_t i = 0; i < ops.size(); ++i) {
      if (!types().IsOp(graph, ops[i])) continue;
      const Value name = graph.FieldOf(ops[i], kListedAs);
      if (graph.TagOf(name) != Tag::kString) continue;
      symbols.push_back({std::string(graph.BytesOf(name)), ops[i], StepsToStatement({}, i),
                         IdentityOf(graph, types(), ops[i]), IsScope(graph, ops[i]),
                         Has(graph, ops[i], kIsAnonymous), Has(graph, ops[i], kIsPrivate),
                         types().BodyOf(graph, ops[i]).empty()});
    }
    std::ranges::stable_sort(symbols, {}, &Symbol::name);
    return symbols;
  }
  [[nodiscard]] std::unique_ptr<CallRules> CallRulesFor(const Graph& graph) const override {
    return std::make_unique<MlirCalls>(graph, types());
  }

  [[nodiscard]] Document Show(const Graph& graph, const Subject& subject,
                              const ShowOptions& options) const override {
    const Value value = subject.symbol ? subject.symbol->value : subject.root;
    std::optional<Listing> listing = OwnText(graph, types(), value, options);
    if (!listing) {
      listing.emplace().text = Printable(Spell(graph, types(), value, kLongestTermShown));
      listing->spans.push_back({0, static_cast<uint32_t>(listing->text.size()), kNoSpan, value, 0});
    }
    return {graph, *std::move(listing)};
  }
  [[nodiscard]] std::unique_ptr<Words> WordsFor(const Graph& graph) const override {
    return std::make_unique<MlirWords>(graph, types());
  }

  [[nodiscard]] std::vector<std::string> NotCompared(const Graph& graph, Value lhs,
                                                     Value rhs) const override {
    return Caveats(graph, types(), lhs, rhs);
  }
  [[nodiscard]] std::optional<PartPlaces> PlacesOfPart(const Graph& graph, Value whole,
                                                       Value dump) const override {
    return FindPlaces(graph, types(), whole, dump);
  }

 private:
  const NodeTypes& types() const { return types_ ? *types_ : types_.emplace(table_); }

  TypeTable& table_;
  mutable std::optional<NodeTypes> types_;
};

}  // namespace
}  // namespace mlir

std::unique_ptr<Family> MakeMlirFamily(TypeTable& types) {
  return std::make_unique<mlir::MlirFamily>(types);
}

}  // namespace irlens
