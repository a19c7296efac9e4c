#include "analysis/duplicates.h"

#include <algorithm>
#include <map>

#include "graph/node_table.h"
#include "structural/constants.h"
#include "structural/equal.h"
#include "structural/fingerprint.h"

namespace irlens {
namespace {

// Rebuilds functions so that they no longer mention their own names.
class NameRemover {
 public:
  // `rules` may be null.
  NameRemover(Graph& graph, CallRules* rules, std::span<const Symbol> symbols)
      : graph_(graph), rules_(rules), itself_(graph.AddBlob(Tag::kBytes, "the function itself")) {
    for (const Symbol& symbol : symbols) {
      if (symbol.global.is_node()) globals_.Insert(symbol.global);
    }
  }

  // The symbol's value, with a mark wherever it mentions itself. The rest is shared.
  Value Nameless(const Symbol& symbol) {
    NodeMap<Value> done;
    if (symbol.global.is_node()) done.Set(symbol.global, itself_);
    std::vector<Frame> open{{symbol.value, 0, names_met_}};
    std::vector<Value> slots;
    while (!open.empty()) {
      const Frame frame = open.back();
      const std::span<const Value> before = graph_.SlotsOf(frame.node);
      const std::span<const Value> after = std::span(slots).subspan(frame.first_slot);
      if (after.size() < before.size()) {
        const Value child = before[after.size()];
        if (NamesItself(symbol, frame.node, after.size())) {
          slots.push_back(itself_);
        } else if (!HasChildren(graph_.TagOf(child))) {
          slots.push_back(child);
        } else if (const Value* known = done.Find(child)) {
          ++names_met_;
          slots.push_back(*known);
        } else if (without_names_.Contains(child)) {
          slots.push_back(child);
        } else {
          open.push_back({child, slots.size(), names_met_});
        }
        continue;
      }
      const Value result = WithSlots(frame.node, after);
      if (frame.node.is_node() && globals_.Contains(frame.node)) ++names_met_;
      if (names_met_ == frame.names_met_before) {
        if (frame.node.is_node()) without_names_.Insert(frame.node);
      } else {
        done.Set(frame.node, result);
      }
      slots.resize(frame.first_slot);
      slots.push_back(result);
      open.pop_back();
    }
    return slots.back();
  }

 private:
  struct Frame {
    Value node;
    size_t first_slot;
    size_t names_met_before;
  };

  Value WithSlots(Value node, std::span<const Value> slots) {
    if (std::ranges::equal(graph_.SlotsOf(node), slots)) return node;
    const Type* type = graph_.FindType(node);
    return type != nullptr ? graph_.AddObject(*type, slots)
                           : graph_.AddContainer(graph_.TagOf(node), slots);
  }

  // Whether a slot of a node in `symbol` spells that symbol's name.
  bool NamesItself(const Symbol& symbol, Value node, size_t slot) {
    const Type* type = graph_.FindType(node);
    const Value value = graph_.SlotsOf(node)[slot];
    if (type == nullptr || symbol.global.is_node()) return false;
    if (node == symbol.value && type->name_field == slot && graph_.TagOf(value) == Tag::kString) {
      ++names_met_;
      return graph_.BytesOf(value) == symbol.name;
    }
    if (rules_ == nullptr) return false;
    const CallRules::FieldUse use = rules_->UseOf(*type, static_cast<FieldIndex>(slot));
    const auto mention =
        use == CallRules::FieldUse::kNone ? std::nullopt : rules_->MentionIn(value, use);
    if (mention) ++names_met_;
    return mention && mention->symbol == symbol.name;
  }

  Graph& graph_;
  CallRules* rules_;
  Value itself_;
  NodeSet globals_;
  // Counts whatever could be some function's name. A node with none is the same for all of them.
  size_t names_met_ = 0;
  NodeSet without_names_;
};

}  // namespace

std::vector<std::vector<Symbol>> FindDuplicates(Graph& graph, const Family& family, Value module,
                                                const CompareOptions& options) {
  const std::unique_ptr<CallRules> rules = family.CallRulesFor(graph);
  const std::vector<Symbol> symbols = FunctionsOf(graph, family, module);
  NameRemover remover(graph, rules.get(), symbols);
  Constants constants(graph);
  std::vector<std::vector<Symbol>> groups;
  std::vector<Value> exemplars;
  std::map<Digest, std::vector<size_t>> groups_by_digest;
  for (const Symbol& symbol : symbols) {
    if (symbol.is_declaration) continue;
    const Value nameless = remover.Nameless(symbol);
    std::vector<size_t>& candidates =
        groups_by_digest[LocalFingerprint(graph, nameless, options, {}, &constants)];
    const auto match = std::ranges::find_if(candidates, [&](size_t group) {
      return StructuralEqual(graph, exemplars[group], nameless, options, &constants);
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
