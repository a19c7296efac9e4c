#include "families/tvm/script/syntax/queries.h"

#include "families/tvm/script/syntax/forms.h"

namespace irlens {

bool Mentions(const SyntaxTree& tree, SyntaxId root, const NameSet& names) {
  bool found = false;
  WalkSyntax(tree, names.empty() ? kNoSyntax : root, [&](SyntaxId id) {
    found = found || (tree[id].kind == SyntaxKind::kName && names.contains(tree.TextOf(id)));
    return !found;
  });
  return found;
}

SyntaxId HeadOf(const SyntaxTree& tree, SyntaxId id) {
  while (tree[id].kind == SyntaxKind::kAttribute || tree[id].kind == SyntaxKind::kIndex)
    id = tree.Child(id, 0);
  return tree[id].kind == SyntaxKind::kName ? id : kNoSyntax;
}

std::vector<SyntaxId> TargetsIn(const SyntaxTree& tree, SyntaxId target) {
  std::vector<SyntaxId> targets;
  WalkSyntax(tree, target, [&](SyntaxId id) {
    if (IsSequence(tree, id) || !FormOf(tree, id).empty()) return true;
    if (tree[id].kind != SyntaxKind::kString && !NameOf(tree, id).starts_with('<'))
      targets.push_back(id);
    return false;
  });
  return targets;
}

std::vector<SyntaxId> TargetsOf(const SyntaxTree& tree, SyntaxId statement) {
  const SyntaxKind kind = tree[statement].kind;
  const SyntaxId first = tree.Child(statement, 0);
  if (kind == SyntaxKind::kDef || kind == SyntaxKind::kClass) return {first};
  const std::string_view word = FormOf(tree, first);
  const bool first_is_target = kind == SyntaxKind::kAssign || kind == SyntaxKind::kFor ||
                               word == "del" || word == form::kCase || word == form::kUnread;
  std::vector<SyntaxId> targets =
      TargetsIn(tree, first_is_target             ? first
                      : kind == SyntaxKind::kWith ? tree.Child(statement, 1)
                                                  : kNoSyntax);
  WalkSyntax(tree, statement, [&](SyntaxId id) {
    if (FormOf(tree, id) == form::kWalrus) targets.push_back(tree.Child(id, 1));
    return tree[id].kind != SyntaxKind::kBlock;
  });
  return targets;
}

void WalkStatements(const SyntaxTree& tree, SyntaxId root,
                    const std::function<void(SyntaxId)>& visit) {
  WalkSyntax(tree, root, [&](SyntaxId id) {
    const SyntaxKind kind = tree[id].kind;
    if (kind == SyntaxKind::kBlock || !IsStatement(kind)) return kind == SyntaxKind::kBlock;
    visit(id);
    return kind != SyntaxKind::kDef && kind != SyntaxKind::kClass;
  });
}

}  // namespace irlens
