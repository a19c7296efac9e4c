#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <typeindex>
#include <unordered_map>
#include <vector>

#include "families/tvm/script/print/print.h"
#include "families/tvm/script/print/reader.h"
#include "families/tvm/script/print/rules.h"
#include "families/tvm/script/syntax/syntax.h"
#include "graph/module.h"

namespace irlens {

// One open block and name scope. The first is the top level of the script.
struct ScopeFrame {
  SyntaxId block = kNoSyntax;
  Value owner;  // As given to Open.
  Dialect dialect = Dialect::kAny;
};

// Turns IR into a script graph, by rules that read top-down although nothing recurses:
//
//   bool Loop(Translator& t, Value loop) {
//     const SyntaxId range = t.Call(t.Name("range"), {t.Expr(t.Get(loop, "extent"))});
//     const SyntaxId body = t.Open(loop);
//     const SyntaxId var = t.Define(t.Get(loop, "loop_var"));
//     t.Stmt(t.Get(loop, "body"));
//     t.Close();
//     t.Emit(t.For(var, range, body));
//     return true;
//   }
//
// A call marked "queued" only adds a task, and returns a node that the task fills in. A rule's
// tasks run after it returns, in order, each with all that it queues in turn: the order that
// recursion would give. So a call marked "now" sees the state at the rule's start; wrap it in Then
// or Later to see the effect of earlier tasks. Braced lists are evaluated in order, and function
// arguments may not be.
//
// The spans and the explicit form go by origins. Expr, Stmt and Define set them. When a rule
// spells a value by itself, such as a dtype, a range or a binding, it should say so with From;
// the explicit form adds whatever is left without one.
class Translator : public SyntaxTree, public NodeReader {
 public:
  // With `focus`, EmitMember leaves out every other member.
  Translator(const Graph& graph, const Rules& rules, Value root, const Member* focus,
             const PrintOptions& options);
  Translator(const Translator&) = delete;
  Translator& operator=(const Translator&) = delete;
  ~Translator();

  // Translates the root, once, and returns the block to write.
  SyntaxId Run();

  // Children. All are queued.

  // Any value. Scalars become literals, a dtype a string, arrays lists, and maps dicts with string
  // keys sorted. A variable with a name in scope is that name, and no rule is asked. For one
  // without, rules may declare it (DefineNow, Hoist); if none does, it is declared at the top.
  // `dialect` holds for all below, and kAny keeps the current one.
  SyntaxId Expr(Value value, Dialect dialect = Dialect::kAny);
  std::vector<SyntaxId> Exprs(std::span<const Value> values, Dialect dialect = Dialect::kAny);
  // Adds the statements for `value` to the current block; with no statement rule, it is an
  // expression statement. Its rule gets `name` from given_name.
  void Stmt(Value value, Dialect dialect = Dialect::kAny, SyntaxId name = kNoSyntax);
  // Stmt for a function of a module, with the member's name. A module's rule must use this.
  void EmitMember(const Member& member);
  // `type.Key(field=...)`, whatever rules there are for `value` itself.
  SyntaxId Generic(Value value);

  // Tasks of a rule's own. Both are queued, and may queue more. Capture by value.
  void Then(std::function<void()> task);
  SyntaxId Later(std::function<SyntaxId()> task);

  // Blocks.

  // Queued. Starts a frame and returns its block; pass a block to add to that one instead.
  SyntaxId Open(Value owner, SyntaxId block = kNoSyntax);
  // Queued. Ends the innermost frame, whose names can then be used again.
  void Close();
  // Queued. Adds a statement to the current block.
  void Emit(SyntaxId statement);
  // Queued. Adds a statement to the block of frames()[frame]. It comes before the statement in
  // progress there, which is not emitted until its parts are done.
  void Hoist(size_t frame, SyntaxId statement);
  // Now. Adds to that block the statement that writes out `value`, which is a name elsewhere.
  void AddDefinition(size_t frame, Value value, SyntaxId statement);
  // Now. The open frames, outermost first.
  [[nodiscard]] std::span<const ScopeFrame> frames() const { return frames_; }

