// The rules of Resolver for plain Python: the slice of a file that bears on a function.

#include <algorithm>
#include <array>

#include "families/tvm/script/read/resolver.h"
#include "families/tvm/script/syntax/forms.h"

namespace irlens {
namespace {

// Each function gets its own copy of its slice. All of them together may be this many times the
// size of the file, or of a megabyte if the file is smaller.
constexpr uint64_t kMostCopies = 32;

bool IsCompound(SyntaxKind kind) {
  return kind == SyntaxKind::kIf || kind == SyntaxKind::kFor || kind == SyntaxKind::kWhile ||
         kind == SyntaxKind::kWith;
}

std::string_view TypeOfCompound(SyntaxKind kind) {
  if (kind == SyntaxKind::kIf) return "If";
  if (kind == SyntaxKind::kFor) return "For";
  return kind == SyntaxKind::kWhile ? "While" : "With";
}

}  // namespace

// Puts the slice before the statements of the array on top of the stack. Resolving one of its
// statements may add others, so this runs until none is left.
void Resolver::AddSlice(TextRange name) {
  if (outer_steps_ > kMostCopies * std::max<uint64_t>(file_.source().view().size(), 1U << 20)) {
    throw Error(
        errc::kLimit,
        Concat("its functions share so much Python that, with a copy for each, it would be over ",
               kMostCopies, " times as long; pick one program, as in FILE#NAME"));
  }
  if (const std::optional<OuterIndex> next = function_.slice->Next()) {
    steps_.emplace_back([this, name] { AddSlice(name); });
    return ResolveOuter(*next);
  }
  std::vector<Value> statements = AssembleSlice();
  AddSpelledNames(statements, name);
  if (statements.empty()) return;
  for (const Value own : maker_.graph().ItemsOf(Pop())) statements.push_back(own);
  values_.push_back(maker_.Array(statements));
}

void Resolver::ResolveOuter(OuterIndex index) {
  const OuterStatement& statement = around_[index];
  const SyntaxId id = statement.syntax;
  const SyntaxId name = tree_.Child(id, 0);
  const Slice::Part part = function_.slice->kept().at(index);
  Context there{
      .site = {index}, .first_visible = scopes().Mark(), .is_outside = true, .is_python = true};
  there.is_call_only = part != Slice::Part::kWhole;
  std::vector<Step> steps;
  if (statement.parameter != kNoOuter) {
    // `n = <parameter>(function, position, default)`
    const OuterIndex function = around_.scope(statement.scope).statement;
    const auto variable_of = [&](OuterIndex at) {
      const Binding* binding = around_.Owner(tree_.TextOf(tree_.Child(around_[at].syntax, 0)), at);
      return binding != nullptr ? OuterVariable(*binding)
                                : maker_.MakeVariable("Var", {maker_.String(""), {}});
    };
    const Value owner = maker_.Make("Dim", {}, {maker_.String(""), variable_of(function)});
    const Value variable = function_.python_parameters.emplace_back(variable_of(index));
    there.site = {function};
    steps = {Later(tree_.Child(id, 1), Reading::kDataType),
             [this, id, name, owner, variable, position = Value::SmallInt(statement.parameter)] {
               const Value value = Form("parameter", {}, std::array{owner, position, Pop()});
               values_.push_back(
                   maker_.Make("Assign", RangeOf(id),
                               {value, {}, Mention(name, {Meaning::Kind::kPython, variable})}));
             }};
  } else if (IsCompound(tree_[id].kind)) {
    steps = PythonHeader(id);
  } else if (part == Slice::Part::kPlace) {
    steps = {PythonTarget(name), Build("Expression", name, 1)};
  } else if (part == Slice::Part::kHeading) {
    for (const SyntaxId decorator : ChildList(tree_, tree_.Child(id, 1)))
      steps.insert(steps.end(), {Later(decorator), Build("Expression", decorator, 1)});
    steps.insert(steps.end(), {PythonTarget(name), Build("Expression", name, 1)});
  } else {
    outer_steps_ += RangeOf(id).end - RangeOf(id).begin;
    steps = {[this, id] { PythonStatement(id); }};
  }
  Then({Within(there, std::move(steps)), [this, index, first = values_.size()] {
          function_.outer_nodes[index] = PopMany(values_.size() - first);
        }});
}

// From the last statement to the first, so that each `if` or loop finds its blocks done.
std::vector<Value> Resolver::AssembleSlice() {
  std::map<std::pair<OuterIndex, bool>, std::vector<Value>> blocks;
  const auto take_block = [&](OuterIndex owner, bool is_else) {
    std::vector<Value> block = std::move(blocks[{owner, is_else}]);
    std::ranges::reverse(block);
    return block;
  };
  for (auto each = function_.outer_nodes.rbegin(); each != function_.outer_nodes.rend(); ++each) {
    auto& [index, nodes] = *each;
    const OuterStatement& statement = around_[index];
    if (const SyntaxKind kind = tree_[statement.syntax].kind; IsCompound(kind)) {
      nodes.push_back(maker_.Array(take_block(index, false)));
      if (kind == SyntaxKind::kIf || kind == SyntaxKind::kWith)
        nodes.push_back(maker_.Array(take_block(index, true)));
      // The text of a statement that holds the program would overlap the program's own.
      const bool holds_program = around_.Encloses(index, function_.slice->site().statement);
      nodes = {maker_.Make(TypeOfCompound(kind),
                           holds_program ? TextRange() : RangeOf(statement.syntax), nodes)};
    }
    std::vector<Value>& block = blocks[{statement.parent, statement.is_in_else}];
    block.insert(block.end(), nodes.rbegin(), nodes.rend());
  }
  return take_block(kNoOuter, false);
}

// Renaming a variable changes the program if something refers to it by its spelling: a keyword
// argument, a string that pytest reads, or a use that comes before the name is bound.
void Resolver::AddSpelledNames(std::vector<Value>& statements, TextRange range) {
  std::map<std::string, std::vector<Value>> named;
  for (const Value variable : function_.python_parameters) {
    const std::string name(maker_.graph().BytesOf(maker_.graph().FieldOf(variable, 0)));
    if (function_.spelled.contains(name))
      named[name].push_back(maker_.Make("Dim", {}, {maker_.String(name), variable}));
  }
  for (const auto& [name, then] : function_.late_names) {
    if (scopes().Latest(name) != then) named[name].push_back(AllVariablesNamed(name, {}));
  }
  for (auto& [name, mentions] : named) {
    mentions.insert(mentions.begin(), maker_.Make("Constant", {}, {maker_.String(name)}));
    statements.push_back(maker_.Make("Expression", {}, {Form("named", range, mentions)}));
  }
}

Resolver::Step Resolver::PythonTarget(SyntaxId target) {
  return Pattern(target, [this](SyntaxId id) {
    const std::string_view name = tree_.TextOf(id);
    if (context_.is_in_class) return Symbol(RangeOf(id), name);
    if (const Meaning* local = Local(name);
        local != nullptr && local->kind != Meaning::Kind::kModule)
      return Mention(id, *local);
    const bool is_nested = context_.site.is_deferred || !context_.is_outside;
    const Binding* outer = is_nested ? around_.Find(name, context_.site)
                                     : around_.Owner(name, context_.site.statement);
    if (outer == nullptr) return Symbol(RangeOf(id), name);
    return Mention(id, {Meaning::Kind::kPython, OuterVariable(*outer)});
  });
}

// The fields of an `if`, a loop or a `with` that come before its blocks.
std::vector<Resolver::Step> Resolver::PythonHeader(SyntaxId id) {
  const SyntaxId first = tree_.Child(id, 0);
  const SyntaxId second = tree_.Child(id, 1);
  if (tree_[id].kind == SyntaxKind::kFor) return {Later(second), PythonTarget(first)};
  if (tree_[id].kind == SyntaxKind::kWith) return {Push({}), Later(first), PythonTarget(second)};
  return {Later(first)};
}

void Resolver::PythonStatement(SyntaxId id) {
  const SyntaxKind kind = tree_[id].kind;
  const SyntaxId first = tree_.Child(id, 0);
  const SyntaxId second = tree_.Child(id, 1);
  if (kind == SyntaxKind::kDef || kind == SyntaxKind::kClass) return PythonDefinition(id);
  if (kind == SyntaxKind::kAssign) {
    // `a += b` changes a list where `a = a + b` makes another.
    const bool is_in_place = second != kNoSyntax && tree_.Child(second, 0) == first;
    const Step annotation =
        is_in_place ? Push(Symbol({}, "<in place>")) : Later(tree_.Child(id, 2));
    return Then({Later(second), annotation, PythonTarget(first), Build("Assign", id, 3)});
  }
  if (!IsCompound(kind)) return Statement(id);
  std::vector<Step> steps = PythonHeader(id);
  const auto add_block = [&](SyntaxId block) { steps.push_back(BlockOf(ChildList(tree_, block))); };
  const size_t count = steps.size();
  add_block(kind == SyntaxKind::kIf || kind == SyntaxKind::kWhile ? second : tree_.Child(id, 2));
  if (kind == SyntaxKind::kIf) add_block(tree_.Child(id, 2));
  if (kind == SyntaxKind::kWith) add_block(kNoSyntax);
  steps.push_back(Build(TypeOfCompound(kind), id,
                        count + (kind == SyntaxKind::kIf || kind == SyntaxKind::kWith ? 2 : 1)));
  Then(std::move(steps));
}

// A class is a function without parameters, whose names count.
void Resolver::PythonDefinition(SyntaxId id) {
  const SyntaxId name = tree_.Child(id, 0);
  const bool is_class = tree_[id].kind == SyntaxKind::kClass;
  const SyntaxId body = tree_.Child(id, is_class ? 2 : 4);
  const OuterIndex program = function_.slice->site().statement;
  const bool is_program = program != kNoOuter && id == around_[program].syntax;
  if (is_program && context_.is_outside)
    return Then({PythonTarget(name), Build("Expression", name, 1)});

  std::vector<SyntaxId> decorators = ChildList(tree_, tree_.Child(id, 1));
  for (const SyntaxId decorator : decorators) {
    // Such a macro takes its free names from wherever it is called.
    if (tree_[decorator].kind == SyntaxKind::kCall &&
        spelling_.PartsOf(decorator).Keyword("hygienic") != kNoSyntax)
      function_.captures_callers_names = true;
  }
  if (is_class) decorators.push_back(MakeForm(tree_, "class"));
  const std::vector<SyntaxId> parameters =
      ChildList(tree_, is_class ? kNoSyntax : tree_.Child(id, 2));
  const auto define = [this](std::string_view local) {
    const Value variable = maker_.MakeVariable("Var", {maker_.String(local), {}});
    scopes().Define(local, {Meaning::Kind::kPython, variable});
    return variable;
  };
  std::vector<Step> signature;
  for (const SyntaxId parameter : parameters)
    signature.insert(signature.end(),
                     {Later(tree_.Child(parameter, 2)), Later(tree_.Child(parameter, 1))});
  signature.emplace_back([this, parameters, define, body, is_class] {
    const std::vector<Value> parts = PopMany(2 * parameters.size());
    NameSet locals;
    NameSet shared;
    WalkStatements(tree_, is_class ? kNoSyntax : body, [&](SyntaxId statement) {
      const SyntaxId first = tree_.Child(statement, 0);
      const bool shares = FormOf(tree_, first) == "global" || FormOf(tree_, first) == "nonlocal";
      for (const SyntaxId target : shares ? TargetsIn(tree_, first) : TargetsOf(tree_, statement))
        (shares ? shared : locals).emplace(NameOf(tree_, target));
    });
    for (size_t i = 0; i < parameters.size(); ++i) {
      const SyntaxId parameter = tree_.Child(parameters[i], 0);
      const std::string text(tree_.TextOf(parameter));
      shared.insert(text);
      function_.python_parameters.push_back(define(text));
      values_.push_back(maker_.Make(
          "Param", RangeOf(parameters[i]),
          {maker_.String(text), Mention(parameter, *Local(text)), parts[2 * i], parts[2 * i + 1]}));
    }
    for (const std::string& local : locals) {
      if (!local.empty() && !shared.contains(local)) define(local);
    }
  });
  Context inner = context_;
  inner.site.is_deferred = inner.site.is_deferred || !is_class;
  inner.is_in_class = is_class;
  const bool is_outermost = !context_.is_outside && is_program;
  Then({Push(maker_.String(tree_.TextOf(name))), Push(maker_.String("python")),
        is_outermost ? Push({}) : PythonTarget(name), ListOf(std::move(decorators)),
        Scoped({Collected(std::move(signature)), Push(maker_.Map({})),
                Later(is_class ? kNoSyntax : tree_.Child(id, 3)),
                Within(inner, {BlockOf(ChildList(tree_, body))})}),
        [this, is_outermost, name] {
          if (is_outermost) AddSlice(RangeOf(name));
        },
        [this] { std::swap(values_.back(), values_[values_.size() - 2]); }, Build("Def", id, 8)});
}

}  // namespace irlens
