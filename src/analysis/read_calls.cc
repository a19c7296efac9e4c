#include "analysis/read_calls.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "graph/describe.h"
#include "graph/error.h"
#include "graph/node_table.h"
#include "graph/text.h"

namespace irlens {
namespace {

using FieldUse = CallRules::FieldUse;
using FunctionKind = CallRules::FunctionKind;
using MentionKind = CallGraph::MentionKind;
using Link = CallGraph::Link;

class CallReader {
 public:
  CallReader(const Graph& graph, const Family& family, Value module)
      : graph_(graph),
        rules_(family.CallRulesFor(graph)),
        members_(FunctionsOf(graph, family, module)) {
    for (const Symbol& member : members_) {
      if (member.global.is_node()) vertex_of_.Set(member.global, FunctionCount());
      const FunctionKind kind = rules_ ? rules_->KindOf(member.value) : FunctionKind();
      calls_.functions.push_back({member.name, kind.name});
      Route route = Route::kEmpty;
      for (const Step& step : member.steps) {
        const bool is_entry = step.kind == StepKind::kMapItem;
        route = calls_.routes.Append(route, is_entry ? (2 * step.position) + 1 : step.position);
      }
      bodies_.push_back({member.value, route, kind});
    }
  }

  CallGraph Read(CallScope scope) && {
    if (!rules_) return std::move(calls_);
    if (scope.local_functions) ListLocalFunctions();
    for (Vertex function = 0; function < FunctionCount(); ++function) {
      // Local functions are searched for mentions of local ones, so earlier summaries do not apply.
      if (function == members_.size()) summaries_ = {};
      if (bodies_[function].kind.is_kernel && !scope.kernels) continue;
      if (std::optional<Link> link = Summarize(function)) {
        link->from = function;
        link->route = calls_.routes.Join(bodies_[function].route, link->route);
        calls_.links.push_back(*link);
      }
    }
    return std::move(calls_);
  }

 private:
  struct Code {
    Value node;
    Route route;
    FunctionKind kind = {};
  };
  struct Frame {
    Value node;
    uint32_t next_slot;
    // Where its children's links start in `found_`.
    size_t first_found;
  };

  [[nodiscard]] Vertex FunctionCount() const {
    return static_cast<Vertex>(calls_.functions.size());
  }

  FieldUse UseOf(Value node, uint32_t slot) {
    const Type* type = graph_.FindType(node);
    return type == nullptr ? FieldUse::kCode : rules_->UseOf(*type, static_cast<FieldIndex>(slot));
  }

  [[nodiscard]] bool MayHoldCode(Value value) const {
    const Tag tag = graph_.TagOf(value);
    return IsMapping(tag) ? rules_->MapsHoldCode() : HasChildren(tag);
  }

  void ListLocalFunctions() {
    NodeSet seen;
    std::vector<Code> pending;
    for (Vertex host = 0; host < members_.size(); ++host) {
      if (bodies_[host].kind.may_hold_functions) pending = {bodies_[host]};
      while (!pending.empty()) {
        const Code code = pending.back();
        pending.pop_back();
        if (!seen.Insert(code.node)) continue;
        const auto slots = graph_.SlotsOf(code.node);
        for (auto slot = static_cast<uint32_t>(slots.size()); slot-- > 0;) {
          const FieldUse use = MayHoldCode(slots[slot]) ? UseOf(code.node, slot) : FieldUse::kNone;
          if (use == FieldUse::kNone || rules_->MentionIn(slots[slot], use)) continue;
          pending.push_back({slots[slot], calls_.routes.Append(code.route, slot)});
          const std::optional<Value> bound = rules_->LocalFunctionAt(code.node, slot);
          if (const auto mention = bound ? rules_->MentionIn(*bound, use) : std::nullopt) {
            AddLocalFunction(host, mention->variable, pending.back());
          }
        }
      }
    }
  }

  void AddLocalFunction(Vertex host, Value variable, Code code) {
    const std::string plain =
        Concat(calls_.functions[host].name, '.', NameOf(graph_, variable).value_or("local"));
    uint32_t& uses = local_name_uses_[plain];
    std::string name;
    while (name.empty() || FindMember(name) || !local_names_.insert(name).second) {
      name = ++uses == 1 ? plain : Concat(plain, '#', uses);
    }
    vertex_of_.Set(variable, FunctionCount());
    local_of_function_.Set(code.node, {variable, FunctionCount()});
    calls_.functions.push_back({std::move(name), "local"});
    bodies_.push_back(code);
  }