  // Names. They are made legal, and told apart from those in scope by _1, _2...

  // Queued. Names `var` in the current frame, after `hint` or else its own name, and returns the
  // defining occurrence. It can be any node. One with a name in scope keeps it.
  SyntaxId Define(Value var, std::string_view hint = {});
  // Now. The same, in frames()[frame].
  SyntaxId DefineNow(size_t frame, Value var, std::string_view hint = {});
  // Now. Until that frame ends, `var` is spelled by `spell`, such as `A.data` or `cls.f`.
  void DefineAs(size_t frame, Value var, std::function<SyntaxId()> spell);
  // Now. Takes a name that stands for no value.
  std::string ReserveName(size_t frame, std::string_view hint);
  // Now.
  [[nodiscard]] bool IsDefined(Value var) const;
  // Now. An occurrence of a variable, or kNoSyntax unless IsDefined.
  SyntaxId Use(Value var);

  // Context. All are now.

  [[nodiscard]] Value root() const { return root_; }
  // The one function that is printed of the root module, or null.
  [[nodiscard]] const Member* focus() const { return focus_; }
  [[nodiscard]] Digest DigestOfTensor(Value tensor);
  [[nodiscard]] const Habits& habits() const { return options_.habits; }
  [[nodiscard]] Dialect dialect() const { return dialect_; }
  // For the tasks that this rule queues from here on.
  void SetDialect(Dialect dialect) { dialect_ = dialect; }
  // In a statement rule: the name that its caller gave, or kNoSyntax.
  [[nodiscard]] SyntaxId given_name() const { return given_name_; }
  // What the rules of one file remember during one print. It is made on first use.
  template <typename Memory>
  Memory& State() {
    std::shared_ptr<void>& slot = states_[typeid(Memory)];
    if (!slot) slot = std::make_shared<Memory>();
    return *static_cast<Memory*>(slot.get());
  }

  // Spellings. All are now.

  // `T.name`, `R.name` and `I.name`, each of which adds its import to the header.
  SyntaxId T(std::string_view name);
  SyntaxId R(std::string_view name);
  SyntaxId I(std::string_view name);
  // Adds a line such as "from typing import TypeVar" to the header, once. The order is: typing,
  // I, T, other lines, R.
  void Import(std::string_view line);
  // `metadata["type.Key"][n]`, which adds TVM's comment to the end of the script.
  // A `key` must be static, and stands in for the type's own.
  SyntaxId Metadata(Value value, std::string_view key = {});

  // The name that `var` last had, in scope or not, or else a new one.
  std::string NameForNote(Value var);
  // Whether showing `value` at each of its occurrences would make the text too long.
  [[nodiscard]] bool IsHeavy(Value value) const;

 private:
  struct Task;
  struct Machine;

  void Queue(Task task);
  void Perform(const Task& task);
  SyntaxId TranslateExpr(Value value);
  SyntaxId ApplyExprRules(Value value);
  void TranslateStmt(const Task& task);
  bool ApplyStmtRules(Value value, SyntaxId name);
  SyntaxId GenericNow(Value value);
  SyntaxId TranslateVar(Value var);
  SyntaxId NameShared(Value value, bool generic);
  SyntaxId Occurrence(Value var, uint8_t flag);
  SyntaxId Header();

  const Rules& rules_;
  Value root_;
  const Member* focus_;
  const PrintOptions& options_;
  NodeMap<Digest> own_tensor_digests_;
  Dialect dialect_ = Dialect::kAny;
  SyntaxId given_name_ = kNoSyntax;
  std::vector<ScopeFrame> frames_;
  std::unordered_map<std::type_index, std::shared_ptr<void>> states_;
  std::unique_ptr<Machine> machine_;
};

}  // namespace irlens
