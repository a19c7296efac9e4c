#include "families/tvm/script/file/slice.h"

#include <algorithm>
#include <utility>

#include "families/tvm/script/syntax/forms.h"

namespace irlens {
namespace {

bool HasPythonParameter(const Surroundings& around, SyntaxId def) {
  const SyntaxTree& tree = around.tree();
  return tree[def].kind == SyntaxKind::kDef &&
         std::ranges::any_of(ChildList(tree, tree.Child(def, 2)), [&](SyntaxId parameter) {
           const SyntaxId type = HeadOf(tree, WithoutArguments(tree, tree.Child(parameter, 2)));
           return around.imports().DialectOf(tree.TextOf(type)).empty();
         });
}

}  // namespace

Slice::Slice(const Surroundings& around, Site program, uint64_t& steps)
    : around_(around),
      tree_(around.tree()),
      program_(program),
      outermost_(program.statement),
      steps_(steps) {
  if (outermost_ == kNoOuter) return;
  const OuterIndex host = around_.scope(around_[outermost_].scope).statement;
  if (host != kNoOuter && around_[host].is_program) outermost_ = host;
  KeepJitOptions();
  const OuterStatement& own = around_[outermost_];
  const Binding* name = around_.Owner(tree_.TextOf(tree_.Child(own.syntax, 0)), outermost_);
  // A kernel under `jit` is built for the arguments of each call, such as its block sizes.
  if (program_.is_deferred && tree_.HasChildren(tree_.Child(own.syntax, 1)) && name != nullptr &&
      !name->readers.empty() && HasPythonParameter(around_, own.syntax)) {
    KeepCallers(outermost_);
  }
  // Where each branch of an `if` has a version of the program, the condition chooses among them.
  if (own.parent != kNoOuter && name != nullptr && name->binders.size() > 1 &&
      tree_[around_[own.parent].syntax].kind == SyntaxKind::kIf) {
    Keep(outermost_, Part::kPlace);
  }
}

// `@tilelang.jit(out_idx=[-1])` on the function around a kernel says how it is compiled.
void Slice::KeepJitOptions() {
  for (OuterIndex scope = around_[outermost_].scope; scope != 0;
       scope = around_.scope(scope).parent) {
    const OuterIndex host = around_.scope(scope).statement;
    for (const SyntaxId decorator : tree_.ChildrenOf(tree_.Child(around_[host].syntax, 1))) {
      if (tree_.TextOf(WithoutArguments(tree_, decorator)) == "jit" &&
          tree_[decorator].kind == SyntaxKind::kCall && tree_.Child(decorator, 1) != kNoSyntax) {
        Keep(host, Part::kHeading);
      }
    }
  }
}

bool Slice::Counts(const Event& event) const {
  ++steps_;
  if (event.statement == outermost_ || around_.Encloses(program_.statement, event.statement))
    return false;
  const OuterIndex frame = around_.FrameOf(event.statement);
  if (frame == around_.FrameOf(outermost_) && !program_.is_deferred) {
    const OuterIndex loop = around_[outermost_].loop;
    return event.statement < program_.statement ||
           (loop != kNoOuter && around_.Encloses(loop, event.statement));
  }
  return event.kind != Event::Kind::kMayChange ||
         around_.Encloses(around_.scope(frame).statement, outermost_);
}

const Event* Slice::SoleAssignment(const Binding& binding, Site site) const {
  const Event* event = around_.Reaching(binding, site);
  if (event == nullptr || event->value == kNoSyntax) return nullptr;
  const bool is_changed = std::ranges::any_of(binding.changes, [&](const Event& change) {
    const bool is_undone = change.statement < event->statement &&
                           around_.FrameOf(change.statement) == around_.FrameOf(event->statement);
    return Counts(change) && !is_undone;
  });
  return is_changed ? nullptr : event;
}

void Slice::Take(const Binding& binding, Site site) {
  const bool is_in_order = around_.RunsInOrder(binding, site);
  // What came before the assignment that the site is sure to see is gone.
  const Event* reaching = is_in_order ? around_.Reaching(binding, site) : nullptr;
  const OuterIndex from = reaching != nullptr ? reaching->statement : 0;
  const auto [taken, is_new] = taken_from_.try_emplace(&binding, kNoOuter);
  if (from >= taken->second) return;
  const OuterIndex to = std::exchange(taken->second, from);
  size_t count = 0;
  for (auto event = std::ranges::lower_bound(binding.binders, from, {}, &Event::statement);
       event != binding.binders.end() && event->statement < to; ++event) {
    if (!Counts(*event)) continue;
    ++count;
    TakeEvent(*event);
  }
  for (const Event& event : binding.changes) {
    const bool is_gone =
        event.statement < from && around_.FrameOf(event.statement) == around_.FrameOf(from);
    if (!Counts(event) || is_gone) continue;
    ++count;
    TakeEvent(event);
  }
  // Which of several values the program sees depends on when the functions around it are called.
  const OuterIndex home = around_.scope(binding.scope).frame;
  if (count < 2 || !around_.Encloses(around_.scope(home).statement, outermost_)) return;
  if (program_.is_deferred) KeepCallers(outermost_);
  for (OuterIndex frame = around_.FrameOf(outermost_); frame != home && frame != 0;) {
    KeepCallers(around_.scope(frame).statement);
    frame = around_.FrameOf(around_.scope(frame).statement);
  }
}

void Slice::TakeEvent(const Event& event) {
  const OuterIndex function = around_.scope(around_.FrameOf(event.statement)).statement;
  const bool is_side_effect =
      event.kind != Event::Kind::kReplaces && !around_.Encloses(function, outermost_);
  Keep(event.statement, Part::kWhole);
  if (is_side_effect) KeepCallers(function);
  if (event.alias != nullptr) aliases_.push_back(event.alias);
}

bool Slice::TakeStarImports() {
  if (outermost_ == kNoOuter) return false;
  for (const OuterIndex statement : around_.star_imports()) Keep(statement, Part::kWhole);
  return !around_.star_imports().empty();
}

void Slice::Keep(OuterIndex statement, Part part) {
  ++steps_;
  if (statement == kNoOuter) return;
  const auto [entry, is_new] = kept_.try_emplace(statement, part);
  if (!is_new && entry->second >= part) return;
  entry->second = part;
  unresolved_.push_back(statement);
}

std::optional<OuterIndex> Slice::Next() {
  while (!aliases_.empty() || !unfollowed_.empty()) {
    if (!aliases_.empty()) {
      const Binding* alias = aliases_.back();
      aliases_.pop_back();
      Take(*alias, {program_.statement, true});
    } else {
      const auto [binding, holds_result] = unfollowed_.back();
      unfollowed_.pop_back();
      KeepReaders(binding, holds_result);
    }
  }
  if (unresolved_.empty()) return std::nullopt;
  const OuterIndex index = unresolved_.back();
  unresolved_.pop_back();
  KeepWhatItNeeds(index);
  return index;
}

void Slice::KeepWhatItNeeds(OuterIndex index) {
  const OuterStatement& statement = around_[index];
  Keep(statement.parent, Part::kWhole);
  Keep(statement.leader, Part::kWhole);
  if (statement.parameter != kNoOuter) return KeepParameter(index);
  if (index > outermost_ && statement.loop != kNoOuter &&
      statement.loop == around_[outermost_].loop)
    Keep(outermost_, Part::kPlace);
  const SyntaxKind kind = tree_[statement.syntax].kind;
  const bool is_try =
      kind == SyntaxKind::kWith && FormOf(tree_, tree_.Child(statement.syntax, 0)) == "try";
  if (!is_try && statement.loop != index) return;
  // Any statement of a `try` may be the one that raises, and any `break` may end a loop.
  for (OuterIndex inner = index + 1; inner < statement.end; ++inner, ++steps_) {
    const SyntaxId syntax = around_[inner].syntax;
    const std::string_view word = NameOf(tree_, tree_.Child(syntax, 0));
    if (around_[inner].scope != statement.scope || around_[inner].is_program) continue;
    if (is_try || word == "break" || word == "continue") Keep(inner, Part::kWhole);
  }
}

void Slice::KeepParameter(OuterIndex index) {
  const OuterIndex function = around_.scope(around_[index].scope).statement;
  KeepCallers(function);
  const std::string_view name = tree_.TextOf(tree_.Child(around_[index].syntax, 0));
  const OuterIndex host = around_.scope(around_[function].scope).statement;
  if (name == "self" && host != kNoOuter) {
    Keep(host, Part::kWhole);
    KeepCallers(host);
  }
  // pytest fills a test's parameter from the fixture of that name.
  if (!tree_.TextOf(tree_.Child(around_[function].syntax, 0)).starts_with("test")) return;
  const auto& globals = around_.scope(0).bindings;
  if (const auto fixture = globals.find(name); fixture != globals.end())
    aliases_.push_back(&fixture->second);
}

void Slice::KeepCallers(OuterIndex definition) {
  Keep(definition, definition == outermost_ ? Part::kPlace : Part::kHeading);
  const std::string_view name = tree_.TextOf(tree_.Child(around_[definition].syntax, 0));
  const Binding* binding = around_.Owner(name, definition);
  if (binding == nullptr || !called_.insert(binding).second) return;
  unfollowed_.emplace_back(binding, false);
  if (around_[definition].scope == around_.FrameOf(definition)) return;
  for (const OuterIndex call : around_.MethodCalls(name)) Keep(call, Part::kCall);
}

// A function may be passed on before it is called: `return kernel`, `tuned = tune(kernel)`.
// `holds_result` says that it is what calling this name gives.
void Slice::KeepReaders(const Binding* binding, bool holds_result) {
  if (binding == nullptr || !followed_.emplace(binding, holds_result).second) return;
  for (const auto [index, calls_it] : binding->readers) {
    const SyntaxId syntax = around_[index].syntax;
    const SyntaxKind kind = tree_[syntax].kind;
    if (index == outermost_) continue;
    Keep(index,
         kind == SyntaxKind::kDef || kind == SyntaxKind::kClass ? Part::kHeading : Part::kCall);
    if (calls_it && !holds_result) continue;
    if (kind == SyntaxKind::kAssign) {
      for (const SyntaxId target : TargetsIn(tree_, tree_.Child(syntax, 0)))
        unfollowed_.emplace_back(around_.Owner(NameOf(tree_, target), index), false);
    } else if (const OuterIndex host = around_.scope(around_.FrameOf(index)).statement;
               kind == SyntaxKind::kReturn && host != kNoOuter) {
      KeepCallers(host);
      unfollowed_.emplace_back(
          around_.Owner(tree_.TextOf(tree_.Child(around_[host].syntax, 0)), host), true);
    }
  }
}

}  // namespace irlens
