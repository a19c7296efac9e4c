#include "diff/match/mentions.h"

#include <algorithm>
#include <span>

namespace irlens {
namespace {

// Enough for the longest stores of real kernels, and it bounds the cost of a shared expression.
constexpr size_t kMostNodesRead = 1024;

}  // namespace

const std::vector<MentionReader::Mention>& MentionReader::Read(Value statement, DefMode def_mode) {
  mentions_.clear();
  pending_.assign(1, {statement, def_mode != DefMode::kNone, false});
  for (size_t read = 0; !pending_.empty() && read < kMostNodesRead; ++read) {
    const Pending next = pending_.back();
    pending_.pop_back();
    if (next.is_operand) {
      mentions_.push_back({next.node, false});
    } else if (shapes_.outline().IsVariable(next.node)) {
      mentions_.push_back({next.node, next.may_define});
      // Its type may define more, as the shape of a buffer does.
      if (next.may_define) QueueChildren(next);
    } else {
      if (shapes_.outline().IsOperation(next.node)) mentions_.push_back({next.node, true});
      QueueChildren(next);
    }
  }
  return mentions_;
}

void MentionReader::QueueChildren(const Pending& parent) {
  const Graph& graph = shapes_.graph();
  // The order of a map's entries must not count, and a long list would cost its length.
  if (IsMapping(graph.TagOf(parent.node)) || graph.SlotsOf(parent.node).size() > kMostNodesRead)
    return;
  const size_t first = pending_.size();
  size_t definitions = 0;
  shapes_.ForEachSlot(parent.node, [&](const Shapes::Slot& slot) {
    const bool defines = slot.role != Role::kUse;
    const bool counts =
        slot.section == Section::kHeader || (slot.section == Section::kDerived && defines);
    if (!counts || !HasChildren(graph.TagOf(slot.value)) || !shapes_.MentionsVariables(slot.value))
      return;
    // What is defined comes first, so that a huge value does not hide it.
    const auto at = defines ? pending_.begin() + first + definitions++ : pending_.end();
    pending_.insert(at, {slot.value, defines || parent.may_define, shapes_.IsOperand(slot)});
  });
  std::ranges::reverse(std::span(pending_).subspan(first));
}

}  // namespace irlens
