#include "families/tvm/script/file/surroundings.h"

#include <algorithm>

#include "families/tvm/script/file/top_level.h"
#include "families/tvm/script/syntax/forms.h"

namespace irlens {
namespace {

// A name is looked up in each scope around it. Python itself stops at 100 levels of indentation.
constexpr int kDeepestScope = 100;

}  // namespace

Surroundings::Surroundings(const SyntaxTree& tree, const std::vector<SyntaxId>& top_level)
    : tree_(tree), scopes_(1) {
  List(top_level);
  for (OuterIndex i = 0; i < size(); ++i) AddBinders(i);
  for (OuterIndex i = 0; i < size(); ++i) AddUses(i);
  for (OuterIndex i = size(); i-- > 0;) AddAliases(i);
  MarkInlinable();
}

bool Surroundings::HasProgramDecorator(SyntaxId definition) const {
  return std::ranges::any_of(ChildList(tree_, tree_.Child(definition, 1)), [&](SyntaxId decorator) {
    const SyntaxId name = WithoutArguments(tree_, decorator);
    const std::string_view head = tree_.TextOf(HeadOf(tree_, name));
    const std::string_view last = tree_.TextOf(name);
    if (last == "rewriter") return imports_.DialectOf(head) == "R";
    // TensorFlow has a `function` too.
    const std::string_view path = imports_.PathOf(head);
    return IsProgramDecorator(last) &&
           (last != "function" || path.empty() || Imports::IsFromCompiler(path) ||
            !imports_.DialectOf(head).empty());
  });
}

OuterIndex Surroundings::OpenScope(OuterIndex definition) {
  const auto index = static_cast<OuterIndex>(scopes_.size());
  const OuterIndex parent = statements_[definition].scope;
  int depth = 0;
  for (OuterIndex each = parent; each != kNoOuter; each = scopes_[each].parent) ++depth;
  if (depth > kDeepestScope) {
    throw Error(errc::kLimit, Concat("the Python around the programs nests functions deeper than "
                                     "the limit of ",
                                     kDeepestScope));
  }
  const bool is_class = tree_[statements_[definition].syntax].kind == SyntaxKind::kClass;
  scopes_.push_back({parent, definition, is_class ? scopes_[parent].frame : index, {}, {}, {}});
  return statements_[definition].own_scope = index;
}

void Surroundings::List(const std::vector<SyntaxId>& top_level) {
  struct Block {
    std::vector<SyntaxId> rest;
    // What its statements share.
    OuterStatement common;
    OuterIndex owner;
    std::vector<OuterIndex> listed = {};
  };
  std::vector<Block> open{{{top_level.rbegin(), top_level.rend()}, {}, kNoOuter}};
  const auto enter = [&](SyntaxId block, const OuterStatement& common, OuterIndex owner) {
    open.push_back({ChildList(tree_, block), common, owner});
    std::ranges::reverse(open.back().rest);
  };
  while (!open.empty()) {
    Block& block = open.back();
    if (block.rest.empty()) {
      for (const OuterIndex each : block.listed) statements_[each].block_end = size();
      if (block.owner != kNoOuter) statements_[block.owner].end = size();
      open.pop_back();
      continue;
    }
    const OuterIndex index = size();
    OuterStatement inner = block.common;
    OuterStatement& statement = statements_.emplace_back(inner);
    const SyntaxId id = statement.syntax = block.rest.back();
    block.rest.pop_back();
    statement.end = index + 1;
    const SyntaxKind kind = tree_[id].kind;
    const std::string_view word = FormOf(tree_, tree_.Child(id, 0));
    const bool is_clause =
        word == "else" || word == "finally" || word == form::kCase || word.starts_with("except");
    if (kind == SyntaxKind::kWith && is_clause && !block.listed.empty())
      statement.leader = block.listed.back();
    block.listed.push_back(index);
    if (const std::string_view path = ImportedPath(tree_, id); !path.empty()) {
      if (kind == SyntaxKind::kAssign) imports_.Note(tree_.TextOf(tree_.Child(id, 0)), path);
      if (kind != SyntaxKind::kAssign) star_imports_.push_back(index);
    }

    inner.parent = index;
    inner.is_in_else = false;
    if (kind == SyntaxKind::kDef || kind == SyntaxKind::kClass) {
      const OuterIndex host = scopes_[statement.scope].statement;
      const bool is_member = host != kNoOuter && statements_[host].is_program;
      statement.is_program = is_member || HasProgramDecorator(id);
      if (is_member || (statement.is_program && kind == SyntaxKind::kDef)) continue;
      inner.scope = OpenScope(index);
      inner.parent = kNoOuter;
      if (kind == SyntaxKind::kDef) inner.loop = kNoOuter;
      enter(tree_.Child(id, kind == SyntaxKind::kDef ? 4 : 2), inner, index);
      if (kind == SyntaxKind::kClass) continue;
      inner.parameter = 0;
      for (const SyntaxId parameter : tree_.ChildrenOf(tree_.Child(id, 2))) {
        inner.syntax = parameter;
        inner.end = size() + 1;
        open.back().listed.push_back(size());
        statements_.push_back(inner);
        ++inner.parameter;
      }
    } else if (kind == SyntaxKind::kIf) {
      inner.is_in_else = true;
      enter(tree_.Child(id, 2), inner, index);
      inner.is_in_else = false;
      enter(tree_.Child(id, 1), inner, index);
    } else if (kind == SyntaxKind::kFor || kind == SyntaxKind::kWhile ||
               kind == SyntaxKind::kWith) {
      if (kind != SyntaxKind::kWith && inner.loop == kNoOuter) inner.loop = statement.loop = index;
      enter(tree_.Child(id, kind == SyntaxKind::kWhile ? 1 : 2), inner, index);
    }
  }
}

OuterIndex Surroundings::OwningScope(std::string_view name, OuterIndex scope) const {
  if (scopes_[scope].globals.contains(name)) return 0;
  if (!scopes_[scope].nonlocals.contains(name)) return scope;
  // If the function around it binds the name only further down, this is the nearest one.
  const OuterIndex nearest = scope == 0 ? 0 : scopes_[scopes_[scope].parent].frame;
  for (OuterIndex outer = nearest; outer != 0; outer = scopes_[scopes_[outer].parent].frame) {
    if (scopes_[outer].bindings.contains(name)) return outer;
  }
  return nearest;
}

const Binding* Surroundings::Owner(std::string_view name, OuterIndex statement) const {
  const auto& bindings = scopes_[OwningScope(name, statements_[statement].scope)].bindings;
  const auto found = bindings.find(name);
  return found != bindings.end() ? &found->second : nullptr;
}

bool Surroundings::RunsInOrder(const Binding& binding, Site site) const {
  return !site.is_deferred && !binding.is_shared &&
         scopes_[binding.scope].frame == FrameOf(site.statement);
}

const Binding* Surroundings::Find(std::string_view name, Site site) const {
  if (site.statement == kNoOuter) return nullptr;
  const OuterStatement& user = statements_[site.statement];
  for (OuterIndex each = user.scope; each != kNoOuter; each = scopes_[each].parent) {
    if (scopes_[each].globals.contains(name)) each = 0;
    // Only the statements of a class itself see its names.
    if (scopes_[each].frame != each && (each != user.scope || site.is_deferred)) continue;
    const auto found = scopes_[each].bindings.find(name);
    if (found == scopes_[each].bindings.end()) continue;
    const OuterIndex first = found->second.binders.front().statement;
    if (first < site.statement || !RunsInOrder(found->second, site) ||
        (user.loop != kNoOuter && Encloses(user.loop, first))) {
      return &found->second;
    }
  }
  return nullptr;
}

const Event* Surroundings::Reaching(const Binding& binding, Site site) const {
  const std::vector<Event>& binders = binding.binders;
  auto next = binders.end();
  if (RunsInOrder(binding, site)) {
    next = std::ranges::lower_bound(binders, site.statement, {}, &Event::statement);
    const OuterIndex loop = statements_[site.statement].loop;
    if (loop != kNoOuter && next != binders.end() && Encloses(loop, next->statement))
      return nullptr;
  } else if (binders.size() > 1) {
    return nullptr;
  }
  if (next == binders.begin() || next[-1].kind != Event::Kind::kReplaces) return nullptr;
  const Event& last = next[-1];
  const OuterStatement& binder = statements_[last.statement];
  const bool always_runs = binder.parent == kNoOuter ||
                           (last.statement < site.statement && site.statement < binder.block_end);
  return always_runs ? &last : nullptr;
}

std::span<const OuterIndex> Surroundings::MethodCalls(std::string_view name) const {
  const auto found = method_calls_.find(name);
  return found != method_calls_.end() ? found->second : std::span<const OuterIndex>();
}

}  // namespace irlens
