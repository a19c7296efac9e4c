// The rules of Resolver for the functions of TVMScript.

#include <algorithm>
#include <array>

#include "families/tvm/script/read/resolver.h"
#include "families/tvm/script/syntax/forms.h"
#include "graph/text_predicates.h"

namespace irlens {
namespace {

// In a decorator these are options, and not the attributes of the same name.
constexpr auto kOptions =
    std::to_array<std::string_view>({"private", "pure", "persistent", "check_well_formed"});

}  // namespace

void Resolver::BeginFunction(Site site) {
  function_ = {};
  function_.slice = std::make_unique<Slice>(around_, site, outer_steps_);
  context_ = {site};
  spelling_.set_is_tilelang(false);
  if (!module_.class_name.empty())
    scopes().Define(module_.class_name, {Meaning::Kind::kModule, {}});
}

void Resolver::Function(SyntaxId def, Nesting nesting) {
  const SyntaxId name = tree_.Child(def, 0);
  std::vector<SyntaxId> decorators = ChildList(tree_, tree_.Child(def, 1));
  std::string dialect;
  bool is_tilelang = false;
  for (const SyntaxId decorator : decorators) {
    const SyntaxId named = WithoutArguments(tree_, decorator);
    const std::string symbol = spelling_.SymbolOf(named);
    if (symbol.ends_with("prim_func") || symbol.ends_with("function"))
      dialect = symbol.ends_with("function") ? "relax" : "tir";
    const Binding* head = around_.Find(tree_.TextOf(HeadOf(tree_, named)), context_.site);
    const Event* import = head != nullptr ? around_.Reaching(*head, context_.site) : nullptr;
    is_tilelang = is_tilelang ||
                  (import != nullptr &&
                   Imports::IsTileLang(ImportedPath(tree_, around_[import->statement].syntax)));
    if (symbol.ends_with(".pyfunc") && nesting != Nesting::kLocal) {
      Context python = context_;
      python.is_python = true;
      return Then({Within(python, {[this, def] { PythonDefinition(def); }})});
    }
  }
  const Value variable = nesting == Nesting::kLocal ? Define(name) : Value();
  const size_t mark = scopes().Mark();
  Context inner = context_;
  if (nesting != Nesting::kLocal) {
    function_.is_kernel = dialect != "relax";
    sugar_.BeginFunction(def, is_tilelang);
  } else if (dialect.empty()) {
    inner.late_before = mark;
    inner.is_under_static_if = false;
  }

  std::vector<SyntaxId> parameters = ChildList(tree_, tree_.Child(def, 2));
  std::vector<SyntaxId> body = sugar_.WithDeclarationsSplit(tree_.Child(def, 4));
  HoistDeclarations(body, tree_.Child(def, 2));
  const auto pointers = sugar_.FoldMatchedBuffers(def, parameters, body);
  const Entries attributes = TakeAttributes(def, nesting, decorators, body);
  SyntaxId returns = tree_.Child(def, 3);
  if (IsLiteral(tree_, returns, "None")) returns = kNoSyntax;

  values_.insert(values_.end(),
                 {maker_.String(tree_.TextOf(name)), maker_.String(dialect), variable});
  const Step signature = [this, parameters, pointers, is_python = dialect.empty()] {
    const Step typed = Parameters(parameters, is_python);
    for (const auto& [pointer, buffer] : pointers)
      scopes().Define(pointer, {Meaning::Kind::kDataOf, scopes().Find(buffer)->variable});
    typed();
  };
  Then({ListOf(std::move(decorators)),
        Within(inner, {signature, EntriesOf(attributes, ""), Later(returns),
                       BlockOf(sugar_.FunctionBody(std::move(body)))}),
        [this, mark, nesting, name] {
          scopes().Restore(mark);
          if (nesting != Nesting::kLocal) AddSlice(RangeOf(name));
        },
        // The result's type is read with the signature, but compared after the body that gives it.
        [this] { std::swap(values_.back(), values_[values_.size() - 2]); }, Build("Def", def, 8)});
}

// The signature may use what the body goes on to declare, unless the name has another meaning by
// then.
void Resolver::HoistDeclarations(std::vector<SyntaxId>& body, SyntaxId parameters) {
  NameSet bound;
  WalkSyntax(tree_, parameters, [&](SyntaxId id) {
    if (tree_[id].kind == SyntaxKind::kAssign && function_.is_kernel)
      bound.emplace(tree_.TextOf(tree_.Child(id, 0)));
    const std::string name(NameOf(tree_, id));
    const Binding* outer = name.empty() ? nullptr : Outer(name);
    if (outer != nullptr && OuterDimensionType(*outer).empty()) bound.insert(name);
    return true;
  });
  std::erase_if(body, [&](SyntaxId statement) {
    const bool is_hoisted =
        !bound.contains(NameOf(tree_, tree_.Child(statement, 0))) && Declares(statement);
    sugar_.AddBoundNames(statement, bound);
    return is_hoisted;
  });
}

// The keywords of its decorator count as attributes too, and are taken out of `decorators`.
Resolver::Entries Resolver::TakeAttributes(SyntaxId def, Nesting nesting,
                                           std::vector<SyntaxId>& decorators,
                                           std::vector<SyntaxId>& body) {
  Entries attributes;
  const auto last_call =
      std::ranges::find_if(decorators.rbegin(), decorators.rend(), [&](SyntaxId id) {
        return tree_[id].kind == SyntaxKind::kCall && FormOf(tree_, id).empty();
      });
  if (last_call != decorators.rend()) {
    const CallParts call = spelling_.PartsOf(*last_call);
    attributes = call.keywords;
    std::erase_if(attributes, [&](const auto& entry) {
      return spelling_.IsIdleOption(entry.first, entry.second);
    });
    if (!call.arguments.empty()) attributes.emplace_back(call.name, tree_.Tuple(call.arguments));
    *last_call = call.callee;
  }
  const bool is_private = std::ranges::any_of(attributes, [&](const auto& entry) {
    return entry.first == "private" && IsLiteral(tree_, entry.second, "True");
  });
  NameSet bound;
  std::erase_if(body, [&](SyntaxId statement) {
    sugar_.AddBoundNames(statement, bound);
    const SyntaxId call = tree_.Child(statement, 0);
    Entries entries;
    if (tree_[statement].kind != SyntaxKind::kExpression ||
        !spelling_.CalleeOf(call).ends_with(".func_attr") || tree_.Child(call, 2) != kNoSyntax ||
        Mentions(tree_, call, bound) || !ReadEntries(tree_.Child(call, 1), entries)) {
      return false;
    }
    for (const auto& [key, value] : entries) {
      if (key != "s_tir" || !spelling_.IsIdleOption(key, value))
        attributes.emplace_back(IsOneOf(kOptions, key) ? "func_attr." + key : key, value);
    }
    return true;
  });
  const std::string name(tree_.TextOf(tree_.Child(def, 0)));
  const bool states_name = 0 < std::erase_if(attributes, [&](const auto& entry) {
                             return entry.first == "global_symbol" && !is_private &&
                                    StringOf(tree_, entry.second) == name;
                           });
  const bool has_symbol = std::ranges::find(attributes, "global_symbol",
                                            &Entries::value_type::first) != attributes.end();
  // Outside a module, a public function's name is all that says what it is exported as.
  if (nesting == Nesting::kAlone && !is_private && (states_name || !has_symbol)) {
    const SyntaxId symbol = tree_.String(name);
    tree_.At(symbol).source = RangeOf(tree_.Child(def, 0));
    attributes.emplace_back("global_symbol", symbol);
  }
  return attributes;
}

// A parameter's type may mention any parameter, so all are defined now.
Resolver::Step Resolver::Parameters(const std::vector<SyntaxId>& parameters, bool is_python) {
  NameSet in_signature;
  for (const SyntaxId parameter : parameters) {
    WalkSyntax(tree_, parameter, [&](SyntaxId id) {
      if (id != tree_.Child(parameter, 0)) in_signature.emplace(NameOf(tree_, id));
      return true;
    });
  }
  std::vector<Step> steps;
  for (const SyntaxId parameter : parameters) {
    const SyntaxId name = tree_.Child(parameter, 0);
    const SyntaxId type = tree_.Child(parameter, 2);
    const std::string text(tree_.TextOf(name));
    // Python evaluates a signature outside the function, where this name has another value.
    const Binding* outer = in_signature.contains(text) ? Outer(text) : nullptr;
    if (outer != nullptr && OuterDimensionType(*outer).empty())
      function_.slice->Take(*outer, context_.site);
    const bool is_typed =
        spelling_.IsDialect(tree_.TextOf(HeadOf(tree_, WithoutArguments(tree_, type))));
    const bool is_cell = function_.is_kernel && (is_typed ? tree_[type].kind == SyntaxKind::kCall &&
                                                                spelling_.MayHoldOneElement(type)
                                                          : is_python);
    const Value target = Define(
        name,
        {is_cell ? Meaning::Kind::kMutable : Meaning::Kind::kVariable, {}, kNoSyntax, !is_typed});
    if (is_python) function_.python_parameters.push_back(scopes().Find(text)->variable);
    steps.insert(steps.end(), {Push(maker_.String(text)), Push(target), Later(type),
                               Later(tree_.Child(parameter, 1)), Build("Param", parameter, 4)});
  }
  return Collected(std::move(steps));
}

}  // namespace irlens
