#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "families/tvm/script/read/node_maker.h"
#include "families/tvm/script/read/scopes.h"
#include "families/tvm/script/read/spelling.h"
#include "families/tvm/script/read/sugar.h"

namespace irlens {

// Turns syntax into script nodes, with each name resolved to its variable.
//
// Nothing recurses. A rule lists steps, which run in order before any that were listed earlier.
// Each step leaves its nodes on a stack, where the rule's last step finds them.
class Resolver {
 public:
  Resolver(NodeMaker& maker, const SourceText& source, SyntaxTree& tree, const Program& program);

  Value Run();

 private:
  using Step = std::function<void()>;
  using Meaning = Scopes::Meaning;

  enum class Strings : uint8_t { kAreText, kAreDimensions };
  enum class Nesting : uint8_t { kAlone, kMember, kLocal };

  // What belongs to one outermost function.
  struct FunctionState {
    // Made on first use, in whichever scope that is.
    std::map<std::string, Value, std::less<>> dimensions;
    bool is_kernel = false;
  };

  void Then(std::vector<Step> steps);
  Step Later(SyntaxId expression, Strings strings = Strings::kAreText);
  Value Pop();
  std::vector<Value> PopMany(size_t count);
  // The last step of a rule: a node from the `count` values before it.
  Step Build(std::string_view type, SyntaxId from, size_t count);
  // Steps that leave one array.
  Step ListOf(std::vector<SyntaxId> expressions, Strings strings = Strings::kAreText);
  [[nodiscard]] TextRange RangeOf(SyntaxId id) const { return tree_[id].source; }

  // resolver_expressions.cc
  void Expression(SyntaxId id, Strings strings);
  void Name(SyntaxId id, Strings strings);
  void Attribute(SyntaxId id);
  void String(SyntaxId id, Strings strings);
  void Index(SyntaxId id);
  void Call(SyntaxId id);
  void Operation(SyntaxId id, Strings strings);
  void Dict(SyntaxId id);
  void Lambda(SyntaxId id);
  Step EntriesOf(const std::vector<std::pair<std::string, SyntaxId>>& entries,
                 const std::string& callee);
  bool ReadEntries(SyntaxId dict, std::vector<std::pair<std::string, SyntaxId>>& entries) const;
  Value Mention(SyntaxId name, const Meaning& meaning);
  Value DimensionNamed(const std::string& name, std::string_view type);
  Value GlobalNamed(std::string_view name);
  [[nodiscard]] bool NamesModule(SyntaxId id) const;

  // resolver_statements.cc
  Step BlockOf(std::vector<SyntaxId> statements);
  Step ScopedBlock(SyntaxId block);
  void Statement(SyntaxId id);
  bool Declares(SyntaxId assignment);
  void Assignment(SyntaxId id);
  [[nodiscard]] bool IsStore(SyntaxId assignment) const;
  Value Define(SyntaxId target, Meaning::Kind kind = Meaning::Kind::kVariable,
               SyntaxId iterable = kNoSyntax);
  void For(SyntaxId id);
  void With(SyntaxId id);
  void If(SyntaxId id);

  // resolver.cc
  void Function(SyntaxId def, Nesting nesting);
  std::vector<std::pair<std::string, SyntaxId>> TakeAttributes(SyntaxId def, Nesting nesting,
                                                               std::vector<SyntaxId>& body);
  Step Parameters(const std::vector<SyntaxId>& parameters);
  void Module(const std::string& name, const std::vector<SyntaxId>& members, TextRange range);

  NodeMaker& maker_;
  const SourceText& source_;
  SyntaxTree& tree_;
  const Program& program_;
  Spelling spelling_;
  Sugar sugar_;
  Scopes scopes_;
  FunctionState function_;
  // The module's functions, and any that are named through it but are not there.
  std::map<std::string, Value, std::less<>> globals_;
  std::set<std::string, std::less<>> member_names_;
  // Each constant outside the definitions is resolved once; None while that is under way.
  std::map<std::string, Value, std::less<>> constants_;

  std::vector<Step> steps_;
  std::vector<Value> values_;
};

}  // namespace irlens
