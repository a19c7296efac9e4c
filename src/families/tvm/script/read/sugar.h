#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "families/tvm/script/read/spelling.h"
#include "families/tvm/script/syntax/queries.h"

namespace irlens {

// Rewrites statements that abbreviate others. The results keep the places of what they stand for.
// Each rewrite is left out where it would change what a name means.
class Sugar {
 public:
  Sugar(SyntaxTree& tree, Spelling& spelling)
      : tree_(tree),
        spelling_(spelling),
        scope_start_(tree.Comment("")),
        scope_end_(tree.Comment("")) {}

  // Looks over an outermost function, or a block of loose statements, before any of it is
  // rewritten. Says whether it is free of Relax.
  bool BeginFunction(SyntaxId root, bool is_tilelang);

  // The statements of a block, with `a, b = x, y` declarations split and old scopes made flat. A
  // statement that scopes the rest of the block, such as `tx = T.launch_thread(...)`, becomes a
  // `with`.
  std::vector<SyntaxId> StatementsOf(SyntaxId block) {
    return WithScopesExplicit(WithDeclarationsSplit(block));
  }
  // The first half of that. FunctionBody and BlockBody do the rest.
  std::vector<SyntaxId> WithDeclarationsSplit(SyntaxId block);
  // Without the root block that TVM's printer leaves implicit.
  std::vector<SyntaxId> FunctionBody(std::vector<SyntaxId> statements);
  // With `T.where`, `T.sblock_attr` and `T.init` where TVM prints them.
  std::vector<SyntaxId> BlockBody(std::vector<SyntaxId> statements);
  // These stand around a scope that was made flat, if other statements follow it.
  [[nodiscard]] SyntaxId scope_start() const { return scope_start_; }
  [[nodiscard]] SyntaxId scope_end() const { return scope_end_; }

  // The names that a statement may bind for those after it.
  void AddBoundNames(SyntaxId statement, NameSet& names) const;

  // Assignments.

  // Whether it is the `a = T.Buffer(...)` that only announces a buffer which a block allocates.
  [[nodiscard]] bool DeclaresEarlyBuffer(SyntaxId assignment) const {
    return early_declarations_.contains(assignment);
  }
  // Whether it is that allocation, and must say so. It need not where the early buffers are the
  // function's first, and are allocated in the order in which they are mentioned.
  [[nodiscard]] bool AllocatesEarlyBuffer(SyntaxId assignment) const {
    return !early_buffers_are_in_order_ && early_allocations_.contains(assignment);
  }
  // Whether it makes a new variable whatever the name stood for, as an allocation does.
  [[nodiscard]] bool MakesVariable(SyntaxId assignment) const;
  // Whether `x = ...` after it may store to the variable that it makes.
  [[nodiscard]] bool MayBeStoredTo(SyntaxId assignment) const;
  SyntaxId AnnotationOf(SyntaxId assignment);

  // A loop over T.grid as a loop over its first range, with the others inside. Otherwise `loop`.
  SyntaxId WithoutGrid(SyntaxId loop);

  // `vi, vj = T.axis.remap("SR", [i, j])` as one assignment an axis, given the iterables of the
  // loops. Empty if it is not of that form.
  std::vector<SyntaxId> WithoutRemap(SyntaxId assignment,
                                     const std::function<SyntaxId(SyntaxId)>& loop_of);

  // Turns each handle that is only matched to a buffer into a parameter that is that buffer. Gives
  // the names that were declared early for those buffers' data pointers, each with its buffer.
  std::vector<std::pair<std::string, std::string>> FoldMatchedBuffers(
      SyntaxId def, std::vector<SyntaxId>& parameters, std::vector<SyntaxId>& body);

 private:
  using Declarations = std::map<std::string, SyntaxId, std::less<>>;

  SyntaxId At(TextRange range, SyntaxId id) {
    tree_.At(id).source = range;
    return id;
  }
  SyntaxId Dotted(std::string_view dialect, std::initializer_list<std::string_view> parts);
  // The callee of a statement that is a call, an assignment of one, or a `with`.
  [[nodiscard]] std::string CalleeOfStatement(SyntaxId statement) const;
  std::vector<SyntaxId> WithScopesExplicit(std::vector<SyntaxId> statements);
  SyntaxId FlatFormOf(SyntaxId with);
  bool SplitDeclarations(SyntaxId statement, std::vector<SyntaxId>& out);
  void NoteEarlyMentions(SyntaxId statement, const Declarations& declarations,
                         std::vector<SyntaxId>& mentioned) const;
  void FoldEarlyBuffer(SyntaxId allocation, SyntaxId declaration);
  [[nodiscard]] bool IsRootBlock(const std::vector<SyntaxId>& inner) const;
  bool IsPointerTo(SyntaxId declaration, SyntaxId match);

  SyntaxTree& tree_;
  Spelling& spelling_;
  SyntaxId scope_start_;
  SyntaxId scope_end_;
  std::set<SyntaxId> early_declarations_;
  std::set<SyntaxId> early_allocations_;
  std::set<SyntaxId> old_lets_;
  // Of the function that was begun last.
  bool early_buffers_are_in_order_ = true;
  NameSet reassigned_;
  bool has_scalars_ = false;
};

}  // namespace irlens
