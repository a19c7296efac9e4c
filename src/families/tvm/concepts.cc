#include "families/tvm/concepts.h"

#include <algorithm>
#include <utility>

#include "families/tvm/schemas/storage.h"
#include "graph/text.h"

namespace irlens {
namespace {

// Where a release has several, the first is the one to build. Unused places are empty.
template <typename Meaning>
struct Spellings {
  Meaning meaning;
  std::array<std::string_view, 5> names;
};

using Renaming = std::pair<std::string_view, std::string_view>;

// Old keys that did more than change their namespace.
constexpr auto kRenamedKeys = std::to_array<Renaming>({
    {"Target", "target.Target"},
    {"TargetKind", "target.TargetKind"},
    {"VirtualDevice", "target.VirtualDevice"},
    {"tir.Block", "tirx.SBlock"},
    {"tir.BlockRealize", "tirx.SBlockRealize"},
    {"tir.LetStmt", "tirx.Bind"},
    {"tirx.LetStmt", "tirx.Bind"},
});

constexpr auto kRenamedNamespaces = std::to_array<Renaming>({{"", "ir"}, {"tir", "tirx"}});

constexpr auto kTypeKeys = std::to_array<Spellings<Concept>>({
    {Concept::kModule, {"ir.IRModule"}},
    {Concept::kGlobalVar, {"ir.GlobalVar"}},
    {Concept::kVar, {"ir.Var", "relax.expr.Var", "tirx.Var", "tirx.SizeVar", "relay.Var"}},
    {Concept::kDataflowVar, {"relax.expr.DataflowVar"}},
    {Concept::kOp, {"ir.Op"}},
    {Concept::kCall, {"ir.Call", "relax.expr.Call", "tirx.Call", "relay.Call"}},
    {Concept::kTuple, {"ir.Tuple", "relax.expr.Tuple"}},
    {Concept::kTupleGetItem, {"ir.TupleGetItem", "relax.expr.TupleGetItem"}},
    {Concept::kTupleType, {"relax.TupleStructInfo", "ir.TupleType"}},
    {Concept::kRelaxFunction, {"relax.expr.Function"}},
    {Concept::kExternFunc, {"relax.expr.ExternFunc"}},
    {Concept::kPrimFunc, {"tirx.PrimFunc"}},
    {Concept::kSeqExpr, {"relax.expr.SeqExpr"}},
    {Concept::kBindingBlock, {"relax.expr.BindingBlock"}},
    {Concept::kDataflowBlock, {"relax.expr.DataflowBlock"}},
    {Concept::kVarBinding, {"relax.expr.VarBinding"}},
    {Concept::kMatchCast, {"relax.expr.MatchCast"}},
    {Concept::kRelayFunction, {"relay.Function"}},
    {Concept::kRelayLet, {"relay.Let"}},
    {Concept::kGlobalVar, {"script.GlobalVar"}},
    {Concept::kVar, {"script.Var"}},
    {Concept::kCall, {"script.Call"}},
    {Concept::kScriptFunction, {"script.Def"}},
    {Concept::kMention, {"script.Name"}},
});

constexpr auto kFieldNames = std::to_array<Spellings<Part>>({
    {Part::kTypeOf, {"ty", "struct_info_"}},
    {Part::kAttrs, {"attrs"}},
    {Part::kCallee, {"op"}},
    {Part::kArguments, {"args"}},
    {Part::kFields, {"fields"}},
    {Part::kTuple, {"tuple_value"}},
    {Part::kIndex, {"index"}},
    {Part::kParams, {"params"}},
    {Part::kBody, {"body"}},
    {Part::kVar, {"var"}},
    {Part::kValue, {"value"}},
    {Part::kLoopKind, {"kind", "for_type"}},
    {Part::kDialect, {"dialect"}},
    {Part::kMentioned, {"variable"}},
});

}  // namespace

std::string CurrentKey(std::string_view key) {
  const auto renamed = std::ranges::find(kRenamedKeys, key, &Renaming::first);
  if (renamed != kRenamedKeys.end()) return std::string(renamed->second);
  const size_t dot = key.find('.');
  const std::string_view space = key.substr(0, dot == std::string_view::npos ? 0 : dot);
  const auto moved = std::ranges::find(kRenamedNamespaces, space, &Renaming::first);
  if (moved == kRenamedNamespaces.end()) return std::string(key);
  return Concat(moved->second, '.', key.substr(dot + 1));
}

Value Concepts::Get(Value value, Part part) {
  const Type* type = graph_.FindType(value);
  const std::optional<FieldIndex> field = type != nullptr ? FieldFor(*type, part) : std::nullopt;
  return field ? graph_.FieldOf(value, *field) : Value::None();
}

std::span<const Value> Concepts::List(Value value, Part part) {
  const Value list = Get(value, part);
  return IsSequence(graph_.TagOf(list)) ? graph_.ItemsOf(list) : std::span<const Value>();
}

const Type* Concepts::TypeFor(const Schema& schema, Concept meaning) {
  for (const auto& [candidate, keys] : kTypeKeys) {
    if (candidate != meaning) continue;
    for (const std::string_view key : keys) {
      if (key.empty()) continue;
      if (const Type* type = schema.Find(key)) return type;
      const auto older = std::ranges::find(schema.types, key,
                                           [](const auto& each) { return CurrentKey(each.first); });
      if (older != schema.types.end()) return older->second;
    }
  }
  return nullptr;
}

const Concepts::Entry& Concepts::Resolve(const Type& type) {
  entries_.resize(graph_.types().size());
  Entry& entry = *(entries_[static_cast<size_t>(type.id)] = std::make_unique<Entry>());
  if (!IsTvmSchema(type.schema)) return entry;
  entry.key = CurrentKey(type.key);
  for (const auto& [meaning, keys] : kTypeKeys) {
    if (std::ranges::find(keys, entry.key) != keys.end()) entry.meaning = meaning;
  }
  for (const auto& [part, names] : kFieldNames) {
    std::optional<FieldIndex>& field = entry.fields[static_cast<size_t>(part)];
    for (const std::string_view name : names) {
      if (!field && !name.empty()) field = type.FindField(name);
    }
  }
  return entry;
}

}  // namespace irlens
