#include "families/tvm/script/print/early_uses.h"

#include <utility>
#include <vector>

namespace irlens {

void EarlyUses::Enter(Value object) {
  const Graph& graph = view_.graph();
  const Type& type = graph.TypeOf(object);
  if (type.is_scope) {
    scopes_.Open(object);
    has_scopes_ = true;
  }
  if (!has_scopes_) return;
  std::vector<Value> pending;
  for (const Child child : type.children) {
    if (child.role != Role::kUse) pending.push_back(graph.FieldOf(object, child.field));
  }
  while (!pending.empty()) {
    const Value value = pending.back();
    pending.pop_back();
    if (!HasChildren(graph.TagOf(value)) || !defined_.Insert(value)) continue;
    const std::span<const Value> slots = graph.SlotsOf(value);
    pending.insert(pending.end(), slots.begin(), slots.end());
  }
}

bool EarlyUses::IsEarly(Value value) {
  if (scopes_.Find(value) == nullptr || defined_.Contains(value)) return false;
  awaited_[value] = 1;
  return true;
}

bool EarlyUses::IsAwaited(Value value) {
  return value.is_node() && awaited_.Get(value) != 0 && std::exchange(awaited_[value], 0) != 0;
}

}  // namespace irlens
