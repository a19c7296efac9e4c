#include "families/tvm/script/read/resolver.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "graph/text.h"

namespace irlens {

Resolver::Resolver(NodeMaker& maker, const SourceText& source, SyntaxTree& tree,
                   const Program& program)
    : maker_(maker),
      source_(source),
      tree_(tree),
      program_(program),
      spelling_(tree, program, source.view()),
      sugar_(tree, spelling_) {}

Value Resolver::Run() {
  const std::vector<SyntaxId>& definitions = program_.definitions;
  std::vector<SyntaxId> classes;
  std::ranges::copy_if(definitions, std::back_inserter(classes),
                       [&](SyntaxId id) { return tree_[id].kind == SyntaxKind::kClass; });
  if (classes.size() > 1) {
    source_.Fail(RangeOf(classes[1]).begin, Concat("this is the second of ", classes.size(),
                                                   " modules; put each in a file of its own"));
  }
  const TextRange everything{0, static_cast<uint32_t>(source_.view().size())};
  if (!classes.empty()) {
    Module(std::string(tree_.TextOf(tree_.Child(classes[0], 0))),
           ChildList(tree_, tree_.Child(classes[0], 2)), RangeOf(classes[0]));
  } else if (definitions.size() > 1) {
    Module("Module", definitions,
           {RangeOf(definitions.front()).begin, RangeOf(definitions.back()).end});
  } else if (definitions.size() == 1) {
    Function(definitions[0], Nesting::kAlone);
  } else {
    Then({ScopedBlock(program_.fragment), [&] {
            values_.push_back(
                maker_.Make("With", everything, {{}, {}, {}, Pop(), maker_.Array({})}));
          }});
  }
  while (!steps_.empty()) {
    const Step step = std::move(steps_.back());
    steps_.pop_back();
    step();
  }
  return Pop();
}

void Resolver::Then(std::vector<Step> steps) {
  std::move(steps.rbegin(), steps.rend(), std::back_inserter(steps_));
}

Resolver::Step Resolver::Later(SyntaxId expression, Strings strings) {
  return [this, expression, strings] { Expression(expression, strings); };
}

Value Resolver::Pop() {
  const Value value = values_.back();
  values_.pop_back();
  return value;
}

std::vector<Value> Resolver::PopMany(size_t count) {
  std::vector<Value> values(values_.end() - static_cast<ptrdiff_t>(count), values_.end());
  values_.resize(values_.size() - count);
  return values;
}

Resolver::Step Resolver::Build(std::string_view type, SyntaxId from, size_t count) {
  return [this, type, from, count] {
    values_.push_back(maker_.Make(type, RangeOf(from), PopMany(count)));
  };
}

Resolver::Step Resolver::ListOf(std::vector<SyntaxId> expressions, Strings strings) {
  return [this, expressions = std::move(expressions), strings] {
    steps_.emplace_back(
        [this, count = expressions.size()] { values_.push_back(maker_.Array(PopMany(count))); });
    for (auto each = expressions.rbegin(); each != expressions.rend(); ++each)
      steps_.push_back(Later(*each, strings));
  };
}

void Resolver::Module(const std::string& name, const std::vector<SyntaxId>& members,
                      TextRange range) {
  scopes_.Define(name, {Meaning::Kind::kModule, {}});
  std::vector<SyntaxId> others;
  std::vector<Step> steps;
  std::vector<std::string> names;
  for (const SyntaxId member : members) {
    const SyntaxKind kind = tree_[member].kind;
    const SyntaxId target = tree_.Child(member, 0);
    const bool is_extern =
        kind == SyntaxKind::kAssign && spelling_.CalleeOf(tree_.Child(member, 1)) == "R.ExternFunc";
    if (kind != SyntaxKind::kDef && !is_extern) {
      others.push_back(member);
      continue;
    }
    names.emplace_back(tree_.TextOf(target));
    if (!member_names_.insert(names.back()).second) {
      source_.Fail(RangeOf(target).begin,
                   Concat("the function ", Quote(names.back()), " is defined twice"));
    }
    steps.push_back(is_extern ? Later(tree_.Child(member, 1))
                              : [this, member] { Function(member, Nesting::kMember); });
  }
  steps.insert(steps.begin(), BlockOf(std::move(others)));
  steps.emplace_back([this, names, range] {
    const std::vector<Value> functions = PopMany(names.size());
    std::vector<Value> by_global;
    std::vector<Value> by_name;
    for (size_t i = 0; i < names.size(); ++i) {
      by_global.insert(by_global.end(), {GlobalNamed(names[i]), functions[i]});
      by_name.insert(by_name.end(), {maker_.String(names[i]), GlobalNamed(names[i])});
    }
    values_.push_back(
        maker_.Make("Module", range, {maker_.Map(by_global), maker_.Map(by_name), Pop()}));
  });
  Then(std::move(steps));
}

void Resolver::Function(SyntaxId def, Nesting nesting) {
  const SyntaxId name = tree_.Child(def, 0);
  const std::vector<SyntaxId> decorators = ChildList(tree_, tree_.Child(def, 1));
  std::string dialect;
  for (const SyntaxId decorator : decorators) {
    const std::string symbol = tree_[decorator].kind == SyntaxKind::kCall
                                   ? spelling_.CalleeOf(decorator)
                                   : spelling_.SymbolOf(decorator);
    if (symbol.ends_with("prim_func") || symbol.ends_with("function"))
      dialect = symbol.ends_with("function") ? "relax" : "tir";
  }
  const Value variable = nesting == Nesting::kLocal ? Define(name) : Value();
  const size_t mark = scopes_.Mark();
  if (nesting != Nesting::kLocal) function_ = {{}, dialect != "relax"};

  std::vector<SyntaxId> parameters = ChildList(tree_, tree_.Child(def, 2));
  std::vector<SyntaxId> body;
  // The signature may use what the body goes on to declare.
  for (const SyntaxId statement : sugar_.WithDeclarationsSplit(tree_.Child(def, 4))) {
    if (!Declares(statement)) body.push_back(statement);
  }
  sugar_.FoldMatchedBuffers(def, parameters, body);
  const auto attributes = TakeAttributes(def, nesting, body);
  SyntaxId returns = tree_.Child(def, 3);
  if (tree_[returns].kind == SyntaxKind::kLiteral && tree_.TextOf(returns) == "None")
    returns = kNoSyntax;

  std::vector<SyntaxId> bare_decorators;
  bare_decorators.reserve(decorators.size());
  for (const SyntaxId decorator : decorators)
    bare_decorators.push_back(tree_[decorator].kind == SyntaxKind::kCall ? tree_.Child(decorator, 0)
                                                                         : decorator);
  values_.insert(values_.end(),
                 {maker_.String(tree_.TextOf(name)), maker_.String(dialect), variable});
  Then({ListOf(std::move(bare_decorators)), Parameters(parameters), EntriesOf(attributes, ""),
        Later(returns),
        BlockOf(sugar_.WithScopesExplicit(sugar_.WithoutRootBlock(std::move(body)))),
        [this, mark] {
          scopes_.Restore(mark);
          // The result's type is read with the signature, but compared after the body that gives
          // it.
          std::swap(values_.back(), values_[values_.size() - 2]);
        },
        Build("Def", def, 8)});
}

// The keywords of its decorators count as attributes too.
std::vector<std::pair<std::string, SyntaxId>> Resolver::TakeAttributes(
    SyntaxId def, Nesting nesting, std::vector<SyntaxId>& body) {
  std::vector<std::pair<std::string, SyntaxId>> attributes;
  for (const SyntaxId decorator : ChildList(tree_, tree_.Child(def, 1))) {
    if (tree_[decorator].kind != SyntaxKind::kCall) continue;
    const CallParts call = spelling_.PartsOf(decorator);
    attributes.insert(attributes.end(), call.keywords.begin(), call.keywords.end());
    if (!call.arguments.empty()) attributes.emplace_back(call.name, tree_.Tuple(call.arguments));
  }
  std::erase_if(body, [&](SyntaxId statement) {
    if (tree_[statement].kind != SyntaxKind::kExpression) return false;
    const SyntaxId call = tree_.Child(statement, 0);
    return spelling_.CalleeOf(call).ends_with(".func_attr") &&
           ReadEntries(tree_.Child(call, 1), attributes);
  });
  const std::string name(tree_.TextOf(tree_.Child(def, 0)));
  bool is_private = false;
  bool has_symbol = false;
  std::erase_if(attributes, [&](const auto& entry) {
    const std::string_view text = tree_.TextOf(entry.second);
    is_private = is_private || (entry.first == "private" && text == "True");
    has_symbol = has_symbol || (entry.first == "global_symbol" && text != name);
    return (entry.first == "global_symbol" && text == name) ||
           Spelling::IsIdleOption(entry.first, text);
  });
  // Outside a module, a public function's name is all that says what it is exported as.
  if (nesting == Nesting::kAlone && !is_private && !has_symbol) {
    const SyntaxId symbol = tree_.String(name);
    tree_.At(symbol).source = RangeOf(tree_.Child(def, 0));
    attributes.emplace_back("global_symbol", symbol);
  }
  return attributes;
}

// A parameter's type may mention any parameter, so all are defined first.
Resolver::Step Resolver::Parameters(const std::vector<SyntaxId>& parameters) {
  std::vector<Step> steps;
  for (const SyntaxId parameter : parameters) {
    const SyntaxId name = tree_.Child(parameter, 0);
    steps.emplace_back([this, label = maker_.String(tree_.TextOf(name)), target = Define(name)] {
      values_.insert(values_.end(), {label, target});
    });
    steps.insert(steps.end(), {Later(tree_.Child(parameter, 2)), Later(tree_.Child(parameter, 1)),
                               Build("Param", parameter, 4)});
  }
  steps.emplace_back(
      [this, count = parameters.size()] { values_.push_back(maker_.Array(PopMany(count))); });
  return [this, steps = std::move(steps)] { Then(steps); };
}

}  // namespace irlens
