#include "families/tvm/module_calls.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "families/tvm/concepts.h"
#include "graph/describe.h"
#include "graph/error.h"
#include "graph/module.h"
#include "graph/node_table.h"
#include "graph/text.h"

namespace irlens {
namespace {

using FunctionKind = CallGraph::FunctionKind;
using MentionKind = CallGraph::MentionKind;
using Link = CallGraph::Link;

class CallReader {
 public:
  CallReader(const Graph& graph, Value module)
      : graph_(graph), concepts_(graph), members_(MembersByName(graph, module)) {
    const auto& rule = graph.TypeOf(module).module;
    const Route to_members = calls_.routes.Append(Route::kEmpty, rule ? rule->members : 0);
    for (const Member& member : members_) {
      vertex_of_.Set(member.global, FunctionCount());
      calls_.functions.push_back({std::string(graph.BytesOf(member.name)), KindOf(member)});
      places_.push_back(
          {member.function, calls_.routes.Append(to_members, (2 * member.position) + 1)});
    }
  }

  CallGraph Read(CallScope scope) && {
    if (scope.local_functions) ListLocalFunctions();
    for (Vertex function = 0; function < FunctionCount(); ++function) {
      // Local functions are searched for other things, so no earlier result holds for them.
      if (function == members_.size()) summaries_ = {};
      const FunctionKind kind = calls_.functions[function].kind;
      if (kind == FunctionKind::kKernel && !scope.prim_funcs) continue;
      if (std::optional<Link> link = Summarize(function)) {
        link->from = function;
        link->route = calls_.routes.Join(places_[function].route, link->route);
        calls_.links.push_back(*link);
      }
    }
    return std::move(calls_);
  }

 private:
  struct Place {
    Value node;
    Route route;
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

  FunctionKind KindOf(const Member& member) {
    switch (concepts_.Of(member.function)) {
      case Concept::kRelaxFunction:
        return FunctionKind::kGraphLevel;
      case Concept::kRelayFunction:
        return FunctionKind::kDataflow;
      case Concept::kPrimFunc:
        return FunctionKind::kKernel;
      case Concept::kExternFunc:
        return FunctionKind::kExternal;
      case Concept::kScriptFunction: {
        const Value dialect = concepts_.Get(member.function, Part::kDialect);
        const bool is_kernel =
            graph_.TagOf(dialect) == Tag::kString && graph_.BytesOf(dialect) == "tir";
        return is_kernel ? FunctionKind::kKernel : FunctionKind::kGraphLevel;
      }
      default:
        return FunctionKind::kOther;
    }
  }

  // In text, each use of a variable is a node of its own.
  Value Mentioned(Value value) {
    return concepts_.Of(value) == Concept::kMention ? concepts_.Get(value, Part::kMentioned)
                                                    : value;
  }

  bool IsLocalDef(Value node) {
    return concepts_.Of(node) == Concept::kScriptFunction &&
           !concepts_.Get(node, Part::kVar).is_none();
  }

  bool IsVariable(Value value) {
    const Concept meaning = concepts_.Of(Mentioned(value));
    return meaning == Concept::kGlobalVar || meaning == Concept::kVar ||
           meaning == Concept::kDataflowVar;
  }

  bool BindsFunction(Value node) {
    const Concept meaning = concepts_.Of(node);
    if (meaning != Concept::kVarBinding && meaning != Concept::kMatchCast &&
        meaning != Concept::kRelayLet) {
      return false;
    }
    const Concept bound = concepts_.Of(concepts_.Get(node, Part::kValue));
    return bound == Concept::kRelaxFunction || bound == Concept::kRelayFunction;
  }

  bool IsPart(Value node, uint32_t slot, Part part) {
    const Type* type = graph_.FindType(node);
    return type != nullptr && concepts_.FieldFor(*type, part) == slot;
  }

  // Whether a slot holds code, as opposed to attributes, types, spans or a variable being bound.
  bool HoldsCode(Value node, uint32_t slot) {
    const Tag tag = graph_.TagOf(graph_.SlotsOf(node)[slot]);
    if (tag != Tag::kObject && !IsSequence(tag)) return false;
    const Type* type = graph_.FindType(node);
    if (type == nullptr) return true;
    const Concept meaning = concepts_.Of(*type);
    if (meaning == Concept::kRelaxFunction || meaning == Concept::kPrimFunc ||
        meaning == Concept::kRelayFunction || meaning == Concept::kScriptFunction) {
      return IsPart(node, slot, Part::kBody);
    }
    return type->fields[slot].role != Role::kIgnore && !IsPart(node, slot, Part::kAttrs) &&
           !IsPart(node, slot, Part::kTypeOf) && !IsPart(node, slot, Part::kVar);
  }

