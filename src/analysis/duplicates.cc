#include "analysis/duplicates.h"

#include <algorithm>
#include <map>

#include "graph/node_table.h"
#include "structural/equal.h"
#include "structural/fingerprint.h"

namespace irlens {
namespace {

// Whether a slot of a node in `symbol` spells that symbol's name. `rules` may be null.
bool NamesItself(const Graph& graph, CallRules* rules, const Symbol& symbol, Value node,
                 size_t slot) {
  const Type* type = graph.FindType(node);
  const Value value = graph.SlotsOf(node)[slot];
  if (type == nullptr || symbol.global.is_node()) return false;
  if (node == symbol.value && type->name_field == slot && graph.TagOf(value) == Tag::kString) {
    return graph.BytesOf(value) == symbol.name;
  }
  if (rules == nullptr) return false;
  const CallRules::FieldUse use = rules->UseOf(*type, static_cast<FieldIndex>(slot));
  const auto mention =
      use == CallRules::FieldUse::kNone ? std::nullopt : rules->MentionIn(value, use);
  return mention && mention->symbol == symbol.name;
}

// The symbol's value, with `itself` wherever it mentions itself. The rest is shared.
Value Nameless(Graph& graph, CallRules* rules, const Symbol& symbol, Value itself) {
  struct Frame {
    Value node;
    size_t first_slot;
  };
  NodeMap<Value> done;
  if (symbol.global.is_node()) done.Set(symbol.global, itself);
  std::vector<Frame> open{{symbol.value, 0}};
  std::vector<Value> slots;
  while (!open.empty()) {
    const auto [node, first_slot] = open.back();
    const std::span<const Value> before = graph.SlotsOf(node);
    const std::span<const Value> after = std::span(slots).subspan(first_slot);
    if (after.size() < before.size()) {
      const Value child = before[after.size()];
      if (NamesItself(graph, rules, symbol, node, after.size())) {
        slots.push_back(itself);
      } else if (!HasChildren(graph.TagOf(child))) {
        slots.push_back(child);
      } else if (const Value* known = done.Find(child)) {
        slots.push_back(*known);
      } else {
        open.push_back({child, slots.size()});
      }
      continue;
    }
    Value result = node;
    if (!std::ranges::equal(before, after)) {
      const Type* type = graph.FindType(node);
      result = type != nullptr ? graph.AddObject(*type, after)
                               : graph.AddContainer(graph.TagOf(node), after);
    }
    if (node.is_node()) done.Set(node, result);
    slots.resize(first_slot);
    slots.push_back(result);
    open.pop_back();
  }
  return slots.back();
}

}  // namespace

std::vector<std::vector<Symbol>> FindDuplicates(Graph& graph, const Family& family, Value module,
                                                const CompareOptions& options) {
  const Value itself = graph.AddBlob(Tag::kBytes, "the function itself");
  const std::unique_ptr<CallRules> rules = family.CallRulesFor(graph);
  std::vector<std::vector<Symbol>> groups;
  std::vector<Value> exemplars;
  std::map<Digest, std::vector<size_t>> groups_by_digest;
  for (const Symbol& symbol : FunctionsOf(graph, family, module)) {
    if (symbol.is_declaration) continue;
    const Value nameless = Nameless(graph, rules.get(), symbol, itself);
    std::vector<size_t>& candidates = groups_by_digest[LocalFingerprint(graph, nameless, options)];
    const auto match = std::ranges::find_if(candidates, [&](size_t group) {
      return StructuralEqual(graph, exemplars[group], nameless, options);
    });
    if (match != candidates.end()) {
      groups[*match].push_back(symbol);
      continue;
    }
    candidates.push_back(groups.size());
    groups.push_back({symbol});
    exemplars.push_back(nameless);
  }
  std::erase_if(groups, [](const auto& group) { return group.size() < 2; });
  return groups;
}

}  // namespace irlens
