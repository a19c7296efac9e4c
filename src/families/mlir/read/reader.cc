#include "families/mlir/read/reader.h"

#include <array>
#include <map>
#include <vector>

#include "families/mlir/read/parser.h"
#include "families/mlir/read/symbol_tables.h"
#include "graph/text.h"

namespace irlens::mlir {
namespace {

using Kind = Draft::Kind;
using Statement = Draft::Statement;

// Resolves the values and labels of a draft, and makes its statements, children first.
//
// On entering a region, all its results, labels and block arguments are bound, so a use may come
// before its definition. In the header of an operation with regions, a name that is not bound is
// a definition: that is how `scf.for %i` is read without knowing scf. Any other unbound name stays
// a string, and so compares by its spelling.
class Builder {
 public:
  Builder(Graph& graph, const NodeTypes& types, const Lexer& lexer, Terms& terms, Draft& draft)
      : graph_(graph),
        types_(types),
        lexer_(lexer),
        terms_(terms),
        draft_(draft),
        all_(draft.statements),
        symbols_(graph, types, terms, draft),
        lines_(lexer.text(), lexer.first_line()),
        empty_(terms.Container(Tag::kArray, {})) {}

  Value Run() && {
    // At once, since growing by steps would leave up to half of it unused.
    graph_.Reserve((lexer_.text().size() / 4) + (all_.size() * (kStatementFieldCount + 10)) +
                   draft_.items.size() + draft_.glosses.size());
    const bool is_generic = all_.size() > 1 && all_[1].is_generic;
    source_ = graph_.AddObject(
        *types_.source,
        std::array{graph_.AddString(lexer_.text()), Value::SmallInt(lexer_.first_line()),
                   Value::Bool(is_generic), Array(draft_.unknowns), Array(draft_.glosses)});
    for (uint32_t i = draft_.root; i < all_.size(); ++i) {
      Enter(i);
      while (!frames_.empty() && all_[frames_.back().index].after == i + 1) Leave();
    }
    return made_.back();
  }

 private:
  struct Binding {
    Value name;
    Value variable;
    // What `bound_` held for the name before.
    uint32_t shadowed;
    // The statement that defines it.
    uint32_t owner;
    bool is_in_header;
  };

  struct Frame {
    uint32_t index;
    SymbolTables::Table table;
    TextPosition position;
    Value arguments;
    // Where its bindings start, and those of its first region.
    size_t first_binding;
    size_t first_region_binding;
    // Where its children start in `made_`.
    size_t first_child;
  };

  [[nodiscard]] char SigilOf(Value item) const {
    const std::string_view text = TextOf(graph_, item);
    return text.empty() ? '\0' : text[0];
  }

  [[nodiscard]] const Binding* Find(Value name) const {
    const uint32_t slot = bound_.Get(name);
    return slot == 0 ? nullptr : &bindings_[slot - 1];
  }

  Value Bind(Value name, uint32_t owner, bool is_in_header) {
    const Value variable =
        graph_.AddObject(SigilOf(name) == '^' ? *types_.label : *types_.value, std::array{name});
    uint32_t& slot = bound_[name];
    bindings_.push_back({name, variable, slot, owner, is_in_header});
    slot = static_cast<uint32_t>(bindings_.size());
    return variable;
  }

  void UnbindFrom(size_t first) {
    for (; bindings_.size() > first; bindings_.pop_back()) {
      bound_[bindings_.back().name] = bindings_.back().shadowed;
    }
  }

  void BindRegion(uint32_t owner) {
    const size_t first = bindings_.size();
    const auto define = [&](Value& name, uint32_t statement) {
      if (bound_.Get(name) > first) {
        lexer_.Fail(all_[statement].range.begin,
                    Concat(Printable(graph_.BytesOf(name)), " is already defined at ",
                           lexer_.PlaceOf(all_[Find(name)->owner].range.begin)));
      }
      // If `%x = word` was no definition after all, which %x it means must still count.
      if (const Binding* outer = Find(name);
          outer != nullptr && all_[statement].kind == Kind::kOp &&
          graph_.BytesOf(all_[statement].name).find('.') == std::string_view::npos) {
        extras_.emplace(statement, outer->variable);
      }
      name = Bind(name, statement, false);
    };
    for (uint32_t i = owner + 1; i < all_[owner].after && all_[i].kind != Kind::kClause;) {
      const Statement& statement = all_[i];
      for (Value& name : draft_.ResultsOf(statement)) define(name, i);
      if (statement.kind != Kind::kBlock) {
        i = statement.after;
        continue;
      }
      for (Value& item : draft_.HeaderOf(statement)) {
        if (SigilOf(item) == '%') define(item, i);
      }
      ++i;
    }
  }

  // An operation can use neither its own results nor the arguments of its own regions, so a header
  // that repeats such a name defines it afresh.
  [[nodiscard]] bool IsOwn(const Binding& binding, uint32_t index, uint32_t op) const {
    if (!binding.is_in_header) return binding.owner == op;
    return binding.owner >= op && binding.owner != index;
  }

  // Gives the array of the values that the header defines.
  Value ResolveHeader(uint32_t index, SymbolTables::Table table) {
    const Statement& statement = all_[index];
    const uint32_t op = statement.kind == Kind::kClause ? frames_.back().index : index;
    const std::span<Value> header = draft_.HeaderOf(statement);
    bool has_symbols = false;
    scratch_.clear();
    for (Value& item : header) {
      const char sigil = SigilOf(item);
      if (sigil != '%' && sigil != '^') {
        has_symbols = has_symbols || sigil == '@' || (sigil == 0 && terms_.HoldsSymbol(item));
        if (statement.kind == Kind::kBlock && graph_.FindType(item) == types_.value) {
          scratch_.push_back(item);
        }
        continue;
      }
      const Binding* binding = Find(item);
      if (statement.may_define && sigil == '%' &&
          (binding == nullptr || IsOwn(*binding, index, op))) {
        scratch_.push_back(item = Bind(item, index, true));
      } else if (binding != nullptr) {
        item = binding->variable;
      }
    }
    if (has_symbols) symbols_.Resolve(header, table, statement.name);
    return Array(scratch_);
  }

