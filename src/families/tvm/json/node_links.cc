#include "families/tvm/json/node_links.h"

#include <algorithm>
#include <string>

#include "graph/text.h"

namespace irlens {
namespace {

bool Exists(int64_t index, size_t count) { return static_cast<uint64_t>(index) < count; }

[[noreturn]] void RefuseIndex(std::string_view who, int64_t index, size_t count) {
  throw Error(errc::kBadIndex,
              Concat(who, " refers to node ", index, ", but the file has ", Count(count, "node")));
}

}  // namespace

void NodeLinks::Grow() {
  slots_.resize(size_t{index_} + (index_ / 2) + 64, kUndecoded);
  referenced_.resize(slots_.size());
}

Value NodeLinks::WaitFor(int64_t index) {
  wanted_.push_back({index, field_});
  return Value::None();
}

size_t NodeLinks::ReferencedCount() const {
  return static_cast<size_t>(std::ranges::count(referenced_, 1));
}

Value NodeLinks::DecodeFrom(std::string_view root_member, int64_t root, size_t count,
                            const std::function<bool(uint32_t)>& decode) {
  if (!Exists(root, count)) RefuseIndex(Quote(root_member), root, count);
  std::vector<bool> waiting(count);
  std::vector<uint32_t> pending = {static_cast<uint32_t>(root)};
  try {
    while (!pending.empty()) {
      const uint32_t index = pending.back();
      if (Decoded(index) || decode(index)) {
        pending.pop_back();
        continue;
      }
      waiting[index] = true;
      CheckWanted(waiting);
      for (auto child = wanted_.rbegin(); child != wanted_.rend(); ++child) {
        pending.push_back(static_cast<uint32_t>(child->index));
      }
    }
  } catch (const Error& cause) {
    throw AtCurrentNode(cause);
  }
  return slots_[static_cast<size_t>(root)];
}

// A node that is still waiting is an ancestor of the current one, so to refer to it is a cycle.
void NodeLinks::CheckWanted(const std::vector<bool>& waiting) const {
  for (const auto [index, field] : wanted_) {
    const bool exists = Exists(index, waiting.size());
    if (exists && !waiting[static_cast<size_t>(index)]) continue;
    const std::string who = field != nullptr ? Concat("field ", Quote(field->name)) : "an item";
    if (!exists) RefuseIndex(who, index, waiting.size());
    throw Error(errc::kCycle, Concat(who, " refers to node ", index,
                                     ", which contains this node; the graph has a cycle"));
  }
}

Error NodeLinks::AtCurrentNode(const Error& cause) const {
  if (cause.code == errc::kSyntax) return cause;
  std::string place = Concat("node ", index_);
  if (!type_key_.empty()) place += Concat(" (", Printable(type_key_), ')');
  if (field_ != nullptr) place += Concat(": field ", Quote(field_->name));
  Error error(cause.code, Concat(place, ": ", cause.what()));
  error.node_index = index_;
  return error;
}

}  // namespace irlens
