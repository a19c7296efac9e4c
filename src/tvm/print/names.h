#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "graph/node_table.h"
#include "script/syntax.h"

namespace irlens {

// The names of variables, in nested scopes. Choosing one is O(1) amortised.
class Names {
 public:
  struct Binding {
    std::string name;
    std::function<SyntaxId()> spell;  // Instead of the name.
    bool in_scope = false;
  };

  void OpenScope() { scopes_.emplace_back(); }
  void CloseScope();

  // A legal name like `hint` that is free until `scope` closes.
  std::string Reserve(size_t scope, std::string_view hint);
  void Bind(size_t scope, Value var, Binding binding);
  // The latest binding, even if its scope has closed; null if there was none.
  [[nodiscard]] const Binding* Find(Value var) const {
    return var.is_node() ? bindings_.Find(var) : nullptr;
  }

 private:
  struct Reservation {
    std::string stem;
    uint32_t suffix;
  };
  struct Scope {
    std::vector<Reservation> names;
    std::vector<Value> vars;
  };

  std::vector<Scope> scopes_;
  NodeMap<Binding> bindings_;
  std::unordered_set<std::string> taken_;
  // For each stem: no smaller suffix is free.
  std::unordered_map<std::string, uint32_t> next_suffix_;
};

}  // namespace irlens
