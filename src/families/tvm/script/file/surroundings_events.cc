// What each statement of Surroundings does to the names that it mentions.

#include <algorithm>
#include <array>
#include <unordered_map>

#include "families/tvm/script/file/surroundings.h"
#include "families/tvm/script/syntax/forms.h"
#include "graph/text_predicates.h"

namespace irlens {
namespace {

// These change their object or argument even where their result is used.
constexpr auto kMutators = std::to_array<std::string_view>(
    {"append", "add", "clear", "discard", "extend", "insert", "next", "pop", "popitem", "popleft",
     "remove", "reverse", "setdefault", "sort", "update"});

// These give a number or a string, which has no identity to lose.
constexpr auto kConversions = std::to_array<std::string_view>(
    {"abs", "bool", "float", "int", "len", "max", "min", "round", "str", "sum"});

bool IsDefinition(SyntaxKind kind) {
  return kind == SyntaxKind::kDef || kind == SyntaxKind::kClass;
}

// The value that `a, b = 1, 2` gives to the target at `position`, or that `a = 1` gives.
std::vector<SyntaxId> ValuesFor(const SyntaxTree& tree, SyntaxId assignment) {
  const SyntaxId target = tree.Child(assignment, 0);
  const SyntaxId value = tree.Child(assignment, 1);
  if (tree[target].kind == SyntaxKind::kName) return {value};
  if (!IsSequence(tree, target) || !IsSequence(tree, value)) return {};
  const std::vector<SyntaxId> names = ChildList(tree, target);
  std::vector<SyntaxId> values = ChildList(tree, value);
  const bool is_flat =
      names.size() == values.size() &&
      std::ranges::all_of(names, [&](SyntaxId id) { return tree[id].kind == SyntaxKind::kName; }) &&
      std::ranges::none_of(values, [&](SyntaxId id) { return FormOf(tree, id) == "*"; });
  return is_flat ? values : std::vector<SyntaxId>();
}

// The same for two expressions that are written alike, but for layout.
std::string KeyOf(const SyntaxTree& tree, SyntaxId root) {
  std::string key;
  WalkSyntax(tree, root, [&](SyntaxId id) {
    key += tree.TextOf(id);
    key += static_cast<char>(tree[id].kind);
    return true;
  });
  return key;
}

}  // namespace

Binding* Surroundings::Visible(std::string_view name, OuterIndex statement) {
  const Binding* found = Find(name, {statement});
  return found != nullptr ? &scopes_[found->scope].bindings.find(name)->second : nullptr;
}

bool Surroundings::IsImmutable(SyntaxId value) const {
  bool is_immutable = value != kNoSyntax;
  WalkSyntax(tree_, value, [&](SyntaxId id) {
    const SyntaxKind kind = tree_[id].kind;
    const SyntaxId named = WithoutArguments(tree_, id);
    const bool is_scalar = kind == SyntaxKind::kLiteral || kind == SyntaxKind::kString ||
                           !imports_.DialectOf(tree_.TextOf(HeadOf(tree_, named))).empty() ||
                           (named != id && IsOneOf(kConversions, NameOf(tree_, named)));
    // Arithmetic on names gives a number, unless a list is written in it.
    const bool is_made_of_parts = kind == SyntaxKind::kTuple || kind == SyntaxKind::kOperation;
    const bool is_operand = id != value && kind == SyntaxKind::kName;
    is_immutable = is_immutable && (is_scalar || is_made_of_parts || is_operand);
    return is_immutable && is_made_of_parts;
  });
  return is_immutable;
}

void Surroundings::AddBinders(OuterIndex index) {
  const OuterStatement& statement = statements_[index];
  const SyntaxId id = statement.syntax;
  const SyntaxKind kind = tree_[id].kind;
  const bool is_parameter = statement.parameter != kNoOuter;
  const bool assigns = kind == SyntaxKind::kAssign && !is_parameter;
  if (assigns && tree_.Child(id, 1) == kNoSyntax) return;
  if (const std::string_view word = FormOf(tree_, tree_.Child(id, 0));
      word == "global" || word == "nonlocal") {
    OuterScope& scope = scopes_[statement.scope];
    for (const SyntaxId name : TargetsIn(tree_, tree_.Child(id, 0)))
      (word == "global" ? scope.globals : scope.nonlocals).emplace(tree_.TextOf(name));
    return;
  }
  const std::string_view path = ImportedPath(tree_, id);
  const std::vector<SyntaxId> values =
      assigns && path.empty() ? ValuesFor(tree_, id) : std::vector<SyntaxId>();
  const std::vector<SyntaxId> targets = TargetsOf(tree_, id);
  for (size_t i = 0; i < targets.size(); ++i) {
    const std::string_view name = NameOf(tree_, targets[i]);
    if (name.empty()) continue;
    const OuterIndex owner = OwningScope(name, statement.scope);
    const auto entry = scopes_[owner].bindings.try_emplace(std::string(name)).first;
    Binding& binding = entry->second;
    binding.name = entry->first;
    binding.scope = owner;
    const SyntaxId value = i < values.size() ? values[i] : kNoSyntax;
    const bool replaces = value != kNoSyntax || !path.empty() || IsDefinition(kind) || is_parameter;
    binding.is_shared = binding.is_shared || owner != statement.scope;
    binding.is_plain = binding.is_plain && !path.empty() && imports_.IsPlain(name, path);
    binding.is_immutable = binding.is_immutable && IsImmutable(value);
    binding.is_augmented =
        binding.is_augmented || (value != kNoSyntax && tree_.Child(value, 0) == targets[i]);
    binding.binders.push_back(
        {replaces && owner == statement.scope ? Event::Kind::kReplaces : Event::Kind::kRebinds,
         index, value});
  }
}

void Surroundings::AddChange(SyntaxId object, OuterIndex index, Event::Kind kind) {
  const std::string_view name = tree_.TextOf(HeadOf(tree_, object));
  Binding* binding = name.empty() ? nullptr : Visible(name, index);
  if (binding == nullptr || (binding->is_immutable && kind == Event::Kind::kMayChange)) return;
  if (const std::string_view path =
          ImportedPath(tree_, statements_[binding->binders[0].statement].syntax);
      !path.empty()) {
    // Nearly every line of a test calls these, and none of it changes a program.
    if (Imports::IsFromCompiler(path) || path.starts_with("pytest")) return;
    kind = Event::Kind::kMayChange;
  }
  binding->changes.push_back({kind, index});
}

void Surroundings::AddCallEffects(OuterIndex index, SyntaxId call) {
  const SyntaxId statement = statements_[index].syntax;
  const SyntaxId callee = tree_.Child(call, 0);
  const std::string_view name = tree_.TextOf(callee);
  const bool is_for_effect =
      IsOneOf(kMutators, name) ||
      (tree_[statement].kind == SyntaxKind::kExpression && tree_.Child(statement, 0) == call);
  const Binding* head = Visible(tree_.TextOf(HeadOf(tree_, callee)), index);
  const bool is_imported =
      head != nullptr &&
      !ImportedPath(tree_, statements_[head->binders[0].statement].syntax).empty();
  if (tree_[callee].kind == SyntaxKind::kAttribute) {
    method_calls_[std::string(name)].push_back(index);
    // `np.add(a, b)` is no method.
    if (is_imported ? tree_.Child(statement, 0) == call : is_for_effect)
      AddChange(tree_.Child(callee, 0), index,
                IsOneOf(kMutators, name) ? Event::Kind::kChanges : Event::Kind::kMayChange);
  }
  const bool is_own_function =
      head != nullptr && IsDefinition(tree_[statements_[head->binders[0].statement].syntax].kind);
  if ((!is_for_effect && !is_own_function) || name == "print") return;
  for (const SyntaxId part : tree_.ChildrenOf(call)) {
    const SyntaxId argument =
        tree_[part].kind == SyntaxKind::kKeyword ? tree_.Child(part, 0) : part;
    const Binding* passed =
        part == callee ? nullptr : Visible(tree_.TextOf(HeadOf(tree_, argument)), index);
    // Most parameters are numbers, so passing one on counts only if the result is thrown away.
    if (passed != nullptr && (is_for_effect || passed->binders[0].value != kNoSyntax))
      AddChange(argument, index, Event::Kind::kMayChange);
  }
}

void Surroundings::AddUses(OuterIndex index) {
  const SyntaxId id = statements_[index].syntax;
  if (statements_[index].is_program && tree_[id].kind == SyntaxKind::kDef) return;
  std::vector<SyntaxId> targets = TargetsOf(tree_, id);
  for (const SyntaxId target : targets) {
    if (tree_[target].kind != SyntaxKind::kName) AddChange(target, index, Event::Kind::kChanges);
  }
  std::ranges::sort(targets);
  SyntaxId callee = kNoSyntax;
  WalkSyntax(tree_, id, [&](SyntaxId part) {
    const SyntaxKind kind = tree_[part].kind;
    if (kind == SyntaxKind::kCall && FormOf(tree_, part).empty()) {
      // `kernel.compile(...)` is a call of it too.
      callee = HeadOf(tree_, tree_.Child(part, 0));
      AddCallEffects(index, part);
    } else if (kind == SyntaxKind::kName && !std::ranges::binary_search(targets, part)) {
      if (Binding* binding = Visible(tree_.TextOf(part), index))
        binding->readers.push_back({index, part == callee});
    }
    // A function's parameters are listed on their own.
    return part == id || !IsStatement(kind);
  });
}

// After `y = x` or `y = [x]`, what changes y may change x.
void Surroundings::AddAliases(OuterIndex index) {
  const SyntaxId id = statements_[index].syntax;
  const SyntaxKind kind = tree_[id].kind;
  if ((kind != SyntaxKind::kAssign && kind != SyntaxKind::kFor) ||
      statements_[index].parameter != kNoOuter)
    return;
  for (const SyntaxId target : TargetsIn(tree_, tree_.Child(id, 0))) {
    const Binding* alias = Owner(tree_.TextOf(HeadOf(tree_, target)), index);
    if (alias == nullptr ||
        (!alias->is_augmented && std::ranges::none_of(alias->changes, [](const Event& change) {
          return change.kind == Event::Kind::kChanges || change.alias != nullptr;
        }))) {
      continue;
    }
    WalkSyntax(tree_, tree_.Child(id, 1), [&](SyntaxId part) {
      Binding* held =
          tree_[part].kind == SyntaxKind::kName ? Visible(tree_.TextOf(part), index) : nullptr;
      if (held != nullptr && held != alias && !held->is_immutable && !held->is_plain)
        held->changes.push_back({Event::Kind::kMayChange, index, kNoSyntax, false, alias});
      return true;
    });
  }
}

// The value must mean the same wherever it is written: it calls nothing that this file defines,
// and each name in it has one value, or is inlined in turn.
bool Surroundings::CanInline(const Event& event) const {
  bool can = true;
  bool has_lambda = false;
  WalkSyntax(tree_, event.value, [&](SyntaxId id) {
    const SyntaxKind kind = tree_[id].kind;
    has_lambda = has_lambda || kind == SyntaxKind::kLambda;
    can = can && FormOf(tree_, id) != form::kWalrus;
    const SyntaxId name = kind == SyntaxKind::kCall ? HeadOf(tree_, tree_.Child(id, 0)) : id;
    const Site site{event.statement, has_lambda};
    const Binding* binding =
        tree_[name].kind == SyntaxKind::kName ? Find(tree_.TextOf(name), site) : nullptr;
    if (binding == nullptr || binding->is_plain) return can;
    const SyntaxId binder = statements_[binding->binders[0].statement].syntax;
    const Event* inner = Reaching(*binding, site);
    can = can && binding->changes.empty() && !IsDefinition(tree_[binder].kind) &&
          (kind != SyntaxKind::kCall || !ImportedPath(tree_, binder).empty()) &&
          (binding->binders.size() == 1 || (inner != nullptr && inner->is_inlinable));
    return can;
  });
  return can;
}

void Surroundings::MarkInlinable() {
  // `n = var("k")` and `m = var("k")` are two variables, though the calls are written alike.
  std::vector<std::unordered_map<std::string, int>> calls(scopes_.size());
  for (OuterIndex scope = 0; scope < scopes_.size(); ++scope) {
    std::vector<std::pair<Event*, std::vector<std::string>>> assignments;
    for (auto& [name, binding] : scopes_[scope].bindings) {
      std::ranges::stable_sort(binding.changes, {}, &Event::statement);
      for (Event& event : binding.binders) {
        if (event.value == kNoSyntax) continue;
        std::vector<std::string>& keys =
            assignments.emplace_back(&event, std::vector<std::string>()).second;
        WalkSyntax(tree_, event.value, [&](SyntaxId id) {
          if (tree_[id].kind != SyntaxKind::kCall || !FormOf(tree_, id).empty()) return true;
          const std::string_view callee = tree_.TextOf(tree_.Child(id, 0));
          // `T.int64(4)` is a number.
          const bool is_number =
              IsOneOf(kConversions, callee) ||
              (!callee.empty() && IsDigit(callee.back()) && tree_.Child(id, 1) != kNoSyntax);
          if (!is_number) ++calls[scope][keys.emplace_back(KeyOf(tree_, id))];
          return is_number;
        });
      }
    }
    std::ranges::stable_sort(assignments, {},
                             [](const auto& each) { return each.first->statement; });
    for (const auto& [event, keys] : assignments) {
      const auto has_twin = [&](const std::string& key) {
        int count = 0;
        for (OuterIndex each = scope; each != kNoOuter; each = scopes_[each].parent) {
          if (const auto found = calls[each].find(key); found != calls[each].end())
            count += found->second;
        }
        return count > 1;
      };
      event->is_inlinable = std::ranges::none_of(keys, has_twin) && CanInline(*event);
    }
  }
}

}  // namespace irlens
