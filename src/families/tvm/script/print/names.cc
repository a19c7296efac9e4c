#include "families/tvm/script/print/names.h"

#include <algorithm>

#include "graph/text.h"
#include "graph/text_predicates.h"
#include "graph/whole_number.h"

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
  for (const std::string& name : scopes_.back().names) {
    taken_.erase(name);
    // x_1 is in the way of both the stem x_1 and the stem x.
    Release(name, 0);
    const size_t mark = name.rfind('_');
    if (mark == std::string::npos) continue;
    const std::string_view text = name;
    const uint32_t suffix = WholeNumber<uint32_t>(text.substr(mark + 1)).value_or(0);
    if (suffix != 0) Release(text.substr(0, mark), suffix);
  }
  for (const Value var : scopes_.back().vars) {
    Binding binding = *bindings_.Find(var);
    binding.in_scope = false;
    bindings_.Set(var, std::move(binding));
  }
  scopes_.pop_back();
}

void Names::Release(std::string_view stem, uint32_t suffix) {
  const auto found = stems_.find(stem);
  if (found != stems_.end() && suffix < found->second.next) found->second.released.insert(suffix);
}

std::string Names::Reserve(size_t scope, std::string_view hint) {
  const std::string stem = Legalise(hint);
  auto& [next, released] = stems_[stem];
  while (true) {
    std::string name =
        WithSuffix(stem, released.empty() ? next++ : released.extract(released.begin()).value());
    if (!taken_.insert(name).second) continue;
    scopes_[std::min(scope, scopes_.size() - 1)].names.push_back(name);
    return name;
  }
}

void Names::Bind(size_t scope, Value var, Binding binding) {
  if (!var.is_node()) return;
  binding.in_scope = true;
  bindings_.Set(var, std::move(binding));
  scopes_[std::min(scope, scopes_.size() - 1)].vars.push_back(var);
}

}  // namespace irlens
