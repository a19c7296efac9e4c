// The rules of Resolver for the statements of TVMScript.

#include <algorithm>
#include <array>

#include "families/tvm/script/read/resolver.h"
#include "families/tvm/script/syntax/forms.h"

namespace irlens {

// A statement may leave any number of nodes.
Resolver::Step Resolver::BlockOf(std::vector<SyntaxId> statements) {
  return [this, statements = std::move(statements)] {
    steps_.emplace_back([this, first = values_.size()] {
      values_.push_back(maker_.Array(PopMany(values_.size() - first)));
    });
    for (auto each = statements.rbegin(); each != statements.rend(); ++each) {
      steps_.emplace_back(
          [this, id = *each] { context_.is_python ? PythonStatement(id) : Statement(id); });
    }
  };
}

Resolver::Step Resolver::Scoped(std::vector<Step> steps) {
  return [this, steps = std::move(steps)]() mutable {
    steps_.emplace_back([this, mark = scopes().Mark()] { scopes().Restore(mark); });
    Then(std::move(steps));
  };
}

void Resolver::Statement(SyntaxId id) {
  const SyntaxId first = tree_.Child(id, 0);
  if (id == sugar_.scope_start()) return open_scopes_.push_back(scopes().Mark());
  if (id == sugar_.scope_end()) {
    scopes().Restore(open_scopes_.back());
    return open_scopes_.pop_back();
  }
  switch (tree_[id].kind) {
    case SyntaxKind::kAssign:
      return Assignment(id);
    case SyntaxKind::kFor:
      return For(sugar_.WithoutGrid(id));
    case SyntaxKind::kWith:
      return spelling_.CalleeOf(first) == "T.sblock" ? Block(id) : With(id);
    case SyntaxKind::kIf:
      return If(id);
    case SyntaxKind::kWhile:
      return Then({Later(first), Scoped({BlockOf(sugar_.StatementsOf(tree_.Child(id, 1)))}),
                   Build("While", id, 2)});
    case SyntaxKind::kAssert:
      return Then({Later(first), Later(tree_.Child(id, 1)), Build("Assert", id, 2)});
    case SyntaxKind::kReturn:
      return Then({Later(first), Build("Return", id, 1)});
    case SyntaxKind::kDef:
      return Function(id, Nesting::kLocal);
    case SyntaxKind::kClass: {
      Define(first, {Meaning::Kind::kPython, {}});
      Context python = context_;
      python.is_python = true;
      python.late_before = scopes().Mark();
      return Then({Within(python, {[this, id] { PythonDefinition(id); }})});
    }
    default:
      return Then({Later(first), Build("Expression", id, 1)});
  }
}

// Whether it only says what a name is, and so leaves no node: `n = T.int64()`, `cls = Module`.
bool Resolver::Declares(SyntaxId assignment) {
  const SyntaxId target = tree_.Child(assignment, 0);
  if (tree_[assignment].kind != SyntaxKind::kAssign || tree_[target].kind != SyntaxKind::kName)
    return false;
  const SyntaxId value = tree_.Child(assignment, 1);
  const std::string name(tree_.TextOf(target));
  const Meaning* visible = Local(name);
  const std::string_view path = ImportedPath(tree_, assignment);
  if (!path.empty()) return around_.imports().IsPlain(name, path);
  if (const std::string_view other = NameOf(tree_, value);
      NamesModule(value) ||
      (name == "cls" && !other.empty() && Local(other) == nullptr && Outer(other) == nullptr)) {
    scopes().Define(name, {Meaning::Kind::kModule, {}});
    return true;
  }
  const std::string type =
      sugar_.DeclaresEarlyBuffer(assignment) ? "buffer" : spelling_.DeclaredType(value);
  if (type.empty() || (context_.is_under_static_if && visible != nullptr)) return false;
  // In Relax, a local function declares again the dimensions that it shares with its host.
  if (!function_.is_kernel && visible != nullptr && visible->kind == Meaning::Kind::kDimension)
    return true;
  if (!function_.declared.insert(name).second) function_.dimensions.erase(name);
  scopes().Define(name, {Meaning::Kind::kDimension, DimensionNamed(name, type)});
  return true;
}

bool Resolver::Remaps(SyntaxId assignment) {
  const std::vector<SyntaxId> axes = sugar_.WithoutRemap(assignment, [&](SyntaxId name) {
    const Meaning* loop = Local(NameOf(tree_, name));
    if (loop == nullptr) return kNoSyntax;
    // The bounds are read again here, so their names must still mean what they did.
    bool is_hidden = false;
    WalkSyntax(tree_, loop->iterable, [&](SyntaxId id) {
      const Meaning* meaning = Local(NameOf(tree_, id));
      is_hidden = is_hidden || (meaning != nullptr && meaning->mark >= loop->mark &&
                                !spelling_.IsDialect(tree_.TextOf(id)));
      return true;
    });
    return is_hidden ? kNoSyntax : loop->iterable;
  });
  if (axes.empty()) return false;
  // All are read before any is defined: `i, j = T.axis.remap("SS", [j, i])`.
  std::vector<Step> steps;
  steps.reserve(axes.size() + 1);
  for (const SyntaxId axis : axes) steps.push_back(Later(tree_.Child(axis, 1)));
  steps.emplace_back([this, axes] {
    const std::vector<Value> values = PopMany(axes.size());
    for (size_t i = 0; i < axes.size(); ++i)
      values_.push_back(maker_.Make("Assign", RangeOf(axes[i]),
                                    {values[i], {}, Define(tree_.Child(axes[i], 0))}));
  });
  Then(std::move(steps));
  return true;
}

// Releases differ in whether `x = x + 1` stores to x or makes a new variable. Reading it as a store
// keeps the two occurrences tied, and so is safe for all of them.
bool Resolver::IsStore(SyntaxId assignment) const {
  const SyntaxId target = tree_.Child(assignment, 0);
  if (tree_[target].kind != SyntaxKind::kName) {
    return std::ranges::none_of(TargetsIn(tree_, target), [&](SyntaxId each) {
      return tree_[each].kind == SyntaxKind::kName;
    });
  }
  const Meaning* meaning = Local(tree_.TextOf(target));
  return meaning != nullptr && meaning->kind == Meaning::Kind::kMutable &&
         tree_.Child(assignment, 2) == kNoSyntax && !sugar_.MakesVariable(assignment);
}

void Resolver::Assignment(SyntaxId id) {
  if (Declares(id) || Remaps(id)) return;
  const SyntaxId value = tree_.Child(id, 1);
  if (IsStore(id)) return Then({Later(tree_.Child(id, 0)), Later(value), Build("Store", id, 2)});
  Then({Later(value), Later(sugar_.AnnotationOf(id)), Assigned(id), Build("Assign", id, 3)});
}

// Leaves the target of an assignment that is no store.
Resolver::Step Resolver::Assigned(SyntaxId assignment) {
  const SyntaxId value = tree_.Child(assignment, 1);
  const bool is_fresh = sugar_.MakesVariable(assignment);
  const bool is_annotated = tree_.Child(assignment, 2) != kNoSyntax;
  Meaning fresh{function_.is_kernel && sugar_.MayBeStoredTo(assignment) ? Meaning::Kind::kMutable
                                                                        : Meaning::Kind::kVariable,
                {}};
  fresh.is_static = function_.is_kernel && !is_annotated && IsStatic(value);
  const bool allocates_early_buffer = sugar_.AllocatesEarlyBuffer(assignment);
  return Pattern(tree_.Child(assignment, 0), [=, this](SyntaxId id) {
    const std::string name(tree_.TextOf(id));
    const Meaning* visible = Local(name);
    if (visible == nullptr || visible->kind == Meaning::Kind::kModule) {
      // If Python skips the branch, the name keeps the value that it has outside.
      const Binding* outer = context_.is_under_static_if ? Outer(name) : nullptr;
      if (outer == nullptr) return Define(id, fresh);
      function_.slice->Take(*outer, context_.site);
      scopes().Define(name, {Meaning::Kind::kPython, OuterVariable(*outer), kNoSyntax, true});
      return Mention(id, *Local(name));
    }
    // TileLang runs the function as Python, where a name is one variable throughout.
    const bool is_python = spelling_.is_tilelang();
    const bool is_same =
        context_.is_under_static_if || allocates_early_buffer ||
        visible->kind == Meaning::Kind::kPython ||
        (!is_fresh && ((visible->kind == Meaning::Kind::kMutable && (is_python || !is_annotated)) ||
                       (is_python && visible->is_static)));
    return is_same ? Mention(id, *visible) : Define(id, fresh);
  });
}

Value Resolver::Define(SyntaxId name, Meaning meaning) {
  meaning.variable = maker_.MakeVariable("Var", {maker_.String(tree_.TextOf(name)), {}});
  scopes().Define(tree_.TextOf(name), meaning);
  return Mention(name, meaning);
}

// Leaves a target of any shape, with what `define` gives for each name in it.
Resolver::Step Resolver::Pattern(SyntaxId target, std::function<Value(SyntaxId)> define) {
  return [this, target, define = std::move(define)] {
    const bool is_starred = FormOf(tree_, target) == "*";
    if (tree_[target].kind == SyntaxKind::kName) return values_.push_back(define(target));
    if (!IsSequence(tree_, target) && !is_starred) return Expression(target, Reading::kPlain);
    std::vector<Step> items;
    for (const SyntaxId item : ChildList(tree_, target)) items.push_back(Pattern(item, define));
    if (is_starred) items[0] = Push(Symbol({}, "<*>"));
    Then({Collected(std::move(items)), Build("Tuple", target, 1)});
  };
}

// Whether Python may know the value while it builds the kernel.
bool Resolver::IsStatic(SyntaxId expression) const {
  if (IsSequence(tree_, expression) || tree_[expression].kind == SyntaxKind::kDict) return true;
  bool is_dynamic = expression == kNoSyntax;
  bool has_static = false;
  bool has_call = false;
  WalkSyntax(tree_, expression, [&](SyntaxId id) {
    const SyntaxKind kind = tree_[id].kind;
    if (kind == SyntaxKind::kCall) {
      const std::string callee = spelling_.CalleeOf(id);
      const bool asks_python = callee.starts_with("<i") || callee == "<not>" || callee == "len" ||
                               callee == "isinstance" || callee == "hasattr" ||
                               callee == "T.const" || callee == "T.meta_var";
      has_static = has_static || asks_python;
      has_call = true;
      is_dynamic = is_dynamic || callee.starts_with("T.alloc");
      return !asks_python && !is_dynamic;
    }
    if (kind == SyntaxKind::kAttribute) {
      const std::string_view member = tree_.TextOf(id);
      const bool is_runtime = member == "data" || member == "access_ptr" || member == "vload";
      const bool is_dialect = spelling_.IsDialect(tree_.TextOf(HeadOf(tree_, id)));
      has_static = has_static || (!is_dialect && !is_runtime);
      return is_runtime || HeadOf(tree_, id) == kNoSyntax;
    }
    if (kind != SyntaxKind::kName) return !is_dynamic;
    const Meaning* meaning = Local(tree_.TextOf(id));
    const bool is_known =
        meaning != nullptr ? meaning->is_static : !function_.dimensions.contains(tree_.TextOf(id));
    (is_known ? has_static : is_dynamic) = true;
    return false;
  });
  return !is_dynamic && (has_static || !has_call);
}

bool Resolver::MayBeDecidedByPython(SyntaxId condition) const {
  bool may = false;
  WalkSyntax(tree_, condition, [&](SyntaxId id) {
    const Operator op = tree_[id].op;
    const bool is_logic = tree_[id].kind == SyntaxKind::kOperation &&
                          (op == Operator::kAnd || op == Operator::kOr || op == Operator::kNot);
    may = may || (!is_logic && IsStatic(id));
    return is_logic;
  });
  return may;
}

void Resolver::For(SyntaxId id) {
  const SyntaxId target = tree_.Child(id, 0);
  const SyntaxId iterable = tree_.Child(id, 1);
  const Meaning meaning{
      Meaning::Kind::kVariable, {}, tree_[target].kind == SyntaxKind::kName ? iterable : kNoSyntax};
  Then({Later(iterable),
        Pattern(target, [this, meaning](SyntaxId name) { return Define(name, meaning); }),
        BlockOf(sugar_.StatementsOf(tree_.Child(id, 2))),
        [this, mark = scopes().Mark()] { scopes().Restore(mark); }, Build("For", id, 3)});
}

void Resolver::With(SyntaxId id) {
  const SyntaxId context = tree_.Child(id, 0);
  std::vector<SyntaxId> body = sugar_.StatementsOf(tree_.Child(id, 2));
  const bool is_dataflow = spelling_.CalleeOf(context) == "R.dataflow";
  std::vector<std::string> outputs;
  for (const SyntaxId statement : body) {
    if (!is_dataflow || spelling_.CalleeOf(tree_.Child(statement, 0)) != "R.output") continue;
    for (const SyntaxId output : tree_.ChildrenOf(tree_.Child(statement, 0)))
      outputs.emplace_back(NameOf(tree_, output));
  }
  // Python's `try` and `match` open no scope, and any of their clauses may run.
  Context inner = context_;
  const bool is_clause = !FormOf(tree_, context).empty();
  inner.is_under_static_if = inner.is_under_static_if || is_clause;
  values_.emplace_back();
  Then({Later(context), Pattern(tree_.Child(id, 1), [this](SyntaxId name) { return Define(name); }),
        Within(inner, {BlockOf(std::move(body))}), BlockOf({}),
        [this, is_clause, is_dataflow, outputs, mark = scopes().Mark()] {
          // An ill-formed dump uses a dataflow block's locals after it, so they last unless they
          // hide something.
          if (!is_clause) scopes().RestoreAllBut(mark, outputs, is_dataflow);
        },
        Build("With", id, 5)});
}

// A block's name does not count, and what it reads and writes follows from its body.
void Resolver::Block(SyntaxId id) {
  std::vector<SyntaxId> parts = ChildList(tree_, tree_.Child(id, 0));
  const bool is_named = parts.size() > 1 && tree_[parts[1]].kind == SyntaxKind::kString;
  values_.push_back(is_named ? maker_.String(tree_.TextOf(parts[1])) : Value());
  if (is_named) parts.erase(parts.begin() + 1);
  const SyntaxId context = tree_.Add(SyntaxKind::kCall, parts);
  tree_.At(context).source = RangeOf(tree_.Child(id, 0));

  std::vector<SyntaxId> body = sugar_.BlockBody(sugar_.WithDeclarationsSplit(tree_.Child(id, 2)));
  std::vector<SyntaxId> accesses;
  // They are read after the body, unless the body goes on to hide a name that they use.
  size_t hidden_from = body.size();
  for (const std::string_view access : {"T.reads", "T.writes"}) {
    for (size_t i = 0; i < body.size(); ++i) {
      if (tree_[body[i]].kind != SyntaxKind::kExpression ||
          spelling_.CalleeOf(tree_.Child(body[i], 0)) != access)
        continue;
      accesses.push_back(std::exchange(body[i], kNoSyntax));
    }
  }
  const size_t after_accesses =
      body.rend() - std::ranges::find(body.rbegin(), body.rend(), kNoSyntax);
  for (size_t i = body.size(); i-- > after_accesses && !accesses.empty();) {
    const Meaning* hidden = tree_[body[i]].kind == SyntaxKind::kAssign
                                ? Local(NameOf(tree_, tree_.Child(body[i], 0)))
                                : nullptr;
    if (hidden != nullptr && hidden->kind != Meaning::Kind::kDimension) hidden_from = i;
  }
  std::vector<SyntaxId> rest(body.begin() + static_cast<ptrdiff_t>(hidden_from), body.end());
  body.resize(hidden_from);
  std::erase(body, kNoSyntax);
  const bool is_split = !rest.empty();
  Then({Later(context), Pattern(tree_.Child(id, 1), [this](SyntaxId name) { return Define(name); }),
        BlockOf(std::move(body)), BlockOf(std::move(accesses)),
        is_split ? BlockOf(std::move(rest)) : Step([] {}),
        [this, is_split, mark = scopes().Mark()] {
          scopes().Restore(mark);
          if (!is_split) return;
          const std::span<const Value> last = maker_.graph().ItemsOf(Pop());
          const std::span<const Value> first = maker_.graph().ItemsOf(values_[values_.size() - 2]);
          std::vector<Value> all(first.begin(), first.end());
          all.insert(all.end(), last.begin(), last.end());
          values_[values_.size() - 2] = maker_.Array(all);
        },
        Build("With", id, 5)});
}

void Resolver::If(SyntaxId id) {
  const SyntaxId condition = tree_.Child(id, 0);
  const Step then_block = BlockOf(sugar_.StatementsOf(tree_.Child(id, 1)));
  const std::vector<SyntaxId> otherwise = sugar_.StatementsOf(tree_.Child(id, 2));
  if (function_.is_kernel && MayBeDecidedByPython(condition)) {
    Context inner = context_;
    inner.is_under_static_if = true;
    return Then(
        {Later(condition), Within(inner, {then_block, BlockOf(otherwise)}), Build("If", id, 3)});
  }
  // In Relax both branches end by binding the result, which is used after them.
  SyntaxId last = function_.is_kernel ? kNoSyntax : tree_.Child(id, 1);
  std::vector<std::string> result;
  while (tree_[last].kind == SyntaxKind::kBlock && tree_.HasChildren(last)) {
    last = ChildList(tree_, last).back();
    if (tree_[last].kind == SyntaxKind::kAssign)
      result.emplace_back(NameOf(tree_, tree_.Child(last, 0)));
    if (tree_[last].kind == SyntaxKind::kIf) last = tree_.Child(last, 2);
  }
  Then({Later(condition), Scoped({then_block}), BlockOf(otherwise),
        [this, result, mark = scopes().Mark()] { scopes().RestoreAllBut(mark, result, false); },
        Build("If", id, 3)});
}

}  // namespace irlens
