#include <emscripten/bind.h>

#include <cstring>
#include <string>
#include <vector>

#include "analysis/nested_tuples.h"
#include "nested_plan.h"
#include "session.h"

namespace irlens::bindings {
namespace {

// As in npm/ops/nested/plan.ts.
enum class Operation : uint8_t {
  kForEachLeaf,
  kEqual,
  kMapTo,
  kMapToByType,
  kFold,
  kCombine,
  kMap,
  kDecompose,
  kTransform,
};

// The handle of the result. For kEqual it is null when the shapes differ.
Handle Record(NestedPlan& plan, Operation operation, const NestedPlan::Node& root) {
  using Node = NestedPlan::Node;
  using Instruction = NestedPlan::Instruction;
  const HandleMsg& msgs = plan.messages();
  const auto call = [&](auto... arguments) { return plan.Add(Instruction::kCall, {arguments...}); };
  const auto call_for_msg = [&](auto... arguments) { return HandleMsg::Leaf(call(arguments...)); };
  const auto map_node = [&](const Node& node) { return call_for_msg(node.handle); };
  switch (operation) {
    case Operation::kForEachLeaf:
      ForEachLeaf(msgs[0], call);
      break;
    case Operation::kEqual: {
      const auto equal = [&](Handle a, Handle b) {
        call(a, b);
        return true;
      };
      return NestedEqual(msgs[0], msgs[1], equal) ? plan.HandleOf(msgs) : NestedPlan::kNull;
    }
    case Operation::kMapTo:
      return plan.HandleOf(MapToNestedMsg<Handle>(plan, root, map_node));
    case Operation::kMapToByType:
      return plan.HandleOf(MapToNestedMsgByType<Handle>(plan, root, map_node));
    case Operation::kFold:
      return NestedMsgTo<Handle>(
          msgs[0],
          [&](std::optional<Handle> leaf) { return call(leaf.value_or(NestedPlan::kNull)); },
          [&](const std::vector<Handle>& items) { return plan.Add(Instruction::kJoin, items); });
    case Operation::kCombine:
      return plan.HandleOf(CombineNestedMsg(msgs[0], msgs[1], call_for_msg));
    case Operation::kMap:
      return plan.HandleOf(MapNestedMsg(msgs[0], call_for_msg));
    case Operation::kDecompose:
      DecomposeNestedMsg(plan, root, msgs[0], [&](const Node& node, const HandleMsg& msg) {
        call(node.handle, plan.HandleOf(msg));
      });
      break;
    case Operation::kTransform: {
      HandleMsg::Items each(msgs.width().value_or(0));
      for (size_t i = 0; i < each.size(); ++i) each[i] = msgs[i];
      const auto transform = [&](const Node& node, const HandleMsg::Items& leaves) {
        return Node{call(node.handle, plan.HandleOf(HandleMsg::Nested(leaves)))};
      };
      return TransformTupleLeaf(plan, root, std::move(each), transform).handle;
    }
  }
  return NestedPlan::kNull;
}

// `table` is a bytes value with NestedPlan's table. Gives {"result"} and leaves the steps in the
// output, or gives {"code", "message", "which", "path"} for a message of the wrong shape.
std::string PlanNested(int operation, uint32_t root, uint32_t table) {
  const Graph& graph = TheSession().graph;
  const std::string_view bytes = graph.BytesOf(Value::FromBits(table));
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uint32_t));
  NestedPlan plan(graph, words);
  Emitter out;
  out.Open('{');
  try {
    const Handle result =
        Record(plan, static_cast<Operation>(operation), {NestedPlan::kRoot, Value::FromBits(root)});
    SetOutput({reinterpret_cast<const char*>(plan.words().data()), plan.words().size_bytes()});
    out.Key("result").Int(result);
  } catch (const ShapeError& error) {
    out.Key("code").String(error.code).Key("message").String(error.what());
    out.Key("which").Int(static_cast<int64_t>(error.message_index)).Key("path").Open('[');
    for (const size_t index : error.path) out.Int(static_cast<int64_t>(index));
    out.Close(']');
  }
  return out.Close('}').Take();
}

bool IsWholeTuple(uint32_t fields) {
  const Graph& graph = TheSession().graph;
  TupleReader reader(graph);
  return WholeTuple<TupleReader, Value>(reader, graph.ItemsOf(Value::FromBits(fields))).has_value();
}

std::string TupleFacts(uint32_t id) {
  return DescribeTupleParts(TheSession(), TheSession().types[static_cast<TypeId>(id)]);
}

}  // namespace

EMSCRIPTEN_BINDINGS(nested) {
  emscripten::function("planNested", kGuarded<PlanNested>);
  emscripten::function("isWholeTuple", kGuarded<IsWholeTuple>);
  emscripten::function("describeTupleParts", kGuarded<TupleFacts>);
}

}  // namespace irlens::bindings
