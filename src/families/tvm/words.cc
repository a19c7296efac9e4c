#include "families/tvm/words.h"

#include <algorithm>
#include <memory>
#include <span>

#include "families/tvm/script/print/reader.h"
#include "families/tvm/script/print/tir_nodes.h"
#include "families/tvm/script/read/node_maker.h"
#include "families/tvm/script/read/own_text.h"
#include "graph/describe.h"
#include "graph/text.h"

namespace irlens {
namespace {

using tir::IsKind;

constexpr size_t kLongestExcerpt = 48;

// A statement that is known by what one of its fields names, if anything.
struct Phrase {
  std::string_view kind;
  std::string_view words;
  std::string_view field = {};
};

constexpr auto kPhrases = std::to_array<Phrase>({
    {"For", "the loop over ", "loop_var"},
    {"BufferStore", "the store to ", "buffer"},
    {"Store", "the store to ", "buffer_var"},
    {"Allocate", "the allocation of ", "buffer_var"},
    {"AllocateConst", "the constant ", "buffer_var"},
    {"AllocBuffer", "the allocation of ", "buffer"},
    {"DeclBuffer", "the declaration of ", "buffer"},
    {"BufferRealize", "the realization of ", "buffer"},
    {"AssertStmt", "an assertion"},
    {"IfThenElse", "a condition"},
});

constexpr auto kOperators = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"Add", "... + ..."},        {"Sub", "... - ..."},
    {"Mul", "... * ..."},        {"Div", "... / ..."},
    {"FloorDiv", "... // ..."},  {"FloorMod", "... % ..."},
    {"Mod", "T.truncmod(...)"},  {"Min", "T.min(...)"},
    {"Max", "T.max(...)"},       {"EQ", "... == ..."},
    {"NE", "... != ..."},        {"LT", "... < ..."},
    {"LE", "... <= ..."},        {"GT", "... > ..."},
    {"GE", "... >= ..."},        {"And", "... and ..."},
    {"Or", "... or ..."},        {"Not", "not ..."},
    {"LShift", "... << ..."},    {"RShift", "... >> ..."},
    {"BitwiseAnd", "... & ..."}, {"BitwiseOr", "... | ..."},
    {"BitwiseXor", "... ^ ..."}, {"BitwiseNot", "~..."},
    {"Cast", "T.Cast(...)"},     {"Select", "T.Select(...)"},
    {"Ramp", "T.Ramp(...)"},     {"Broadcast", "T.Broadcast(...)"},
});

// By TVM's IterVarType.
constexpr auto kAxisKinds =
    std::to_array<std::string_view>({"spatial", "thread index", "reduce", "scan", "opaque",
                                     "unrolled", "vectorized", "parallelized", "tensorized"});

std::string QuotedName(const NodeReader& reader, Value value) {
  return Quote(NameOf(reader.graph(), value).value_or(""));
}

// `relax.nn.relu(...)`, or `relax.call_tir(matmul, ...)` when it passes a function of the module.
std::string BoundValue(NodeReader& reader, Value value) {
  const Graph& graph = reader.graph();
  const auto callee = NameOf(graph, reader.Get(value, Part::kCallee));
  if (!reader.Is(value, Concept::kCall) || !callee) return Describe(graph, value);
  const std::span<const Value> arguments = reader.ItemsOf(reader.Get(value, Part::kArguments));
  std::string first;
  if (!arguments.empty() && reader.Is(arguments[0], Concept::kGlobalVar)) {
    first = Printable(NameOf(graph, arguments[0]).value_or("")) + ", ";
  }
  return Concat(Printable(*callee), '(', first, arguments.empty() ? ")" : "...)");
}

// A node that was read as text is known by the start of that text.
std::optional<std::string> Excerpt(const Graph& graph, Value value) {
  const std::string_view source = SourceOf(graph, value);
  if (source.empty()) return std::nullopt;
  size_t length = std::min({source.find('\n'), source.size(), kLongestExcerpt});
  while (length < source.size() && length > 0 && IsUtf8Continuation(source[length])) --length;
  const bool is_cut = length < source.size() && source[length] != '\n';
  return Concat('`', Printable(source.substr(0, length)), is_cut ? "...`" : "`");
}

std::optional<std::string> ValuePhrase(NodeReader& reader, Value value) {
  const Type* type = reader.graph().FindType(value);
  if (type == nullptr) return std::nullopt;
  if (type->kind == NodeKind::kVar && NameOf(reader.graph(), value))
    return QuotedName(reader, value);
  if (auto excerpt = Excerpt(reader.graph(), value)) return excerpt;
  if (IsScriptType(*type)) {
    // It stands for a spelling that the reader replaced, and has no text of its own.
    const std::string kind = type->key.substr(type->key.find('.') + 1);
    if (NameOf(reader.graph(), value)) return QuotedName(reader, value);
    const Value constant = reader.Get(value, "value");
    return kind == "Constant" ? Describe(reader.graph(), constant) : Concat("an implied ", kind);
  }
  if (reader.Is(value, Concept::kCall) || reader.Is(value, "relay.Call"))
    return BoundValue(reader, value);
  if (IsKind(reader, value, "TensorLoad") || IsKind(reader, value, "BufferLoad")) {
    const auto name = NameOf(reader.graph(), reader.GetAny(value, {"source", "buffer"}));
    return Concat('`', Printable(name.value_or("")), "[...]`");
  }
  for (const auto& [kind, spelling] : kOperators) {
    if (IsKind(reader, value, kind)) return Concat('`', spelling, '`');
  }
  return std::nullopt;
}

