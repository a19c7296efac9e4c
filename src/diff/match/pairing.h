#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "diff/sides.h"
#include "structural/bindings.h"

namespace irlens {

// The partners of one function's variables, on top of those of its module's globals.
class Pairing {
 public:
  explicit Pairing(const Bindings& globals) : globals_(globals) {}

  [[nodiscard]] std::optional<Value> PartnerOf(Side side, Value node) const {
    const auto local = side == kLeft ? locals_.PartnerOfLhs(node) : locals_.PartnerOfRhs(node);
    if (local) return local;
    return side == kLeft ? globals_.PartnerOfLhs(node) : globals_.PartnerOfRhs(node);
  }

  // A number that two partners share and no other node has; 0 for a node without a partner.
  [[nodiscard]] uint64_t LabelOf(Side side, Value node) const {
    const std::optional<Value> partner = PartnerOf(side, node);
    return partner ? uint64_t{(side == kLeft ? node : *partner).bits()} + 1 : 0;
  }

  void Bind(Value lhs, Value rhs) {
    locals_.Bind(lhs, rhs);
    pairs_.emplace_back(lhs, rhs);
  }
  [[nodiscard]] const Bindings& locals() const { return locals_; }
  std::vector<std::pair<Value, Value>> TakePairs() { return std::move(pairs_); }

 private:
  const Bindings& globals_;
  Bindings locals_;
  std::vector<std::pair<Value, Value>> pairs_;
};

}  // namespace irlens
