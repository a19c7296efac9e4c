#pragma once

#include <algorithm>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "families/tvm/script/syntax/syntax.h"

// Questions about syntax that was read from text.

namespace irlens {

using NameSet = std::set<std::string, std::less<>>;

inline std::vector<SyntaxId> ChildList(const SyntaxTree& tree, SyntaxId id) {
  std::vector<SyntaxId> children;
  for (const SyntaxId child : tree.ChildrenOf(id)) children.push_back(child);
  return children;
}

inline bool IsSequence(const SyntaxTree& tree, SyntaxId id) {
  return tree[id].kind == SyntaxKind::kTuple || tree[id].kind == SyntaxKind::kList;
}

inline bool IsLiteral(const SyntaxTree& tree, SyntaxId id, std::string_view spelling) {
  return tree[id].kind == SyntaxKind::kLiteral && tree.TextOf(id) == spelling;
}

// Empty unless it is a string, or a name.
inline std::string_view StringOf(const SyntaxTree& tree, SyntaxId id) {
  return tree[id].kind == SyntaxKind::kString ? tree.TextOf(id) : std::string_view();
}
inline std::string_view NameOf(const SyntaxTree& tree, SyntaxId id) {
  return tree[id].kind == SyntaxKind::kName ? tree.TextOf(id) : std::string_view();
}

// Visits `root` and what is under it, in the order of the text. `visit` says whether to go deeper.
template <typename Visit>
void WalkSyntax(const SyntaxTree& tree, SyntaxId root, Visit visit) {
  for (std::vector<SyntaxId> pending{root}; !pending.empty();) {
    const SyntaxId id = pending.back();
    pending.pop_back();
    if (id == kNoSyntax || !visit(id)) continue;
    const size_t first = pending.size();
    for (const SyntaxId child : tree.ChildrenOf(id)) pending.push_back(child);
    std::reverse(pending.begin() + static_cast<ptrdiff_t>(first), pending.end());
  }
}

// Whether any name under `root` is one of `names`.
bool Mentions(const SyntaxTree& tree, SyntaxId root, const NameSet& names);

// The `a` of `a.b[0].c`, or kNoSyntax if it does not start with a name.
SyntaxId HeadOf(const SyntaxTree& tree, SyntaxId id);

// What a decorator names: the `T.prim_func` of `T.prim_func(private=True)`.
inline SyntaxId WithoutArguments(const SyntaxTree& tree, SyntaxId id) {
  return tree[id].kind == SyntaxKind::kCall ? tree.Child(id, 0) : id;
}

// What a target assigns to: the `a`, `b` and `c[0]` of `a, (*b, c[0])`.
std::vector<SyntaxId> TargetsIn(const SyntaxTree& tree, SyntaxId target);

// What one statement assigns to or deletes, without the statements in its blocks.
std::vector<SyntaxId> TargetsOf(const SyntaxTree& tree, SyntaxId statement);

// Visits `root` and the statements under it, but not those in a function or class under it.
void WalkStatements(const SyntaxTree& tree, SyntaxId root,
                    const std::function<void(SyntaxId)>& visit);

}  // namespace irlens