// `8` or `T.int64(8)`, in a graph or in text.
std::optional<int64_t> ConstantOf(const NodeReader& reader, Value value) {
  const std::span<const Value> arguments = reader.ItemsOf(reader.Get(value, "args"));
  const bool is_typed = arguments.size() == 1 && reader.Is(value, "script.Call");
  return reader.IntOf(reader.Get(is_typed ? arguments[0] : value, "value"));
}

std::optional<int64_t> TripCountOf(const NodeReader& reader, Value loop) {
  const Value iterable = reader.Get(loop, "iterable");
  if (iterable.is_none()) {
    return reader.Get(loop, "step").is_none() ? ConstantOf(reader, reader.Get(loop, "extent"))
                                              : std::nullopt;
  }
  const std::span<const Value> bounds = reader.ItemsOf(reader.Get(iterable, "args"));
  if (bounds.empty() || bounds.size() > 2) return std::nullopt;
  const auto stop = ConstantOf(reader, bounds.back());
  const auto start = bounds.size() == 2 ? ConstantOf(reader, bounds[0]) : 0;
  return start && stop && *start >= 0 && *stop >= 0 ? std::optional(*stop - *start) : std::nullopt;
}

std::optional<std::string> StatementPhrase(NodeReader& reader, Value statement) {
  if (reader.Is(statement, "relay.Call")) return "the call " + BoundValue(reader, statement);
  const bool is_cast = reader.Is(statement, Concept::kMatchCast);
  if (is_cast || reader.Is(statement, Concept::kVarBinding) ||
      reader.Is(statement, Concept::kRelayLet) || IsKind(reader, statement, "Bind")) {
    const std::string value = BoundValue(reader, reader.Get(statement, "value"));
    return Concat("the binding ", QuotedName(reader, reader.Get(statement, "var")), " = ",
                  is_cast ? Concat("match_cast(", value, ", ...)") : value);
  }
  // In text, the same statements have a target.
  if (const Value target = reader.Get(statement, "target"); NameOf(reader.graph(), target)) {
    if (IsKind(reader, statement, "Assign")) return "the binding " + QuotedName(reader, target);
    if (IsKind(reader, statement, "For")) return "the loop over " + QuotedName(reader, target);
  }
  if (auto excerpt = Excerpt(reader.graph(), statement)) return excerpt;
  for (const auto& [kind, words, field] : kPhrases) {
    if (!IsKind(reader, statement, kind)) continue;
    return Concat(words, field.empty() ? "" : QuotedName(reader, reader.Get(statement, field)));
  }
  if (IsKind(reader, statement, "AttrStmt")) {
    const Value thread = reader.Get(reader.Get(statement, "node"), "thread_tag");
    const std::string_view key = reader.StringOf(reader.Get(statement, "attr_key"));
    return key == "thread_extent" && !reader.StringOf(thread).empty()
               ? Concat("the launch of ", Quote(reader.StringOf(thread)))
               : Concat("the attribute ", Quote(key));
  }
  if (IsKind(reader, statement, "DataflowBlock")) return "a dataflow block";
  if (IsKind(reader, statement, "Evaluate")) {
    return Concat("the statement ", BoundValue(reader, reader.Get(statement, "value")));
  }
  if (IsKind(reader, statement, "SBlockRealize")) statement = reader.Get(statement, "block");
  if (IsKind(reader, statement, "SBlock")) {
    if (tir::NameOf(reader, statement).empty()) return "an unnamed block";
    return Concat("the block ", QuotedName(reader, statement));
  }
  return std::nullopt;
}

std::optional<std::string_view> Enumerator(const NodeReader& reader, Value owner,
                                           FieldIndex field) {
  const std::string& name = reader.graph().TypeOf(owner).fields[field].name;
  std::span<const std::string_view> names;
  if ((name == "kind" || name == "for_type") && IsKind(reader, owner, "For")) names = kLoopKinds;
  if (name == "iter_type" && IsKind(reader, owner, "IterVar")) names = kAxisKinds;
  const int64_t number = reader.IntOf(reader.graph().FieldOf(owner, field)).value_or(-1);
  if (number < 0 || number >= std::ssize(names)) return std::nullopt;
  return names[static_cast<size_t>(number)];
}

class TvmWords : public Words {
 public:
  explicit TvmWords(const Graph& graph) : reader_(graph) {}

  std::optional<std::string> ForStatement(Value statement) override {
    return StatementPhrase(reader_, statement);
  }
  std::optional<std::string> ForValue(Value value) override { return ValuePhrase(reader_, value); }
  std::optional<int64_t> TripCount(Value loop) override { return TripCountOf(reader_, loop); }
  std::optional<std::string_view> ForEnumerator(Value owner, FieldIndex field) override {
    return Enumerator(reader_, owner, field);
  }

 private:
  NodeReader reader_;
};

}  // namespace

std::unique_ptr<Words> MakeTvmWords(const Graph& graph) {
  return std::make_unique<TvmWords>(graph);
}

}  // namespace irlens