  void ListLocalFunctions() {
    NodeSet seen;
    std::vector<Place> pending;
    for (Vertex host = 0; host < members_.size(); ++host) {
      const FunctionKind kind = calls_.functions[host].kind;
      if (kind == FunctionKind::kGraphLevel || kind == FunctionKind::kDataflow)
        pending = {places_[host]};
      while (!pending.empty()) {
        const Place place = pending.back();
        pending.pop_back();
        if (!seen.Insert(place.node)) continue;
        const auto slots = graph_.SlotsOf(place.node);
        for (auto slot = static_cast<uint32_t>(slots.size()); slot-- > 0;) {
          if (!HoldsCode(place.node, slot) || IsVariable(slots[slot])) continue;
          pending.push_back({slots[slot], calls_.routes.Append(place.route, slot)});
          if (IsPart(place.node, slot, Part::kValue) && BindsFunction(place.node)) {
            AddLocalFunction(host, concepts_.Get(place.node, Part::kVar), pending.back());
          } else if (IsLocalDef(slots[slot])) {
            AddLocalFunction(host, Mentioned(concepts_.Get(slots[slot], Part::kVar)),
                             pending.back());
          }
        }
      }
    }
  }

  void AddLocalFunction(Vertex host, Value variable, Place place) {
    if (!IsVariable(variable)) return;
    const std::string plain =
        Concat(calls_.functions[host].name, '.', NameOf(graph_, variable).value_or("local"));
    uint32_t& uses = local_name_uses_[plain];
    std::string name;
    while (name.empty() || FindMember(name) || !local_names_.insert(name).second) {
      name = ++uses == 1 ? plain : Concat(plain, '#', uses);
    }
    vertex_of_.Set(variable, FunctionCount());
    local_of_function_.Set(place.node, {variable, FunctionCount()});
    calls_.functions.push_back({std::move(name), FunctionKind::kLocal});
    places_.push_back(place);
  }

  [[nodiscard]] std::optional<Vertex> FindMember(std::string_view name) const {
    const auto name_of = [&](const Member& member) { return graph_.BytesOf(member.name); };
    const auto found = std::ranges::lower_bound(members_, name, {}, name_of);
    if (found == members_.end() || name_of(*found) != name) return std::nullopt;
    return static_cast<Vertex>(found - members_.begin());
  }

  // The function that `variable` stands for, if it is of the sort that `caller` is searched for.
  std::optional<Vertex> Resolve(Vertex caller, Value variable) {
    const bool is_global = concepts_.Of(variable) == Concept::kGlobalVar;
    if (is_global != (caller < members_.size())) return std::nullopt;
    // A rewritten copy of a function keeps its variables, so one may be bound in two places.
    const auto* own = is_global ? nullptr : local_of_function_.Find(places_[caller].node);
    if (own != nullptr && own->first == variable) return own->second;
    if (const Vertex* known = vertex_of_.Find(variable)) return *known;
    if (!is_global) return std::nullopt;
    const std::string_view name = NameOf(graph_, variable).value_or("");
    if (const auto namesake = FindMember(name)) return namesake;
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
      } else if (function < members_.size() || stack_.empty() || !IsLocalDef(node)) {
        stack_.push_back({node, 0, found_.size()});
      }
    };

    if (places_[function].node.is_node()) enter(places_[function].node);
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
      if (!HoldsCode(frame.node, slot)) continue;
      // A function within a local one is searched by itself.
      if (function >= members_.size() && IsPart(frame.node, slot, Part::kValue) &&
          BindsFunction(frame.node)) {
        continue;
      }
      if (!IsVariable(slots[slot])) {
        enter(slots[slot]);
      } else if (const auto callee = Resolve(function, Mentioned(slots[slot]))) {
        const bool is_call =
            concepts_.Of(frame.node) == Concept::kCall && IsPart(frame.node, slot, Part::kCallee);
        deliver(NewSite(*callee, is_call ? MentionKind::kCall : MentionKind::kReference));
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
  Concepts concepts_;
  std::vector<Member> members_;
  CallGraph calls_;
  // Indexed by function.
  std::vector<Place> places_;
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

CallGraph CallGraphOf(const Graph& graph, Value module, CallScope scope) {
  return CallReader(graph, module).Read(scope);
}

}  // namespace irlens
