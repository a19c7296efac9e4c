#include "families/tvm/script/read/counterpart.h"

#include <algorithm>

#include "families/tvm/script/read/read_script.h"
#include "families/tvm/script/read/script_nodes.h"

namespace irlens {
namespace {

constexpr std::string_view kSymbolKey = "global_symbol";

bool MayHoldMetadata(const Graph& graph, Value script) {
  return StringIn(graph, ScriptField(graph, script, "source")).find("load_json") !=
         std::string_view::npos;
}

struct Entries {
  bool has_known = false;
  bool has_unknown = false;
};

Entries EntriesIn(const Graph& graph, Value script) {
  Entries entries;
  VisitChildrenFirst(graph, script, [&](Value node) {
    if (ScriptKind(graph, node) != "Var") return;
    const Value type = ScriptField(graph, node, "type");
    entries.has_known = entries.has_known || IsKnownEntry(graph, type);
    entries.has_unknown = entries.has_unknown || StringIn(graph, type) == kUnknownEntry;
  });
  return entries;
}

Value ValueOfKey(const Graph& graph, Value map, std::string_view key) {
  for (uint32_t i = 0; IsMapping(graph.TagOf(map)) && i < graph.EntryCount(map); ++i) {
    if (StringIn(graph, graph.KeyAt(map, i)) == key) return graph.ValueAt(map, i);
  }
  return {};
}

Value ItemAt(const Graph& graph, Value call, size_t position) {
  const std::span<const Value> arguments = graph.SlotsOf(ScriptField(graph, call, "args"));
  return position < arguments.size() ? arguments[position] : Value();
}

// Each habit is that of TVM's or TileLang's own printer, unless the text shows otherwise.
Habits HabitsOf(const Graph& graph, Value script) {
  Habits habits{.slices_loads = true, .hides_layouts = true, .omits_allocated_data = true};
  VisitChildrenFirst(graph, script, [&](Value node) {
    const std::string_view kind = ScriptKind(graph, node);
    if (kind == "Var" && StringIn(graph, ScriptField(graph, node, "type")).ends_with(" size"))
      habits.marks_size_vars = true;
    for (const Value index :
         graph.SlotsOf(kind == "Index" ? ScriptField(graph, node, "indices") : Value())) {
      const Value stride = ItemAt(graph, index, 1);
      const bool is_number = ScriptKind(graph, stride) == "Constant" ||
                             (CalledSymbol(graph, stride).starts_with("T.int") &&
                              ScriptKind(graph, ItemAt(graph, stride, 0)) == "Constant");
      if (is_number && CalledSymbol(graph, index) == "T.Ramp") habits.slices_loads = false;
    }
    const std::string_view callee = CalledSymbol(graph, node);
    if (callee == "T.Layout" || callee == "T.Fragment") habits.hides_layouts = false;
    if (callee == "T.alloc_buffer" &&
        !ValueOfKey(graph, ScriptField(graph, node, "keywords"), "data").is_none())
      habits.omits_allocated_data = false;
    if (callee.starts_with("T.call_llvm") &&
        ScriptKind(graph, ItemAt(graph, node, 1)) == "Constant")
      habits.names_intrinsics = true;
  });
  return habits;
}

bool HasSizeVars(const Type* type) {
  return type != nullptr && type->schema != nullptr &&
         (type->schema->Find("tirx.SizeVar") != nullptr ||
          type->schema->Find("tir.SizeVar") != nullptr);
}

// Whether `other` is exported by the name that `function` has only in its module.
bool LacksSymbolOf(const Graph& graph, Value function, Value other) {
  if (ScriptKind(graph, function) != "Def" || ScriptKind(graph, other) != "Def") return false;
  const Value attributes = ScriptField(graph, function, "attrs");
  const Value symbol = ValueOfKey(graph, ScriptField(graph, other, "attrs"), kSymbolKey);
  return IsMapping(graph.TagOf(attributes)) && !symbol.is_none() &&
         ValueOfKey(graph, attributes, kSymbolKey).is_none() &&
         ValueOfKey(graph, attributes, "private").is_none();
}

Value WithSymbol(Graph& graph, Value function) {
  const Type& type = graph.TypeOf(function);
  const FieldIndex field = *type.FindField("attrs");
  const std::span<const Value> own = graph.FieldsOf(function);
  std::vector<Value> fields(own.begin(), own.end());
  const std::span<const Value> old = graph.ItemsOf(fields[field]);
  std::vector<Value> entries(old.begin(), old.end());
  const Value zero = Value::SmallInt(0);
  const std::vector<Value> constant{{},   zero, zero,
                                    zero, zero, ScriptField(graph, function, "name")};
  entries.insert(entries.end(), {graph.AddString(kSymbolKey),
                                 graph.AddObject(*type.schema->Find("script.Constant"), constant)});
  fields[field] = graph.AddContainer(Tag::kMap, entries);
  return graph.AddObject(type, fields);
}

Value Copy(Graph& graph, Value root, bool forgets_metadata) {
  NodeMap<Value> copies;
  VisitChildrenFirst(graph, root, [&](Value node) {
    const Tag tag = graph.TagOf(node);
    if (!HasChildren(tag)) {
      const bool is_forgotten = forgets_metadata && tag == Tag::kTensor;
      return copies.Set(
          node, is_forgotten ? Value() : graph.AddBlob(tag, std::string(graph.BytesOf(node))));
    }
    const bool is_entry = forgets_metadata && ScriptKind(graph, node) == "Var" &&
                          IsKnownEntry(graph, ScriptField(graph, node, "type"));
    std::vector<Value> slots;
    for (const Value slot : graph.SlotsOf(node))
      slots.push_back(slot.is_node() ? *copies.Find(slot) : slot);
    if (is_entry) slots.back() = graph.AddString(kUnknownEntry);
    copies.Set(node, tag == Tag::kObject ? graph.AddObject(graph.TypeOf(node), slots)
                                         : graph.AddContainer(tag, slots));
  });
  return *copies.Find(root);
}

}  // namespace

Value ScriptToMatch(Graph& graph, const Schema& script_schema, Value value, Value other) {
  if (ScriptKind(graph, other).empty()) {
    const Habits habits{.marks_size_vars = HasSizeVars(graph.FindType(other))};
    return ReadPrinted(graph, script_schema, value, habits, KeptMetadata::kTensorsAndStrings);
  }
  const bool holds_metadata = MayHoldMetadata(graph, other) && EntriesIn(graph, other).has_known;
  return ReadPrinted(graph, script_schema, value, HabitsOf(graph, other),
                     holds_metadata ? KeptMetadata::kAll : KeptMetadata::kNone);
}

std::optional<Value> ScriptAlignedWith(Graph& graph, Value script, Value other) {
  if (ScriptKind(graph, script).empty()) return std::nullopt;
  bool forgets = MayHoldMetadata(graph, script) && EntriesIn(graph, script).has_known;
  if (forgets) {
    const Entries theirs = EntriesIn(graph, other);
    forgets = theirs.has_unknown && !theirs.has_known;
  }
  const bool lacks_symbol = LacksSymbolOf(graph, script, other);
  if (!forgets && !lacks_symbol) return std::nullopt;
  const Value copy = Copy(graph, script, forgets);
  return lacks_symbol ? WithSymbol(graph, copy) : copy;
}

}  // namespace irlens
