#pragma once

#include <optional>

#include "graph/node_table.h"

namespace irlens {

// The one-to-one pairing of var and dag nodes in one comparison. One node can be on both sides,
// with a different partner on each. All operations are O(1).
class Bindings {
 public:
  [[nodiscard]] std::optional<Value> PartnerOfLhs(Value lhs) const { return Find(of_lhs_, lhs); }
  [[nodiscard]] std::optional<Value> PartnerOfRhs(Value rhs) const { return Find(of_rhs_, rhs); }

  void Bind(Value lhs, Value rhs) {
    of_lhs_[lhs] = rhs.word() + 1;
    of_rhs_[rhs] = lhs.word() + 1;
  }

 private:
  static std::optional<Value> Find(const NodeTable& partners, Value value) {
    const uint32_t entry = value.is_node() ? partners.Get(value) : 0;
    return entry == 0 ? std::nullopt : std::optional(Value::AtWord(entry - 1));
  }

  NodeTable of_lhs_;
  NodeTable of_rhs_;
};

}  // namespace irlens
