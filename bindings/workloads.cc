#include "api/workloads.h"

#include <emscripten/bind.h>

#include <vector>

#include "session.h"

// A database crosses as an array of its modules.

namespace irlens::bindings {
namespace {

// A copy, since the graph may move.
std::vector<Value> ModulesIn(uint32_t array) {
  const std::span<const Value> items = TheSession().graph.ItemsOf(Value::FromBits(array));
  return {items.begin(), items.end()};
}

std::string DescribeWorkloads(uint32_t modules) {
  Emitter out;
  out.Open('[');
  for (const Value module : ModulesIn(modules)) {
    out.String(DescribeWorkload(TheSession(), module));
  }
  return out.Close(']').Take();
}

std::string RepeatedWorkloads(uint32_t modules, uint32_t flags, uint32_t ignore_attrs) {
  Emitter out;
  out.Open('[');
  for (const std::vector<uint32_t>& group :
       FindRepeatedWorkloads(TheSession(), ModulesIn(modules), OptionsFrom(flags, ignore_attrs))) {
    out.Open('[');
    for (const uint32_t index : group) out.Int(index);
    out.Close(']');
  }
  return out.Close(']').Take();
}

std::string MatchedWorkloads(uint32_t lhs, uint32_t rhs, uint32_t flags, uint32_t ignore_attrs) {
  Emitter out;
  out.Open('[');
  for (const auto& [left, right] : MatchWorkloads(TheSession(), ModulesIn(lhs), ModulesIn(rhs),
                                                  OptionsFrom(flags, ignore_attrs))) {
    out.Open('[').Int(left).Int(right).Close(']');
  }
  return out.Close(']').Take();
}

}  // namespace

EMSCRIPTEN_BINDINGS(workloads) {
  emscripten::function("describeWorkloads", kGuarded<DescribeWorkloads>);
  emscripten::function("repeatedWorkloads", kGuarded<RepeatedWorkloads>);
  emscripten::function("matchWorkloads", kGuarded<MatchedWorkloads>);
}

}  // namespace irlens::bindings
