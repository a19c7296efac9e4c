#pragma once

#include <initializer_list>
#include <string_view>

#include "families/tvm/script/print/rules.h"

namespace irlens::tir {

// Type names without their namespace, such as "For". A rule is added for every namespace that a
// release has kept TIR in.
using Names = std::initializer_list<std::string_view>;
void AddExpr(Rules& rules, Names names, ExprRule rule, Dialect dialect = Dialect::kAny);
void AddStmt(Rules& rules, Names names, StmtRule rule);

void AddAccessRules(Rules& rules);
void AddBlockRules(Rules& rules);
void AddBufferRules(Rules& rules);
void AddCallRules(Rules& rules);
void AddExprRules(Rules& rules);
void AddFunctionRules(Rules& rules);
void AddLayoutRules(Rules& rules);
void AddLoopRules(Rules& rules);
void AddOlderRules(Rules& rules);
void AddOperatorRules(Rules& rules);
void AddStmtRules(Rules& rules);
void AddTileLangRules(Rules& rules);
void AddTileRules(Rules& rules);
void AddTypeRules(Rules& rules);
void AddVarRules(Rules& rules);

}  // namespace irlens::tir