  void Enter(uint32_t index) {
    const Statement& statement = all_[index];
    const bool is_clause = statement.kind == Kind::kClause;
    if (is_clause) UnbindFrom(frames_.back().first_region_binding);
    const SymbolTables::Table table =
        statement.has_region && symbols_.IsTable(index) ? index : frames_.back().table;
    const size_t first_binding = bindings_.size();
    const Value arguments = ResolveHeader(index, table);
    frames_.push_back({index, table, lines_.At(statement.range.begin), arguments, first_binding,
                       bindings_.size(), made_.size()});
    if (statement.has_region) BindRegion(index);
  }

  void Leave() {
    const Frame frame = frames_.back();
    frames_.pop_back();
    const Statement& statement = all_[frame.index];
    UnbindFrom(frame.first_binding);

    const std::span<const Value> children = std::span(made_).subspan(frame.first_child);
    size_t in_body = children.size();
    while (in_body > 0 && &graph_.TypeOf(children[in_body - 1]) == types_.clause) --in_body;
    Value body = statement.kind == Kind::kBlock || statement.has_region
                     ? Array(children.first(in_body))
                     : Value();
    if (statement.has_region) body = graph_.AddObject(*types_.region, std::array{body});

    std::span<const Value> header = draft_.HeaderOf(statement);
    if (frames_.empty() && !draft_.other_resources.is_none()) {
      extras_.emplace(frame.index, draft_.other_resources);
    }
    if (const auto [first, last] = extras_.equal_range(frame.index); first != last) {
      scratch_.assign(header.begin(), header.end());
      for (auto extra = first; extra != last; ++extra) scratch_.push_back(extra->second);
      header = scratch_;
    }
    const bool may_be_listed = frames_.empty() || frames_.back().table == frames_.back().index;
    const SymbolTables::Listing listed =
        may_be_listed ? symbols_.ListingOf(frame.index) : SymbolTables::Listing();
    const int traits = (frame.table == frame.index ? kIsTable : 0) |
                       (frames_.empty() ? kIsRoot : 0) | listed.traits |
                       (frame.index == 0 ? kIsImplicit : 0);
    const std::array<Value, kStatementFieldCount> fields = {source_,
                                                            Value::SmallInt(statement.range.begin),
                                                            Value::SmallInt(statement.range.end),
                                                            Value::SmallInt(frame.position.line),
                                                            Value::SmallInt(frame.position.column),
                                                            statement.layout,
                                                            listed.name,
                                                            Value::SmallInt(traits),
                                                            statement.name,
                                                            Array(draft_.ResultsOf(statement)),
                                                            frame.arguments,
                                                            Array(header),
                                                            body,
                                                            Array(children.subspan(in_body))};
    const Type& type = TypeFor(statement, frame.arguments);
    made_.resize(frame.first_child);
    made_.push_back(graph_.AddObject(type, std::span(fields).first(type.fields.size())));
  }

  [[nodiscard]] const Type& TypeFor(const Statement& statement, Value arguments) const {
    if (statement.kind == Kind::kBlock) return *types_.block;
    if (statement.kind == Kind::kClause) return *types_.clause;
    if (!statement.has_region) return *types_.op;
    const bool is_loop = arguments != empty_ && graph_.BytesOf(statement.name).ends_with(".for");
    return is_loop ? *types_.loop : *types_.region_op;
  }

  Value Array(std::span<const Value> items) {
    return items.empty() ? empty_ : graph_.AddContainer(Tag::kArray, items);
  }

  Graph& graph_;
  const NodeTypes& types_;
  const Lexer& lexer_;
  Terms& terms_;
  Draft& draft_;
  const std::vector<Statement>& all_;
  SymbolTables symbols_;
  LineCounter lines_;
  Value empty_;
  Value source_;
  std::vector<Frame> frames_;
  // The statements whose parent is still open.
  std::vector<Value> made_;
  std::vector<Binding> bindings_;
  // By name, one more than the index of its innermost binding.
  NodeTable bound_;
  // By statement, what is added to the end of its header.
  std::multimap<uint32_t, Value> extras_;
  std::vector<Value> scratch_;
};

}  // namespace

Value ReadModule(Graph& graph, const NodeTypes& types, const PaddedText& text,
                 uint32_t first_line) {
  if (!Value::FitsSmallInt(static_cast<int64_t>(text.view().size()))) {
    throw Error(errc::kLimit, "the text is longer than the limit of 512 MiB");
  }
  // Lines are shown as they are kept, so they must not end in CR.
  std::optional<PaddedText> without_returns;
  if (text.view().find("\r\n") != std::string_view::npos) {
    std::string copy;
    for (const char c : text.view()) {
      if (c == '\n' && copy.ends_with('\r')) copy.pop_back();
      copy += c;
    }
    without_returns.emplace(copy);
  }
  const Lexer lexer((without_returns ? *without_returns : text).view(), first_line);
  Terms terms(graph);
  Draft draft = Parse(graph, types, lexer, terms);
  return Builder(graph, types, lexer, terms, draft).Run();
}

}  // namespace irlens::mlir
