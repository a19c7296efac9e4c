// The rules of Resolver for statements.

#include <algorithm>

#include "families/tvm/script/read/resolver.h"

namespace irlens {

// A statement may leave any number of nodes.
Resolver::Step Resolver::BlockOf(std::vector<SyntaxId> statements) {
  return [this, statements = std::move(statements)] {
    steps_.emplace_back([this, first = values_.size()] {
      values_.push_back(maker_.Array(PopMany(values_.size() - first)));
    });
    for (auto each = statements.rbegin(); each != statements.rend(); ++each)
      steps_.emplace_back([this, id = *each] { Statement(id); });
  };
}

Resolver::Step Resolver::ScopedBlock(SyntaxId block) {
  return [this, block] {
    Then({BlockOf(sugar_.StatementsOf(block)),
          [this, mark = scopes_.Mark()] { scopes_.Restore(mark); }});
  };
}

void Resolver::Statement(SyntaxId id) {
  const SyntaxId first = tree_.Child(id, 0);
  switch (tree_[id].kind) {
    case SyntaxKind::kAssign:
      return Assignment(id);
    case SyntaxKind::kFor:
      return For(sugar_.WithoutGrid(id));
    case SyntaxKind::kWith:
      return With(id);
    case SyntaxKind::kIf:
      return If(id);
    case SyntaxKind::kWhile:
      return Then({Later(first), ScopedBlock(tree_.Child(id, 1)), Build("While", id, 2)});
    case SyntaxKind::kAssert:
      return Then({Later(first), Later(tree_.Child(id, 1)), Build("Assert", id, 2)});
    case SyntaxKind::kReturn:
      return Then({Later(first), Build("Return", id, 1)});
    case SyntaxKind::kDef:
      return Function(id, Nesting::kLocal);
    case SyntaxKind::kClass:
      source_.Fail(RangeOf(id).begin, "a class inside a module or function is not TVMScript");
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
  if (NamesModule(value) || (name == "cls" && tree_[value].kind == SyntaxKind::kName &&
                             scopes_.Find(tree_.TextOf(value)) == nullptr)) {
    scopes_.Define(name, {Meaning::Kind::kModule, {}});
    return true;
  }
  const std::string type =
      sugar_.DeclaresEarlyBuffer(assignment) ? "buffer" : spelling_.DeclaredType(value);
  if (type.empty()) return false;
  // A local function declares again the dimensions that it shares with its host.
  const Meaning* visible = scopes_.Find(name);
  if (visible == nullptr || visible->kind != Meaning::Kind::kDimension) {
    scopes_.Define(name, {Meaning::Kind::kDimension, DimensionNamed(name, type)});
  }
  return true;
}

bool Resolver::IsStore(SyntaxId assignment) const {
  const SyntaxId target = tree_.Child(assignment, 0);
  const SyntaxKind kind = tree_[target].kind;
  if (kind == SyntaxKind::kTuple || kind == SyntaxKind::kList) {
    return std::ranges::any_of(ChildList(tree_, target), [&](SyntaxId each) {
      return tree_[each].kind != SyntaxKind::kName;
    });
  }
  if (kind != SyntaxKind::kName) return true;
  const Meaning* meaning = scopes_.Find(tree_.TextOf(target));
  return meaning != nullptr && meaning->kind == Meaning::Kind::kMutable &&
         tree_.Child(assignment, 2) == kNoSyntax;
}

void Resolver::Assignment(SyntaxId id) {
  if (Declares(id)) return;
  const std::vector<SyntaxId> axes = sugar_.WithoutRemap(id, [&](SyntaxId name) {
    const Meaning* meaning =
        tree_[name].kind == SyntaxKind::kName ? scopes_.Find(tree_.TextOf(name)) : nullptr;
    return meaning != nullptr ? meaning->iterable : kNoSyntax;
  });
  if (!axes.empty()) {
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
    return Then(std::move(steps));
  }
  const SyntaxId target = tree_.Child(id, 0);
  const SyntaxId value = tree_.Child(id, 1);
  const SyntaxId annotation = tree_.Child(id, 2);
  if (IsStore(id)) return Then({Later(target), Later(value), Build("Store", id, 2)});
  const bool is_mutable = function_.is_kernel && (annotation != kNoSyntax ||
                                                  spelling_.CalleeOf(value).ends_with("_scalar"));
  Then({Later(value), Later(annotation),
        [this, target, is_mutable] {
          values_.push_back(
              Define(target, is_mutable ? Meaning::Kind::kMutable : Meaning::Kind::kVariable));
        },
        Build("Assign", id, 3)});
}

// A name, or the names in a pattern of any shape.
Value Resolver::Define(SyntaxId target, Meaning::Kind kind, SyntaxId iterable) {
  if (target == kNoSyntax) return {};
  std::vector<Value> mentions;
  for (std::vector<SyntaxId> pending{target}; !pending.empty();) {
    const SyntaxId id = pending.back();
    pending.pop_back();
    if (tree_[id].kind == SyntaxKind::kName && !tree_.TextOf(id).starts_with('<')) {
      const Meaning meaning{kind, maker_.MakeVariable("Var", {maker_.String(tree_.TextOf(id)), {}}),
                            iterable};
      scopes_.Define(tree_.TextOf(id), meaning);
      mentions.push_back(Mention(id, meaning));
    }
    const std::vector<SyntaxId> inner = ChildList(tree_, id);
    pending.insert(pending.end(), inner.rbegin(), inner.rend());
  }
  return tree_[target].kind == SyntaxKind::kName && mentions.size() == 1
             ? mentions[0]
             : maker_.Make("Tuple", RangeOf(target), {maker_.Array(mentions)});
}

void Resolver::For(SyntaxId id) {
  const SyntaxId iterable = tree_.Child(id, 1);
  Then({Later(iterable),
        [this, id, iterable] {
          values_.push_back(Define(tree_.Child(id, 0), Meaning::Kind::kVariable, iterable));
        },
        BlockOf(sugar_.StatementsOf(tree_.Child(id, 2))),
        [this, mark = scopes_.Mark()] { scopes_.Restore(mark); }, Build("For", id, 3)});
}

void Resolver::With(SyntaxId id) {
  SyntaxId context = tree_.Child(id, 0);
  const std::string callee = spelling_.CalleeOf(context);
  std::vector<SyntaxId> body = sugar_.StatementsOf(tree_.Child(id, 2));
  std::vector<SyntaxId> accesses;
  Value name;
  if (callee == "T.sblock") {
    // A block's name does not count, and what it reads and writes follows from its body.
    std::vector<SyntaxId> parts = ChildList(tree_, context);
    if (parts.size() > 1 && tree_[parts[1]].kind == SyntaxKind::kString) {
      name = maker_.String(tree_.TextOf(parts[1]));
      parts.erase(parts.begin() + 1);
    }
    const TextRange range = RangeOf(context);
    context = tree_.Add(SyntaxKind::kCall, parts);
    tree_.At(context).source = range;
    for (const std::string_view access : {"T.reads", "T.writes"}) {
      std::erase_if(body, [&](SyntaxId statement) {
        const bool matches = tree_[statement].kind == SyntaxKind::kExpression &&
                             spelling_.CalleeOf(tree_.Child(statement, 0)) == access;
        if (matches) accesses.push_back(statement);
        return matches;
      });
    }
  }
  values_.push_back(name);
  // What a dataflow block binds is still there after it.
  const bool is_scope = callee != "R.dataflow";
  Then({Later(context), [this, id] { values_.push_back(Define(tree_.Child(id, 1))); },
        BlockOf(std::move(body)), BlockOf(std::move(accesses)),
        [this, is_scope, mark = scopes_.Mark()] {
          if (is_scope) scopes_.Restore(mark);
        },
        Build("With", id, 5)});
}

void Resolver::If(SyntaxId id) {
  const SyntaxId otherwise = tree_.Child(id, 2);
  // In Relax both branches end by binding the result, which is used after them.
  Then({Later(tree_.Child(id, 0)), ScopedBlock(tree_.Child(id, 1)),
        function_.is_kernel ? ScopedBlock(otherwise) : BlockOf(sugar_.StatementsOf(otherwise)),
        Build("If", id, 3)});
}

}  // namespace irlens
