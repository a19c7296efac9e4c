#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "family/call_rules.h"

namespace irlens {

// Where code mentions a function by name, a new name that only follows the function's is no change
// of the caller, and an old name that has gone to another function is one.
class RenamedCalls {
 public:
  // `rules` may be null.
  explicit RenamedCalls(std::unique_ptr<CallRules> rules) : rules_(std::move(rules)) {}

  void Add(const std::string& lhs, const std::string& rhs) {
    of_lhs_[lhs] = rhs;
    of_rhs_[rhs] = lhs;
  }

  // Whether two mentions are of partners. Nothing unless one is of a function that was renamed.
  [[nodiscard]] std::optional<bool> AreOfPartners(Value lhs, Value rhs) const {
    if (of_lhs_.empty() || !rules_) return std::nullopt;
    const auto left = rules_->MentionIn(lhs, CallRules::FieldUse::kCode);
    const auto right = rules_->MentionIn(rhs, CallRules::FieldUse::kCode);
    const auto is_by_name = [](const auto& mention) {
      return mention && mention->symbol && mention->variable.is_none();
    };
    if (!is_by_name(left) || !is_by_name(right)) return std::nullopt;
    if (const auto renamed = of_lhs_.find(*left->symbol); renamed != of_lhs_.end()) {
      return renamed->second == *right->symbol;
    }
    return of_rhs_.contains(*right->symbol) ? std::optional(false) : std::nullopt;
  }

 private:
  std::unique_ptr<CallRules> rules_;
  std::map<std::string, std::string, std::less<>> of_lhs_;
  std::map<std::string, std::string, std::less<>> of_rhs_;
};

}  // namespace irlens
