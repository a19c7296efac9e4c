// Where Relax declares its variables: bound ones, free ones and symbolic dimensions.

#include <unordered_map>
#include <unordered_set>

#include "families/tvm/script/print/module.h"
#include "families/tvm/script/print/relax.h"
#include "graph/describe.h"
#include "graph/dtype.h"

namespace irlens {
namespace {

struct OpenFunction {
  size_t frame = 0;
  bool has_module_alias = false;
};

struct Signature {
  bool is_open = false;
  std::unordered_set<uint32_t> params;
  std::vector<SyntaxId> type_vars;
  // True for the variables that this signature introduced, and for what contains one.
  std::unordered_map<uint32_t, bool> is_symbolic;
};

struct Scopes {
  std::vector<OpenFunction> functions;
  Signature signature;
};

bool IsVar(Translator& t, Value value) {
  return t.Is(value, Concept::kVar) || t.Is(value, Concept::kDataflowVar);
}

std::string_view HintFor(Translator& t, Value var) {
  const Value id = t.Get(var, "vid");
  const std::string_view name =
      t.StringOf(id.is_none() ? t.Get(var, "name") : t.Get(id, "name_hint"));
  return name.empty() ? "v" : name;
}

size_t SequenceFrame(Translator& t) {
  const Value owner = t.frames().back().owner;
  const bool in_block = t.Is(owner, Concept::kBindingBlock) || t.Is(owner, Concept::kDataflowBlock);
  const size_t innermost = t.frames().size() - 1;
  return in_block && innermost > 0 ? innermost - 1 : innermost;
}

bool MentionsSignatureVar(Translator& t, Value root) {
  auto& known = t.State<Scopes>().signature.is_symbolic;
  std::vector<Value> pending = {root};
  while (!pending.empty()) {
    const Value value = pending.back();
    const size_t depth = pending.size();
    bool found = false;
    if (!known.contains(value.bits()) && !IsVar(t, value)) {
      for (const Value child : t.graph().SlotsOf(value)) {
        if (const auto answer = known.find(child.bits()); answer != known.end()) {
          found = found || answer->second;
        } else if (HasChildren(t.graph().TagOf(child))) {
          pending.push_back(child);
        }
      }
    }
    if (pending.size() > depth) continue;
    known.emplace(value.bits(), found);
    pending.pop_back();
  }
  return known[root.bits()];
}

// `dtype` is a data type, or a type that wraps one.
SyntaxId DeclareSymbolicVar(Translator& t, Value var, Value dtype) {
  const std::optional<DLDataType> scalar = ScalarTypeOf(t.graph(), dtype);
  if (!scalar) return kNoSyntax;
  auto& [functions, signature] = t.State<Scopes>();
  const size_t frame = functions.empty() ? 0 : functions.back().frame;
  const SyntaxId name = t.DefineNow(frame, var, HintFor(t, var));
  if (signature.is_open) signature.is_symbolic[var.bits()] = true;
  if (signature.is_open && !signature.params.contains(var.bits())) {
    signature.type_vars.push_back(name);
  } else {
    t.Hoist(frame, t.From(var, t.Assign(name, t.From(dtype, t.Call(t.T(DataTypeName(*scalar)))))));
  }
  return t.Use(var);
}

SyntaxId UndeclaredVar(Translator& t, Value var) {
  const Value type = t.Get(var, Part::kTypeOf);
  const Value dtype = t.Is(type, "ir.PrimType") ? type : t.Get(var, "dtype");
  if (!dtype.is_none()) {
    return t.dialect() == Dialect::kRelax ? DeclareSymbolicVar(t, var, dtype) : kNoSyntax;
  }
  const bool is_relax = t.KeyOf(var).starts_with("relax.") || t.KeyOf(type).starts_with("relax.");
  if (t.dialect() != Dialect::kRelax && !is_relax) return kNoSyntax;
  const size_t frame = SequenceFrame(t);
  const SyntaxId name = t.DefineNow(frame, var, HintFor(t, var));
  if (IsKnownType(t, type)) {
    t.Hoist(frame, t.From(var, t.Assign(name, kNoSyntax, t.Expr(type, Dialect::kRelax))));
  }
  return t.Use(var);
}

}  // namespace

SyntaxId DefineRelaxVar(Translator& t, Value var) {
  if (!IsVar(t, var)) return t.Expr(var);
  return t.Later([&t, var] { return t.DefineNow(SequenceFrame(t), var, HintFor(t, var)); });
}

void BeginFunction(Translator& t, Value function) {
  t.Then([&t, function] {
    auto& [functions, signature] = t.State<Scopes>();
    functions.push_back({.frame = t.frames().size() - 1});
    // No variable may hide the alias of the module.
    if (functions.size() == 1) t.ReserveName(functions.back().frame, "cls");
    signature = {};
    signature.is_open = true;
    for (const Value param : t.ItemsOf(t.Get(function, Part::kParams))) {
      signature.params.insert(param.bits());
    }
  });
}

void EndSignature(Translator& t) {
  t.Then([&t] {
    auto& [functions, signature] = t.State<Scopes>();
    signature.is_open = false;
    const size_t frame = functions.size() == 1 ? 0 : functions.back().frame - 1;
    DeclareTypeVars(t, frame, std::move(signature.type_vars));
  });
}

void EndFunction(Translator& t) {
  t.Then([&t] { t.State<Scopes>().functions.pop_back(); });
}

bool InRelaxFunction(Translator& t) { return !t.State<Scopes>().functions.empty(); }

SyntaxId Dimension(Translator& t, Value dimension) {
  const SyntaxId spelled = t.Expr(dimension);
  const Signature& signature = t.State<Scopes>().signature;
  if (!signature.is_open || t.Is(dimension, "ir.IntImm")) return spelled;
  if (IsVar(t, dimension) && !signature.params.contains(dimension.bits())) return spelled;
  return t.Later([&t, dimension, spelled] {
    return MentionsSignatureVar(t, dimension) ? t.Quoted(spelled) : spelled;
  });
}

SyntaxId WithDimensions(Translator& t, SyntaxId sequence, Value dimensions) {
  for (const Value dimension : t.ItemsOf(dimensions)) t.Append(sequence, Dimension(t, dimension));
  return t.From(dimensions, sequence);
}

SyntaxId ModuleReference(Translator& t, std::string_view module_name) {
  auto& functions = t.State<Scopes>().functions;
  if (functions.empty() || t.dialect() != Dialect::kRelax) return t.Name(module_name);
  OpenFunction& function = functions.back();
  if (!std::exchange(function.has_module_alias, true)) {
    t.Append(t.frames()[function.frame].block, t.Assign(t.Name("cls"), t.Name(module_name)));
  }
  return t.Name("cls");
}

void AddRelaxVarRules(Rules& rules) {
  for (const Dialect dialect : {Dialect::kRelax, Dialect::kAny}) {
    rules.Expr(Concept::kVar, UndeclaredVar, dialect);
    rules.Expr(Concept::kDataflowVar, UndeclaredVar, dialect);
  }
}

}  // namespace irlens
