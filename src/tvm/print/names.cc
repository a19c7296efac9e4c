#include "tvm/print/names.h"

#include <algorithm>

#include "graph/text.h"
#include "graph/text_predicates.h"

namespace irlens {
namespace {

bool IsLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

std::string Legalise(std::string_view hint) {
  std::string name(hint.empty() ? "v" : hint);
  std::ranges::replace_if(name, [](char c) { return !IsLetter(c) && !IsDigit(c); }, '_');
  // A name must not read as a constant.
  const bool is_constant = IsDigit(name[0]) || name == "None" || name == "True" || name == "False";
  return is_constant ? "_" + name : name;
}

std::string WithSuffix(const std::string& stem, uint32_t suffix) {
  return suffix == 0 ? stem : Concat(stem, '_', suffix);
}

}  // namespace

void Names::CloseScope() {
  for (const auto& [stem, suffix] : scopes_.back().names) {
    taken_.erase(WithSuffix(stem, suffix));
    uint32_t& next = next_suffix_[stem];
    next = std::min(next, suffix);
    // A variable that is itself called x_1 was in the way of the stem x.
    const size_t mark = stem.rfind('_');
    if (suffix == 0 && mark != std::string::npos && IsDigit(stem.back())) {
      next_suffix_.erase(stem.substr(0, mark));
    }
  }
  for (const Value var : scopes_.back().vars) {
    Binding binding = *bindings_.Find(var);
    binding.in_scope = false;
    bindings_.Set(var, std::move(binding));
  }
  scopes_.pop_back();
}

std::string Names::Reserve(size_t scope, std::string_view hint) {
  std::string stem = Legalise(hint);
  uint32_t& next = next_suffix_[stem];
  std::string name = WithSuffix(stem, next);
  while (!taken_.insert(name).second) name = WithSuffix(stem, ++next);
  scopes_[std::min(scope, scopes_.size() - 1)].names.push_back({std::move(stem), next++});
  return name;
}

void Names::Bind(size_t scope, Value var, Binding binding) {
  if (!var.is_node()) return;
  binding.in_scope = true;
  bindings_.Set(var, std::move(binding));
  scopes_[std::min(scope, scopes_.size() - 1)].vars.push_back(var);
}

}  // namespace irlens
