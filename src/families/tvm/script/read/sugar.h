#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "families/tvm/script/read/spelling.h"
#include "families/tvm/script/syntax/syntax.h"

namespace irlens {

inline std::vector<SyntaxId> ChildList(const SyntaxTree& tree, SyntaxId id) {
  std::vector<SyntaxId> children;
  for (const SyntaxId child : tree.ChildrenOf(id)) children.push_back(child);
  return children;
}

// Rewrites statements that abbreviate others. The results keep the places of what they stand for.
class Sugar {
 public:
  Sugar(SyntaxTree& tree, Spelling& spelling) : tree_(tree), spelling_(spelling) {
    FoldEarlyBuffers();
  }

  // The statements of a block, with `a, b = x, y` declarations split and old scopes made flat. A
  // statement that scopes the rest of the block, such as `tx = T.launch_thread(...)`, becomes a
  // `with`.
  std::vector<SyntaxId> StatementsOf(SyntaxId block) {
    return WithScopesExplicit(WithDeclarationsSplit(block));
  }
  std::vector<SyntaxId> WithDeclarationsSplit(SyntaxId block);
  std::vector<SyntaxId> WithScopesExplicit(std::vector<SyntaxId> statements);

  // Whether it is the `a = T.Buffer(...)` that only announces a buffer which a block allocates.
  [[nodiscard]] bool DeclaresEarlyBuffer(SyntaxId assignment) const;

  // A function's body without the root block that TVM's printer leaves implicit.
  std::vector<SyntaxId> WithoutRootBlock(std::vector<SyntaxId> body);

  // A loop over T.grid as a loop over its first range, with the others inside. Otherwise `loop`.
  SyntaxId WithoutGrid(SyntaxId loop);

  // `vi, vj = T.axis.remap("SR", [i, j])` as one assignment an axis, given the iterables of the
  // loops. Empty if it is not of that form.
  std::vector<SyntaxId> WithoutRemap(SyntaxId assignment,
                                     const std::function<SyntaxId(SyntaxId)>& loop_of);

  // Turns each handle that is only matched to a buffer into a parameter that is that buffer.
  void FoldMatchedBuffers(SyntaxId def, std::vector<SyntaxId>& parameters,
                          std::vector<SyntaxId>& body);

 private:
  SyntaxId At(TextRange range, SyntaxId id) {
    tree_.At(id).source = range;
    return id;
  }
  SyntaxId Dotted(std::string_view dialect, std::initializer_list<std::string_view> parts);
  [[nodiscard]] bool IsSequence(SyntaxId id) const {
    return tree_[id].kind == SyntaxKind::kTuple || tree_[id].kind == SyntaxKind::kList;
  }
  SyntaxId FlatFormOf(SyntaxId with);
  void FoldEarlyBuffers();
  bool SplitDeclarations(SyntaxId statement, std::vector<SyntaxId>& out);

  SyntaxTree& tree_;
  Spelling& spelling_;
  std::set<std::string, std::less<>> early_buffers_;
};

}  // namespace irlens
