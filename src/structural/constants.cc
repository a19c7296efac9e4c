#include "structural/constants.h"

#include <algorithm>
#include <vector>

#include "graph/byte_vector.h"

namespace irlens {
namespace {

enum Constancy : uint8_t { kUnknown, kConstant, kHasVariables };

}  // namespace

bool Constants::SameBlob(const ComparedView& view, Value lhs, Value rhs) {
  const std::string_view bytes = view.Content(lhs);
  if (bytes.size() < ComparedView::kLongBlob) return SameBytes(bytes, view.Content(rhs));
  const auto [verdict, is_new] = same_blobs_.try_emplace({lhs.bits(), rhs.bits()});
  if (is_new) verdict->second = SameBytes(bytes, view.Content(rhs));
  return verdict->second;
}

bool Constants::IsConstant(Value value) {
  const auto constancy_of = [&](Value each) -> uint32_t {
    if (!HasChildren(graph_->TagOf(each))) return kConstant;
    const Type* type = graph_->FindType(each);
    return type != nullptr && type->is_paired() ? uint32_t{kHasVariables} : constancy_.Get(each);
  };
  if (const uint32_t known = constancy_of(value); known != kUnknown) return known == kConstant;
  for (std::vector<Value> pending{value}; !pending.empty();) {
    const Value node = pending.back();
    const size_t waiting = pending.size();
    if (constancy_of(node) == kUnknown) {
      uint32_t most = kConstant;
      for (const Value slot : graph_->SlotsOf(node)) {
        if (constancy_of(slot) == kUnknown) pending.push_back(slot);
        most = std::max(most, constancy_of(slot));
      }
      if (pending.size() > waiting) continue;
      constancy_[node] = most;
    }
    pending.pop_back();
  }
  return constancy_of(value) == kConstant;
}

}  // namespace irlens
