#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <string_view>
#include <vector>

#include "families/tvm/concepts.h"
#include "families/tvm/script/syntax/syntax.h"
#include "graph/type.h"

namespace irlens {

class Translator;

// TIR and Relax share variables, calls and constants, and spell them differently.
enum class Dialect : uint8_t { kAny, kTir, kRelax, kRelay };

// A rule declines a node that it cannot show by returning kNoSyntax or false. What it queued is
// dropped, the next rule is tried, and after the last comes the generic form.
using ExprRule = SyntaxId (*)(Translator&, Value);
using StmtRule = bool (*)(Translator&, Value);

// The rules for each type. Those of the current dialect are tried first, then those of kAny, then
// the rest; rules of a type come before those of its ancestors.
class Rules {
 public:
  // Every CurrentKey that a type has had. The strings must be static.
  using Keys = std::initializer_list<std::string_view>;

  struct Rule {
    Dialect dialect = Dialect::kAny;
    ExprRule expr = nullptr;
    StmtRule stmt = nullptr;
  };

  void Expr(Keys keys, ExprRule rule, Dialect dialect = Dialect::kAny) {
    for (const std::string_view key : keys) by_key_[key].push_back({dialect, rule, nullptr});
  }
  void Stmt(Keys keys, StmtRule rule, Dialect dialect = Dialect::kAny) {
    for (const std::string_view key : keys) by_key_[key].push_back({dialect, nullptr, rule});
  }
  void Expr(Concept meaning, ExprRule rule, Dialect dialect = Dialect::kAny) {
    by_concept_[meaning].push_back({dialect, rule, nullptr});
  }
  void Stmt(Concept meaning, StmtRule rule, Dialect dialect = Dialect::kAny) {
    by_concept_[meaning].push_back({dialect, nullptr, rule});
  }

  // In the order to try them.
  [[nodiscard]] std::vector<Rule> For(const Type& type, Concepts& concepts, Dialect dialect) const;

 private:
  std::map<std::string_view, std::vector<Rule>> by_key_;
  std::map<Concept, std::vector<Rule>> by_concept_;
};

void AddTirRules(Rules& rules);
void AddRelaxRules(Rules& rules);
void AddRelayRules(Rules& rules);
void AddRelayDataTypeRules(Rules& rules);
void AddModuleRules(Rules& rules);

}  // namespace irlens
