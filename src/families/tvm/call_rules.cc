#include "families/tvm/call_rules.h"

#include "families/tvm/concepts.h"
#include "graph/describe.h"

namespace irlens {
namespace {

class TvmCallRules : public CallRules {
 public:
  explicit TvmCallRules(const Graph& graph) : graph_(graph), concepts_(graph) {}

  FieldUse UseOf(const Type& type, FieldIndex field) override {
    const auto is = [&](Part part) { return concepts_.FieldFor(type, part) == field; };
    const Concept meaning = concepts_.Of(type);
    if (meaning == Concept::kRelaxFunction || meaning == Concept::kPrimFunc ||
        meaning == Concept::kRelayFunction || meaning == Concept::kScriptFunction) {
      return is(Part::kBody) ? FieldUse::kCode : FieldUse::kNone;
    }
    if (type.fields[field].role == Role::kIgnore || is(Part::kAttrs) || is(Part::kTypeOf) ||
        is(Part::kVar)) {
      return FieldUse::kNone;
    }
    return meaning == Concept::kCall && is(Part::kCallee) ? FieldUse::kCallee : FieldUse::kCode;
  }

  std::optional<Mention> MentionIn(Value value, FieldUse /*use*/) override {
    // In text, each use of a variable is a node of its own.
    if (concepts_.Of(value) == Concept::kMention) value = concepts_.Get(value, Part::kMentioned);
    const Concept meaning = concepts_.Of(value);
    if (meaning == Concept::kGlobalVar) return Mention{value, NameOf(graph_, value).value_or("")};
    if (meaning != Concept::kVar && meaning != Concept::kDataflowVar) return std::nullopt;
    return Mention{value, std::nullopt};
  }

  FunctionKind KindOf(Value function) override {
    constexpr FunctionKind kRelax{.name = "relax", .may_hold_functions = true};
    constexpr FunctionKind kPrim{.name = "prim", .is_kernel = true};
    switch (concepts_.Of(function)) {
      case Concept::kRelaxFunction:
        return kRelax;
      case Concept::kRelayFunction:
        return {.name = "relay", .may_hold_functions = true};
      case Concept::kPrimFunc:
        return kPrim;
      case Concept::kExternFunc:
        return {.name = "extern"};
      case Concept::kScriptFunction: {
        const Value dialect = concepts_.Get(function, Part::kDialect);
        return graph_.TagOf(dialect) == Tag::kString && graph_.BytesOf(dialect) == "tir" ? kPrim
                                                                                         : kRelax;
      }
      default:
        return {};
    }
  }

  // In a graph it is the value of a binding. In text it is a nested `def`, which has its own
  // variable.
  std::optional<Value> LocalFunctionAt(Value node, uint32_t slot) override {
    const Value child = graph_.SlotsOf(node)[slot];
    const Concept inner = concepts_.Of(child);
    if (inner == Concept::kScriptFunction) {
      const Value variable = concepts_.Get(child, Part::kVar);
      // What a Python helper calls, the function that uses the helper calls.
      const Value dialect = concepts_.Get(child, Part::kDialect);
      if (graph_.TagOf(dialect) == Tag::kString && graph_.BytesOf(dialect) == "python")
        return std::nullopt;
      return variable.is_none() ? std::nullopt : std::optional(variable);
    }
    if (inner != Concept::kRelaxFunction && inner != Concept::kRelayFunction) return std::nullopt;
    const Concept outer = concepts_.Of(node);
    const bool binds = outer == Concept::kVarBinding || outer == Concept::kMatchCast ||
                       outer == Concept::kRelayLet;
    if (!binds || concepts_.FieldFor(graph_.TypeOf(node), Part::kValue) != slot)
      return std::nullopt;
    return concepts_.Get(node, Part::kVar);
  }

 private:
  const Graph& graph_;
  Concepts concepts_;
};

}  // namespace

std::unique_ptr<CallRules> MakeTvmCallRules(const Graph& graph) {
  return std::make_unique<TvmCallRules>(graph);
}

}  // namespace irlens