  [[nodiscard]] std::optional<Vertex> FindMember(std::string_view name) const {
    const auto found = std::ranges::lower_bound(members_, name, {}, &Symbol::name);
    if (found == members_.end() || found->name != name) return std::nullopt;
    return static_cast<Vertex>(found - members_.begin());
  }

  // The function that is mentioned. The module's functions are searched only for each other, and
  // local ones only for local ones.
  std::optional<Vertex> Resolve(Vertex caller, const CallRules::Mention& mention) {
    const Value variable = mention.variable;
    const bool is_global = mention.symbol.has_value();
    if (is_global != (caller < members_.size())) return std::nullopt;
    // A rewritten copy of a function keeps its variables, so one may be bound in two places.
    const auto* own = is_global ? nullptr : local_of_function_.Find(bodies_[caller].node);
    if (own != nullptr && own->first == variable) return own->second;
    if (const Vertex* known = variable.is_node() ? vertex_of_.Find(variable) : nullptr)
      return *known;
    if (!is_global) return std::nullopt;
    const std::string_view name = *mention.symbol;
    if (const auto namesake = FindMember(name)) return namesake;
    if (mention.may_be_external) return std::nullopt;
    throw Error(errc::kUndefinedFunction,
                Concat("function ", Quote(calls_.functions[caller].name), " refers to ",
                       Quote(name), ", which is not defined"));
  }

  // One link that leads to all the mentions in a function, found children first.
  std::optional<Link> Summarize(Vertex function) {
    std::optional<Link> result;
    const auto deliver = [&](std::optional<Link> link) {
      if (stack_.empty()) {
        result = link;
      } else if (link) {
        link->route = calls_.routes.Prepend(stack_.back().next_slot - 1, link->route);
        found_.push_back(*link);
      }
    };
    const auto enter = [&](Value node) {
      if (const auto* known = summaries_.Find(node)) {
        deliver(*known);
      } else {
        stack_.push_back({node, 0, found_.size()});
      }
    };

    if (bodies_[function].node.is_node()) enter(bodies_[function].node);
    while (!stack_.empty()) {
      const Frame frame = stack_.back();
      const auto slots = graph_.SlotsOf(frame.node);
      if (frame.next_slot == slots.size()) {
        stack_.pop_back();
        const std::optional<Link> link = MergeFound(frame.first_found);
        if (graph_.HeaderOf(frame.node).shared()) summaries_.Set(frame.node, link);
        deliver(link);
        continue;
      }
      const uint32_t slot = stack_.back().next_slot++;
      const FieldUse use = UseOf(frame.node, slot);
      if (use == FieldUse::kNone) continue;
      // A function within a local one is searched by itself.
      if (function >= members_.size() && rules_->LocalFunctionAt(frame.node, slot)) continue;
      if (const auto mention = rules_->MentionIn(slots[slot], use)) {
        if (const auto callee = Resolve(function, *mention)) {
          deliver(NewSite(*callee, use == FieldUse::kCallee || mention->is_call
                                       ? MentionKind::kCall
                                       : MentionKind::kReference));
        }
      } else if (MayHoldCode(slots[slot])) {
        enter(slots[slot]);
      }
    }
    return result;
  }

  // Takes the links from `first` on. Only distinct ones need a junction, so a long way to a
  // mention stays one link, however often it forks and meets again.
  std::optional<Link> MergeFound(size_t first) {
    const auto links = std::span(found_).subspan(first);
    if (links.empty()) return std::nullopt;
    Link merged = links.front();
    if (std::ranges::any_of(links, [&](const Link& link) { return link.site != merged.site; })) {
      merged = NewSite(FunctionCount() + calls_.junction_count++, MentionKind::kReference);
      for (Link link : links) {
        link.from = merged.to;
        calls_.links.push_back(link);
      }
    }
    found_.resize(first);
    return merged;
  }

  Link NewSite(Vertex target, MentionKind kind) {
    return {0, target, kind, calls_.site_count++, Route::kEmpty};
  }

  const Graph& graph_;
  std::unique_ptr<CallRules> rules_;
  std::vector<Symbol> members_;
  CallGraph calls_;
  // Indexed by function.
  std::vector<Code> bodies_;
  // By the variable that names the function.
  NodeMap<Vertex> vertex_of_;
  NodeMap<std::pair<Value, Vertex>> local_of_function_;
  std::map<std::string, uint32_t> local_name_uses_;
  std::set<std::string> local_names_;
  NodeMap<std::optional<Link>> summaries_;
  std::vector<Frame> stack_;
  std::vector<Link> found_;
};

}  // namespace

CallGraph ReadCalls(const Graph& graph, const Family& family, Value module, CallScope scope) {
  return CallReader(graph, family, module).Read(scope);
}

}  // namespace irlens
