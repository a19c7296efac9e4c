#include "families/mlir/read/symbol_tables.h"

#include <algorithm>
#include <array>

#include "family/family.h"
#include "graph/text.h"

namespace irlens::mlir {
namespace {

// Qualified names grow with depth. Deeper tables are compared as any other operation is.
constexpr uint32_t kMostNestedTables = 32;

// Whether the symbols that an operation mentions are run, and not just referred to.
bool IsCall(std::string_view op_name) {
  const std::string_view verb = op_name.substr(op_name.find('.') + 1);
  return std::ranges::any_of(std::array{"call", "launch", "invoke", "dispatch"},
                             [&](const char* word) { return verb.find(word) != verb.npos; });
}

}  // namespace

SymbolTables::SymbolTables(Graph& graph, const NodeTypes& types, Terms& terms, Draft& draft)
    : graph_(graph), types_(types), terms_(terms), draft_(draft) {
  if (const Candidate root = Examine(draft.root); !root.name.is_none()) NameItself(root, {});
  tables_[draft.root] = {kNoTable, 0, ""};
  for (std::vector<Table> pending = {draft.root}; !pending.empty();) {
    const Table table = pending.back();
    pending.pop_back();
    Fill(table, pending);
  }
}

SymbolTables::Listing SymbolTables::ListingOf(uint32_t statement) const {
  const auto found = listings_.find(statement);
  return found == listings_.end() ? Listing() : found->second;
}

// Those of its first region, up to any label.
std::vector<uint32_t> SymbolTables::OpsIn(uint32_t statement) const {
  const std::vector<Draft::Statement>& all = draft_.statements;
  std::vector<uint32_t> ops;
  for (uint32_t i = statement + 1; i < all[statement].after && all[i].kind == Draft::Kind::kOp;
       i = all[i].after) {
    ops.push_back(i);
  }
  return ops;
}

// In the generic form it has a `sym_name`. In the custom form, only keywords precede the name.
SymbolTables::Candidate SymbolTables::Examine(uint32_t statement) {
  const Draft::Statement& op = draft_.statements[statement];
  const std::span<const Value> header = draft_.HeaderOf(op);
  Candidate found{statement, {}};
  if (!draft_.ResultsOf(op).empty()) return found;
  for (uint32_t i = 0; i < header.size() && op.is_generic; ++i) {
    const Value map = DictionaryIn(graph_, header[i]);
    for (uint32_t j = 0; !map.is_none() && j < graph_.EntryCount(map); ++j) {
      const std::string_view key = graph_.BytesOf(graph_.KeyAt(map, j));
      const std::string_view text = TextOf(graph_, graph_.ValueAt(map, j));
      if (key == "sym_visibility") found.is_private = text == "\"private\"";
      if (key == "function_type") found.is_function = true;
      if (key != kOwnNameKey || !text.starts_with('"') || !text.ends_with('"')) continue;
      found.name = terms_.String(Concat('@', Unquoted(text)));
      found.item = i;
    }
  }
  for (uint32_t i = 0; i < header.size() && !op.is_generic; ++i) {
    const std::string_view text = TextOf(graph_, header[i]);
    if (text.starts_with('@')) {
      const Value after = i + 1 < header.size() ? header[i + 1] : Value();
      const std::string_view next =
          TextOf(graph_, graph_.TagOf(after) == Tag::kArray ? graph_.ItemsOf(after)[0] : after);
      if (next == "::" || (!op.has_region && IsCall(graph_.BytesOf(op.name)))) break;
      return {statement, header[i], i, found.is_private, next.starts_with('(')};
    }
    if (text.empty() || std::string_view("%^([{<:=").find(text[0]) != text.npos) break;
    found.is_private = found.is_private || Unquoted(text) == "private";
  }
  return found;
}

bool SymbolTables::HoldsSymbols(const Candidate& op) {
  const Draft::Statement& statement = draft_.statements[op.statement];
  if (!statement.has_region || op.is_function || !draft_.ResultsOf(statement).empty()) return false;
  if (Unquoted(graph_.BytesOf(statement.name)).ends_with(".module")) return true;
  return std::ranges::any_of(OpsIn(op.statement), [&](uint32_t inner) {
    return (!op.name.is_none() || draft_.statements[inner].has_region) &&
           !Examine(inner).name.is_none();
  });
}

void SymbolTables::Fill(Table table, std::vector<Table>& pending) {
  std::vector<Candidate> ops;
  for (const uint32_t statement : OpsIn(table)) ops.push_back(Examine(statement));
  // Of `vm.func @f { ... }` and `vm.export @f`, the one with a body defines the name.
  for (const bool has_region : {true, false}) {
    for (const Candidate& op : ops) {
      if (op.name.is_none() || draft_.statements[op.statement].has_region != has_region) continue;
      if (!definitions_.contains({table, op.name.bits()})) Define(table, op);
    }
  }
  const TableFacts facts = tables_[table];
  std::map<std::string, uint32_t> counts;
  for (const Candidate& op : ops) {
    const bool is_table = facts.depth < kMostNestedTables && HoldsSymbols(op);
    if (!listings_.contains(op.statement) && (is_table || StandsAlone(op.statement))) {
      std::string stem(Unquoted(graph_.BytesOf(draft_.statements[op.statement].name)));
      if (stem == "builtin.module") stem = "module";
      std::string name;
      while (name.empty() || definitions_.contains({table, terms_.String('@' + name).bits()})) {
        name = ++counts[stem] == 1 && !stem.empty() ? stem : Concat(stem, '#', counts[stem]);
      }
      listings_[op.statement] = {terms_.String(name), kIsAnonymous};
    }
    if (!is_table) continue;
    const std::string_view name = graph_.BytesOf(listings_[op.statement].name);
    tables_[op.statement] = {table, facts.depth + 1, Concat(facts.prefix, name, "::")};
    pending.push_back(op.statement);
  }
}

// Passes run on an initializer as they do on a function, so it too needs a name to be found by.
bool SymbolTables::StandsAlone(uint32_t statement) {
  const Draft::Statement& op = draft_.statements[statement];
  return op.has_region && draft_.ResultsOf(op).empty() &&
         std::ranges::none_of(draft_.HeaderOf(op),
                              [&](Value item) { return TextOf(graph_, item).starts_with('%'); });
}

void SymbolTables::Define(Table table, const Candidate& op) {
  const std::string name(graph_.BytesOf(op.name).substr(1));
  Value stand_in;
  if (op.is_private) {
    const Value identity = graph_.AddObject(*types_.value, std::array{op.name});
    stand_in = graph_.AddObject(*types_.distinct, std::array{identity});
  }
  definitions_[{table, op.name.bits()}] = {op.statement,
                                           terms_.String(tables_[table].prefix + name), stand_in};
  NameItself(op, stand_in);
}

void SymbolTables::NameItself(const Candidate& op, Value stand_in) {
  const Draft::Statement& statement = draft_.statements[op.statement];
  listings_[op.statement] = {terms_.String(std::string(graph_.BytesOf(op.name).substr(1))),
                             op.is_private ? kIsPrivate : 0};
  Value& item = draft_.HeaderOf(statement)[op.item];
  const Value symbol = MakeSymbol(op.name, {}, false, stand_in);
  if (!statement.is_generic) {
    item = terms_.Entry(kOwnNameKey, symbol);
    return;
  }
  const auto copy = [&](Value term) {
    return std::vector(graph_.ItemsOf(term).begin(), graph_.ItemsOf(term).end());
  };
  const bool is_properties = graph_.TagOf(item) == Tag::kArray;
  std::vector<Value> outer = copy(item);
  std::vector<Value> entries = is_properties ? copy(outer[1]) : outer;
  for (size_t i = 0; i < entries.size(); i += 2) {
    if (graph_.BytesOf(entries[i]) == kOwnNameKey) entries[i + 1] = symbol;
  }
  item = outer[1] = terms_.Container(Tag::kMap, entries);
  if (is_properties) item = terms_.Container(Tag::kArray, outer);
}

Value SymbolTables::MakeSymbol(Value name, Value target, bool is_callee, Value stand_in) {
  const Value privacy = stand_in.is_none() ? Value() : terms_.String(kPrivateNames);
  const Value bare = terms_.String(std::string(graph_.BytesOf(name).substr(1)));
  return graph_.AddObject(*types_.symbol,
                          std::array{bare, target, Value::Bool(is_callee), privacy, stand_in});
}

// For the `@name` that is the frame's next item.
Value SymbolTables::Mention(Frame& frame, Table table, bool is_callee) {
  const Value name = frame.items[frame.next];
  const bool descends = frame.next >= 2 && TextOf(graph_, frame.items[frame.next - 1]) == "::";
  const Table nearest = descends ? frame.inner : table;
  frame.inner = kNoTable;
  // MLIR looks no further than the nearest table, but some attributes do, as IREE's devices. Such a
  // mention is no call, yet it must follow its symbol when private names are ignored.
  for (Table at = nearest; at != kNoTable; at = descends ? kNoTable : tables_[at].parent) {
    const auto found = definitions_.find({at, name.bits()});
    if (found == definitions_.end()) continue;
    const auto& [statement, target, stand_in] = found->second;
    if (IsTable(statement)) frame.inner = statement;
    return MakeSymbol(name, at == nearest ? target : Value(), is_callee, stand_in);
  }
  return MakeSymbol(name, {}, is_callee, {});
}

void SymbolTables::Resolve(std::span<Value> items, Table table, Value op_name) {
  const bool is_callee = IsCall(graph_.BytesOf(op_name));
  std::vector<Frame> frames = {{{}, {items.begin(), items.end()}}};
  while (frames.size() > 1 || frames[0].next < items.size()) {
    Frame& frame = frames.back();
    if (frame.next == frame.items.size()) {
      resolved_[{table, frame.term.bits(), is_callee}] =
          terms_.Container(graph_.TagOf(frame.term), frame.items);
      frames.pop_back();
      continue;
    }
    Value& item = frame.items[frame.next];
    if (terms_.HoldsSymbol(item)) {
      const auto known = resolved_.find({table, item.bits(), is_callee});
      if (known != resolved_.end()) {
        item = known->second;
      } else if (graph_.TagOf(item) == Tag::kString) {
        item = Mention(frame, table, is_callee);
      } else {
        frames.push_back({item, {graph_.ItemsOf(item).begin(), graph_.ItemsOf(item).end()}});
        continue;
      }
    }
    ++frame.next;
  }
  std::ranges::copy(frames[0].items, items.begin());
}

}  // namespace irlens::mlir
