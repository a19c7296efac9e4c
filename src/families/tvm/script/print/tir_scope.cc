#include "families/tvm/script/print/tir_scope.h"

#include <algorithm>
#include <unordered_set>
#include <vector>

#include "families/tvm/script/print/tir.h"
#include "families/tvm/script/print/tir_buffers.h"
#include "families/tvm/script/print/tir_nodes.h"
#include "families/tvm/script/print/tir_types.h"

namespace irlens::tir {
namespace {

bool IsStatement(const Type& type) {
  return type.parent != nullptr && type.parent->key.ends_with(".Stmt");
}

SyntaxId FreeVar(Translator& t, Value var) {
  const Value type = DeclaredTypeOf(t, var);
  const bool is_buffer = IsBuffer(t, var);
  if (!is_buffer && !DataTypeOf(t, var) && !IsKind(t, type, "PointerType")) return kNoSyntax;
  t.SetDialect(Dialect::kTir);
  const size_t frame = FrameFor(t, var);
  const SyntaxId name = t.DefineNow(frame, var, is_buffer ? BufferHint(t, var) : "");
  t.Hoist(frame, t.Assign(name, is_buffer ? FreeBuffer(t, var, frame) : Declared(t, var)));
  return t.Use(var);
}

}  // namespace

Occurrences::Occurrences(const NodeReader& reader, Value root) {
  const Graph& graph = reader.graph();
  struct Visit {
    Value node;
    bool is_exit;
  };
  std::vector<Visit> pending{{root, false}};
  std::unordered_set<uint32_t> seen;
  uint32_t position = 0;
  while (!pending.empty()) {
    const auto [node, is_exit] = pending.back();
    pending.pop_back();
    ++position;
    if (is_exit) {
      statements_[node.bits()].last = position;
      continue;
    }
    const Type* type = graph.FindType(node);
    if (type != nullptr && (type->kind == NodeKind::kVar || IsKind(reader, node, "Buffer"))) {
      const auto [entry, is_new] = vars_.try_emplace(node.bits(), Stretch{position, position});
      entry->second.last = position;
      if (!is_new) continue;
    } else if (node.is_node() && graph.HeaderOf(node).shared() &&
               !seen.insert(node.bits()).second) {
      continue;
    }
    if (type != nullptr && IsStatement(*type)) {
      statements_[node.bits()].first = position;
      pending.push_back({node, true});
    }
    const std::span<const Value> slots = graph.SlotsOf(node);
    for (size_t i = slots.size(); i-- > 0;) {
      if (!HasChildren(graph.TagOf(slots[i]))) continue;
      if (IsKind(reader, slots[i], "PrimType") || IsKind(reader, slots[i], "IntImm")) continue;
      pending.push_back({slots[i], false});
    }
  }
}

bool Occurrences::Encloses(Value node, Value var) const {
  const auto outer = statements_.find(node.bits());
  const auto inner = vars_.find(var.bits());
  return outer != statements_.end() && inner != vars_.end() &&
         outer->second.first <= inner->second.first && inner->second.last <= outer->second.last;
}

const Occurrences& OccurrencesOf(Translator& t) {
  FunctionScope& scope = ScopeOf(t);
  if (!scope.occurrences) {
    scope.occurrences.emplace(t, scope.function.is_none() ? t.root() : scope.function);
  }
  return *scope.occurrences;
}

size_t FrameFor(Translator& t, Value var) {
  const Occurrences& occurrences = OccurrencesOf(t);
  const std::span<const ScopeFrame> frames = t.frames();
  // Frames nest, so those that enclose it come first.
  size_t inside = std::min(ScopeOf(t).frame, frames.size() - 1);
  size_t outside = frames.size();
  while (outside - inside > 1) {
    const size_t middle = inside + ((outside - inside) / 2);
    (occurrences.Encloses(frames[middle].owner, var) ? inside : outside) = middle;
  }
  return inside;
}

void CloseWithBody(Translator& t, Value body) {
  const bool goes_on = !IsKind(t, body, "For") && !t.Get(body, Part::kBody).is_none();
  if (goes_on) t.Then([&t, body] { ScopeOf(t).sole_statement = body; });
  t.Stmt(body, Dialect::kTir);
  t.Close();
}

void ContinueWithBody(Translator& t, Value statement) {
  const Value body = t.Get(statement, Part::kBody);
  if (body.is_none()) return;
  if (ScopeOf(t).sole_statement == statement) ScopeOf(t).sole_statement = body;
  t.Stmt(body);
}

void AddVarRules(Rules& rules) {
  AddExpr(rules, {"Var", "SizeVar", "Buffer"}, FreeVar, Dialect::kTir);
}

}  // namespace irlens::tir
