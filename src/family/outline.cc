#include "family/outline.h"

#include <algorithm>
#include <utility>

#include "graph/node_table.h"
#include "graph/text_predicates.h"

namespace irlens {
namespace {

// Roles say which fields define variables, but not which hold nested statements. Most IRs give
// those one of these names.
constexpr std::array<std::string_view, 12> kBodyNames = {
    "body", "stmts",  "statements", "block",      "rest",      "then",
    "else", "orelse", "otherwise",  "consequent", "alternate", "bindings"};
constexpr std::array<std::string_view, 6> kValueNames = {"value", "val",  "init",
                                                         "rhs",   "expr", "definition"};

bool IsBinder(const Type& type) {
  return std::ranges::any_of(type.children, [](Child child) { return child.role != Role::kUse; });
}

// A let names a value and goes on; a function or a loop encloses its body.
bool IsLet(const Type& type) {
  return IsBinder(type) && std::ranges::any_of(type.children, [&](Child child) {
           return child.role == Role::kUse && IsOneOf(kValueNames, type.fields[child.field].name);
         });
}

}  // namespace

Outline::Outline(const Graph& graph, const Families& families, std::array<Value, 2> roots)
    : graph_(graph), families_(families), roots_(roots), by_type_(graph.types().size()) {}

Words& Outline::WordsFor(Value value) {
  // In a file's own text, even a string is best put in that file's words.
  const Family& outer = families_.Of(graph_, roots_[0]);
  const Family& family = outer.facts().has_source && graph_.FindType(value) == nullptr
                             ? outer
                             : families_.Of(graph_, value);
  std::unique_ptr<Words>& words = words_[&family];
  if (!words) words = family.WordsFor(graph_);
  return *words;
}

const TypeOutline& Outline::Resolve(const Type& type) {
  std::optional<TypeOutline> outline = families_.Of(type).OutlineOf(type);
  if (!outline) outline = Infer(type);
  const auto nests = [](Section section) { return section >= Section::kBlock; };
  outline->is_compound = std::ranges::any_of(outline->sections, nests);
  outline->is_statement = !outline->is_open && (outline->is_compound || IsBinder(type));
  outline->is_binding =
      std::ranges::find(outline->sections, Section::kSequel) != outline->sections.end();
  has_operations_ = has_operations_ || outline->is_operation;
  return by_type_[static_cast<size_t>(type.id)].emplace(*std::move(outline));
}

TypeOutline Outline::Infer(const Type& type) {
  if (holds_binders_.empty()) FindFieldsThatHoldBinders();
  const std::vector<bool>& holds_binders = holds_binders_[static_cast<size_t>(type.id)];
  TypeOutline outline;
  outline.sections.assign(type.fields.size(), Section::kHeader);
  outline.is_variable = type.kind == NodeKind::kVar;
  outline.nests_sequences = !IsBinder(type);
  if (outline.is_variable) return outline;
  for (const Child child : type.children) {
    const std::string& name = type.fields[child.field].name;
    if (child.role != Role::kUse || IsOneOf(kValueNames, name)) continue;
    if (IsOneOf(kBodyNames, name) || (!holds_binders.empty() && holds_binders[child.field])) {
      outline.sections[child.field] = IsLet(type) ? Section::kSequel : Section::kBlock;
    }
  }
  // A loop is a binder with a body and a range, where a function has only the body.
  const auto has = [&](Section section) {
    return std::ranges::any_of(type.children, [&](Child child) {
      return child.role == Role::kUse && outline.sections[child.field] == section;
    });
  };
  outline.is_loop = IsBinder(type) && has(Section::kBlock) && has(Section::kHeader);
  return outline;
}

void Outline::FindFieldsThatHoldBinders() {
  holds_binders_.resize(graph_.types().size());
  const auto is_binder = [&](Value value) {
    const Type* type = graph_.FindType(value);
    return type != nullptr && IsBinder(*type);
  };
  NodeSet seen;
  NodeSet lists_scanned;
  std::vector<Value> pending(roots_.begin(), roots_.end());
  while (!pending.empty()) {
    const Value node = pending.back();
    pending.pop_back();
    if (!HasChildren(graph_.TagOf(node)) || !seen.Insert(node)) continue;
    const std::span<const Value> slots = graph_.SlotsOf(node);
    pending.insert(pending.end(), slots.begin(), slots.end());
    const Type* type = graph_.FindType(node);
    for (size_t i = 0; type != nullptr && i < slots.size(); ++i) {
      const bool is_new_list = IsSequence(graph_.TagOf(slots[i])) && lists_scanned.Insert(slots[i]);
      if (is_new_list ? std::ranges::none_of(graph_.ItemsOf(slots[i]), is_binder)
                      : !is_binder(slots[i]))
        continue;
      std::vector<bool>& holds = holds_binders_[static_cast<size_t>(type->id)];
      holds.resize(slots.size());
      holds[i] = true;
    }
  }
}

}  // namespace irlens
