#pragma once

#include "structural/scopes.h"

namespace irlens {

// The generic form spells a variable out once, as in `my.Var(x, type=...)`. This keeps that for the
// definition, where a scope lets a use come first. Nodes must be entered in the order of the text.
class EarlyUses {
 public:
  explicit EarlyUses(const Graph& graph) : view_(graph, options_) {}
  EarlyUses(const EarlyUses&) = delete;
  EarlyUses& operator=(const EarlyUses&) = delete;

  void Enter(Value object);

  // Whether it is a variable whose definition is still to come.
  bool IsEarly(Value value);
  // True once for a variable that was early, when its definition has come.
  bool IsAwaited(Value value);

 private:
  CompareOptions options_;
  ComparedView view_;
  ScopeDefinitions scopes_{view_};
  bool has_scopes_ = false;
  // All that lies in a defining field of a node that has been entered.
  NodeSet defined_;
  NodeTable awaited_;
};

}  // namespace irlens
