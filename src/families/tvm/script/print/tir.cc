#include "families/tvm/script/print/tir.h"

#include <array>
#include <set>
#include <string>

namespace irlens {
namespace tir {
namespace {

constexpr std::array<std::string_view, 5> kNamespaces = {"tirx.", "prim.", "s_tir.", "ir.", "te."};

// Rules keep views of their keys.
std::string_view LastingKey(std::string_view space, std::string_view name) {
  static std::set<std::string> keys;
  return *keys.insert(std::string(space).append(name)).first;
}

}  // namespace

void AddExpr(Rules& rules, Names names, ExprRule rule, Dialect dialect) {
  for (const std::string_view space : kNamespaces) {
    for (const std::string_view name : names) rules.Expr({LastingKey(space, name)}, rule, dialect);
  }
}

void AddStmt(Rules& rules, Names names, StmtRule rule) {
  for (const std::string_view space : kNamespaces) {
    for (const std::string_view name : names) rules.Stmt({LastingKey(space, name)}, rule);
  }
}

}  // namespace tir

void AddTirRules(Rules& rules) {
  tir::AddAccessRules(rules);
  tir::AddBlockRules(rules);
  tir::AddBufferRules(rules);
  tir::AddCallRules(rules);
  tir::AddExprRules(rules);
  tir::AddFunctionRules(rules);
  tir::AddLayoutRules(rules);
  tir::AddLoopRules(rules);
  tir::AddOlderRules(rules);
  tir::AddOperatorRules(rules);
  tir::AddStmtRules(rules);
  tir::AddTileLangRules(rules);
  tir::AddTileRules(rules);
  tir::AddTypeRules(rules);
  tir::AddVarRules(rules);
}

}  // namespace irlens
