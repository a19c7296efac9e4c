#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "families/tvm/script/file/imports.h"
#include "families/tvm/script/syntax/queries.h"

namespace irlens {

// Statements are numbered in the order of the text, and scopes from the outside in.
using OuterIndex = uint32_t;
inline constexpr OuterIndex kNoOuter = UINT32_MAX;

// A statement or a parameter of the Python around the programs, or a program itself.
struct OuterStatement {
  SyntaxId syntax = kNoSyntax;
  OuterIndex scope = 0;
  // The `if`, loop or `with` of the same scope that it lies in.
  OuterIndex parent = kNoOuter;
  // For an `except`, an `else` of a loop or a `case`: the clause before it.
  OuterIndex leader = kNoOuter;
  // The outermost loop around it, within its function.
  OuterIndex loop = kNoOuter;
  // One past the last statement in it, and one past the last in its block.
  OuterIndex end = 0;
  OuterIndex block_end = 0;
  // For a function or a class whose statements are listed.
  OuterIndex own_scope = kNoOuter;
  // For a parameter: its position.
  uint32_t parameter = kNoOuter;
  bool is_in_else = false;
  // A decorator makes it a program, or it is a function of a class that is one.
  bool is_program = false;
};

struct Binding;

// A statement that binds a name or may change its value.
struct Event {
  enum class Kind : uint8_t {
    // The old value is gone: `x = ...`, `def x`, an import.
    kReplaces,
    // It may be: a loop's variable, `del x`, or `global x` in another function.
    kRebinds,
    // `x[0] = ...`, `x.append(...)`
    kChanges,
    // `f(x)`, or `y = x` where y is changed. Only counts in the functions around the program.
    kMayChange,
  };

  Kind kind;
  OuterIndex statement;
  // For `x = value`.
  SyntaxId value = kNoSyntax;
  // Writing `value` wherever the name is used gives the same program.
  bool is_inlinable = false;
  // The `y` of `y = x`.
  const Binding* alias = nullptr;
};

struct Reader {
  OuterIndex statement;
  bool calls_it;
};

// One name in one scope. Each list is in the order of the text.
struct Binding {
  std::string_view name;
  OuterIndex scope = 0;
  std::vector<Event> binders;
  std::vector<Event> changes;
  std::vector<Reader> readers;
  // A function of another scope rebinds it.
  bool is_shared = false;
  // Only imports whose name says it all bind it.
  bool is_plain = true;
  // Only numbers, strings and the like are assigned to it.
  bool is_immutable = true;
  // `x += ...` changes a list under all its names.
  bool is_augmented = false;
};

struct OuterScope {
  OuterIndex parent = kNoOuter;
  // Its function or class.
  OuterIndex statement = kNoOuter;
  // The function or file that runs its statements. Itself, unless it is a class.
  OuterIndex frame = 0;
  std::map<std::string, Binding, std::less<>> bindings;
  NameSet globals;
  NameSet nonlocals;
};

// Where a name is used.
struct Site {
  OuterIndex statement = kNoOuter;
  // In the body of a function that this statement defines, and so at some later time.
  bool is_deferred = false;
};

// Which statements of a Python file bind, change and read each name. Nothing is evaluated, and
// the bodies of programs are not looked at. Making it is O(n log n).
class Surroundings {
 public:
  Surroundings(const SyntaxTree& tree, const std::vector<SyntaxId>& top_level);

  [[nodiscard]] const SyntaxTree& tree() const { return tree_; }
  [[nodiscard]] const Imports& imports() const { return imports_; }
  Imports& imports() { return imports_; }
  [[nodiscard]] OuterIndex size() const { return static_cast<OuterIndex>(statements_.size()); }
  const OuterStatement& operator[](OuterIndex index) const { return statements_[index]; }
  [[nodiscard]] const OuterScope& scope(OuterIndex index) const { return scopes_[index]; }
  [[nodiscard]] OuterIndex FrameOf(OuterIndex statement) const {
    return scopes_[statements_[statement].scope].frame;
  }
  [[nodiscard]] bool Encloses(OuterIndex outer, OuterIndex inner) const {
    return outer == kNoOuter || (outer <= inner && inner < statements_[outer].end);
  }

  // By Python's rules. Null if nothing has bound it by then.
  [[nodiscard]] const Binding* Find(std::string_view name, Site site) const;
  // The name that a statement binds, wherever `global` puts it.
  [[nodiscard]] const Binding* Owner(std::string_view name, OuterIndex statement) const;
  // Whether the order of the text is the order in which the site and the binders run.
  [[nodiscard]] bool RunsInOrder(const Binding& binding, Site site) const;
  // The one binder whose value the site can see, or null.
  [[nodiscard]] const Event* Reaching(const Binding& binding, Site site) const;
  // The statements that call a method of this name, and those that are `from ... import *`.
  [[nodiscard]] std::span<const OuterIndex> MethodCalls(std::string_view name) const;
  [[nodiscard]] std::span<const OuterIndex> star_imports() const { return star_imports_; }

 private:
  // surroundings.cc
  void List(const std::vector<SyntaxId>& top_level);
  [[nodiscard]] bool HasProgramDecorator(SyntaxId definition) const;
  OuterIndex OpenScope(OuterIndex definition);
  [[nodiscard]] OuterIndex OwningScope(std::string_view name, OuterIndex scope) const;

  // surroundings_events.cc
  Binding* Visible(std::string_view name, OuterIndex statement);
  void AddBinders(OuterIndex index);
  void AddUses(OuterIndex index);
  void AddCallEffects(OuterIndex index, SyntaxId call);
  void AddChange(SyntaxId object, OuterIndex index, Event::Kind kind);
  void AddAliases(OuterIndex index);
  void MarkInlinable();
  [[nodiscard]] bool CanInline(const Event& event) const;
  [[nodiscard]] bool IsImmutable(SyntaxId value) const;

  const SyntaxTree& tree_;
  Imports imports_;
  std::vector<OuterStatement> statements_;
  std::deque<OuterScope> scopes_;
  std::map<std::string, std::vector<OuterIndex>, std::less<>> method_calls_;
  std::vector<OuterIndex> star_imports_;
};

}  // namespace irlens
