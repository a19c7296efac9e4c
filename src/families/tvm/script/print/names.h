#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "families/tvm/script/syntax/syntax.h"
#include "graph/node_table.h"

namespace irlens {

// The names of variables, in nested scopes. Choosing one is O(log n) amortised, whatever the hints.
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
  // Every free suffix of a stem is in `released`, or is at least `next`.
  struct Suffixes {
    uint32_t next = 0;
    std::set<uint32_t> released;
  };
  struct Scope {
    std::vector<std::string> names;
    std::vector<Value> vars;
  };

  void Release(std::string_view stem, uint32_t suffix);

  std::vector<Scope> scopes_;
  NodeMap<Binding> bindings_;
  std::set<std::string> taken_;
  std::map<std::string, Suffixes, std::less<>> stems_;
};

}  // namespace irlens
