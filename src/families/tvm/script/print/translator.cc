#include "families/tvm/script/print/translator.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <utility>

#include "families/tvm/script/print/early_uses.h"
#include "families/tvm/script/print/generic.h"
#include "families/tvm/script/print/names.h"
#include "families/tvm/script/print/sharing.h"
#include "graph/describe.h"
#include "graph/tensor.h"
#include "graph/text.h"

namespace irlens {
namespace {

constexpr std::string_view kImportIr = "from tvm.script import ir as I";
constexpr std::string_view kImportTir = "from tvm.script import tirx as T";
constexpr std::string_view kImportRelax = "from tvm.script import relax as R";

int ImportRank(std::string_view line) {
  if (line.starts_with("from __future__")) return 0;
  if (line.starts_with("from typing")) return 1;
  if (line == kImportIr) return 2;
  if (line == kImportTir) return 3;
  return line == kImportRelax ? 5 : 4;
}

}  // namespace

struct Translator::Task {
  enum class Kind : uint8_t { kExpr, kGeneric, kStmt, kEmit, kOpen, kClose, kDefine, kCall };

  Kind kind;
  Value value = {};
  SyntaxId syntax = kNoSyntax;
  Dialect dialect = Dialect::kAny;
  // These two pass from a task to those that it queues.
  Value statement = {};
  bool is_generic = false;
};

struct Translator::Machine {
  Machine(const Graph& graph, Value root) : sharing(graph, root), early_uses(graph) {}

  const std::vector<Rules::Rule>& RulesFor(Translator& t, Value value) {
    static const std::vector<Rules::Rule> kNone;
    const Type* type = t.graph().FindType(value);
    if (type == nullptr) return kNone;
    auto& known = rules[static_cast<size_t>(t.dialect_)];
    known.resize(t.graph().types().size());
    auto& found = known[static_cast<size_t>(type->id)];
    if (!found) found = t.rules_.For(*type, t.concepts(), t.dialect_);
    return *found;
  }

  // Runs a rule. If it declines, what it queued is dropped. An error is never taken for that, since
  // two releases are compared by this text, and what is left out of it could not differ.
  template <typename Attempt>
  bool Try(Translator& t, const Attempt& attempt) {
    const size_t task_count = tasks.size();
    const size_t call_count = calls.size();
    const Dialect dialect = t.dialect_;
    const bool accepted = attempt();
    if (!accepted) {
      tasks.erase(tasks.begin() + static_cast<ptrdiff_t>(task_count), tasks.end());
      calls.resize(call_count);
    }
    t.dialect_ = dialect;
    return accepted;
  }

  // A heavy value gets a name if it is shared, or once it is met again under a shared parent.
  bool NeedsName(Value value) {
    return sharing.IsHeavy(value) && (sharing.IsShared(value) || !translated.Insert(value));
  }

  // Stacks: what a task queues is reversed when it returns. Each kCall task has one of `calls`.
  std::vector<Task> tasks;
  std::vector<std::function<void()>> calls;
  Value statement;
  bool is_generic = false;

  std::array<std::vector<std::optional<std::vector<Rules::Rule>>>, 4> rules;
  Names names;
  Sharing sharing;
  EarlyUses early_uses;
  NodeSet translated;
  NodeMap<std::string> shared_names;
  std::vector<std::string> imports;
  std::map<std::string_view, uint32_t> metadata_counts;
  NodeMap<uint32_t> metadata_indices;
  SyntaxId focused_block = kNoSyntax;
};

Translator::Translator(const Graph& graph, const Rules& rules, Value root, const Member* focus,
                       const PrintOptions& options)
    : NodeReader(graph),
      rules_(rules),
      root_(root),
      focus_(focus),
      options_(options),
      machine_(std::make_unique<Machine>(graph, focus != nullptr ? focus->function : root)) {}

Translator::~Translator() = default;

SyntaxId Translator::Run() {
  Machine& m = *machine_;
  const SyntaxId top = Block();
  frames_.push_back({top, root_, Dialect::kAny});
  m.names.OpenScope();
  // A variable must not hide one of the imports.
  for (const std::string_view prefix : {"I", "T", "R"}) ReserveName(0, prefix);
  const auto drain = [&] {
    while (!m.tasks.empty()) {
      const Task task = m.tasks.back();
      m.tasks.pop_back();
      const auto first_task = static_cast<ptrdiff_t>(m.tasks.size());
      const auto first_call =
          static_cast<ptrdiff_t>(m.calls.size()) - (task.kind == Task::Kind::kCall ? 1 : 0);
      Perform(task);
      std::reverse(m.tasks.begin() + first_task, m.tasks.end());
      std::reverse(m.calls.begin() + first_call, m.calls.end());
    }
  };
  if (focus_ == nullptr || !m.RulesFor(*this, root_).empty()) {
    Stmt(root_);
    drain();
  }
  if (focus_ != nullptr) {
    if (m.focused_block == kNoSyntax) {
      Then([this] { EmitMember(*focus_); });
      drain();
    }
    return m.focused_block;
  }
  const SyntaxId script = Block({Header(), Comment(""), top});
  if (!m.metadata_counts.empty()) {
    Append(script, Comment(""));
    Append(script, Comment("Metadata omitted. Use show_meta=True in script() method to show it."));
  }
  return script;
}

SyntaxId Translator::Header() {
  std::vector<std::string>& imports = machine_->imports;
  if (std::ranges::find(imports, kImportTir) != imports.end()) {
    Import("from tvm.tirx.layout import Axis");
  }
  std::ranges::stable_sort(imports, {}, ImportRank);
  const SyntaxId header = Block();
  for (const std::string& line : imports) Append(header, Comment(line));
  return header;
}

void Translator::Queue(Task task) {
  if (task.dialect == Dialect::kAny) task.dialect = dialect_;
  task.statement = machine_->statement;
  task.is_generic = machine_->is_generic;
  machine_->tasks.push_back(task);
}

void Translator::Perform(const Task& task) {
  Machine& m = *machine_;
  dialect_ = task.dialect;
  m.statement = task.statement;
  m.is_generic = task.is_generic;
  switch (task.kind) {
    case Task::Kind::kExpr:
      return Append(task.syntax, TranslateExpr(task.value));
    case Task::Kind::kGeneric:
      return Append(task.syntax, GenericNow(task.value));
    case Task::Kind::kStmt:
      return TranslateStmt(task);
    case Task::Kind::kEmit: {
      const bool has_origin = ((*this)[task.syntax].flags & syntax_flag::kHasOrigin) != 0;
      return Append(frames_.back().block,
                    has_origin ? task.syntax : From(task.statement, task.syntax));
    }
    case Task::Kind::kOpen:
      frames_.push_back({task.syntax, task.value, task.dialect});
      return m.names.OpenScope();
    case Task::Kind::kClose:
      if (frames_.size() == 1) return;
      frames_.pop_back();
      return m.names.CloseScope();
    case Task::Kind::kDefine:
      return Append(task.syntax,
                    DefineNow(frames_.size() - 1, task.value, std::string(TextOf(task.syntax))));
    case Task::Kind::kCall: {
      const std::function<void()> call = std::move(m.calls.back());
      m.calls.pop_back();
      call();
    }
  }
}

SyntaxId Translator::TranslateExpr(Value value) {
  if (machine_->early_uses.IsEarly(value)) {
    DefineNow(0, value);
    return Use(value);
  }
  if (machine_->early_uses.IsAwaited(value)) return TranslateVar(value);
  if (IsDefined(value)) return Use(value);
  if (machine_->NeedsName(value)) return NameShared(value, false);
  if (const SyntaxId result = ApplyExprRules(value); result != kNoSyntax) return result;
  const Type* type = graph().FindType(value);
  if (type == nullptr) return GenericNow(value);
  if (type->kind == NodeKind::kVar) return TranslateVar(value);
  // Equality tells one such node used twice from two that look alike.
  const bool has_identity = type->kind == NodeKind::kDag;
  return has_identity && machine_->sharing.IsShared(value) ? NameShared(value, true)
                                                           : GenericNow(value);
}

SyntaxId Translator::ApplyExprRules(Value value) {
  for (const Rules::Rule& rule : machine_->RulesFor(*this, value)) {
    if (rule.expr == nullptr) continue;
    SyntaxId result = kNoSyntax;
    const bool was_generic = std::exchange(machine_->is_generic, false);
    machine_->Try(*this, [&] {
      result = rule.expr(*this, value);
      return result != kNoSyntax;
    });
    machine_->is_generic = was_generic;
    if (result != kNoSyntax) return result;
  }
  return kNoSyntax;
}

// A variable that no rule declared: `my.Var(x, type=...)` where it is first met, or a line at the
// top if TVMScript is around it.
SyntaxId Translator::TranslateVar(Value var) {
  const bool in_place = machine_->is_generic || dialect_ == Dialect::kAny;
  const SyntaxId name = DefineNow(0, var);
  machine_->is_generic = true;
  if (!in_place) {
    Hoist(0, From(var, Assign(name, Generic(var))));
    return Use(var);
  }
  const Type& type = graph().TypeOf(var);
  const SyntaxId call = Call(Name(type.key), {name});
  for (const FieldIndex field : ComparedFields(type)) {
    Append(call, Keyword(type.fields[field].name, Expr(graph().FieldOf(var, field))));
  }
  return call;
}

SyntaxId Translator::NameShared(Value value, bool generic) {
  Machine& m = *machine_;
  if (const std::string* name = m.shared_names.Find(value)) return Name(*name);
  const std::string name = ReserveName(0, "shared");
  m.shared_names.Set(value, name);
  SyntaxId definition = generic ? kNoSyntax : ApplyExprRules(value);
  if (definition == kNoSyntax) definition = GenericNow(value);
  const SyntaxId statement = Assign(Name(name), definition);
  At(statement).flags |= syntax_flag::kNamesShared;
  Emit(From(value, statement));
  return Name(name);
}

SyntaxId Translator::GenericNow(Value value) {
  const Tag tag = graph().TagOf(value);
  // TVMScript keeps its own lists and dicts on one line.
  bool& is_generic = machine_->is_generic;
  is_generic = is_generic || tag == Tag::kObject;
  if (tag == Tag::kObject) machine_->early_uses.Enter(value);
  const SyntaxId result = GenericSyntax(*this, value, [this](Value child) { return Expr(child); });
  if (is_generic && irlens::HasChildren(tag) && tag != Tag::kObject) {
    const bool is_wrapped = (*this)[result].kind == SyntaxKind::kCall;
    At(is_wrapped ? Child(result, 1) : result).flags |= syntax_flag::kBreakable;
  }
  return result;
}

void Translator::TranslateStmt(const Task& task) {
  Machine& m = *machine_;
  const Value value = task.value;
  m.statement = value;
  m.is_generic = false;
  const auto& rules = m.RulesFor(*this, value);
  if (std::ranges::any_of(rules, [](const Rules::Rule& rule) { return rule.stmt != nullptr; })) {
    if (task.syntax == kNoSyntax && m.NeedsName(value)) {
      if (const std::string* name = m.shared_names.Find(value)) return Emit(ExprStmt(Name(*name)));
      const std::string name = ReserveName(0, "shared");
      m.shared_names.Set(value, name);
      const SyntaxId body = Open(value);
      if (!ApplyStmtRules(value, kNoSyntax)) Emit(ExprStmt(Generic(value)));
      Close();
      const SyntaxId statement = With(Call(Name("shared_statements")), Name(name), body);
      At(statement).flags |= syntax_flag::kNamesShared;
      return Emit(statement);
    }
    if (ApplyStmtRules(value, task.syntax)) return;
  }
  m.is_generic = dialect_ == Dialect::kAny;
  Emit(task.syntax == kNoSyntax ? ExprStmt(Expr(value)) : Assign(task.syntax, Expr(value)));
}

bool Translator::ApplyStmtRules(Value value, SyntaxId name) {
  given_name_ = name;
  const bool accepted =
      std::ranges::any_of(machine_->RulesFor(*this, value), [&](const Rules::Rule& rule) {
        return rule.stmt != nullptr &&
               machine_->Try(*this, [&] { return rule.stmt(*this, value); });
      });
  given_name_ = kNoSyntax;
  return accepted;
}

SyntaxId Translator::Expr(Value value, Dialect dialect) {
  const SyntaxId hole = From(value, Add(SyntaxKind::kAlias));
  Queue({Task::Kind::kExpr, value, hole, dialect});
  return hole;
}

std::vector<SyntaxId> Translator::Exprs(std::span<const Value> values, Dialect dialect) {
  std::vector<SyntaxId> holes;
  holes.reserve(values.size());
  for (const Value value : values) holes.push_back(Expr(value, dialect));
  return holes;
}

void Translator::Stmt(Value value, Dialect dialect, SyntaxId name) {
  Queue({Task::Kind::kStmt, value, name, dialect});
}

void Translator::EmitMember(const Member& member) {
  if (focus_ != nullptr && focus_->position != member.position) return;
  if (focus_ != nullptr) {
    Then([this] { machine_->focused_block = frames_.back().block = Block(); });
  }
  Stmt(member.function, Dialect::kAny, Name(StringOf(member.name)));
  if (focus_ != nullptr) Then([this] { frames_.back().block = Block(); });
}

SyntaxId Translator::Generic(Value value) {
  const SyntaxId hole = From(value, Add(SyntaxKind::kAlias));
  Queue({Task::Kind::kGeneric, value, hole});
  return hole;
}

void Translator::Then(std::function<void()> task) {
  machine_->calls.push_back(std::move(task));
  Queue({Task::Kind::kCall});
}

SyntaxId Translator::Later(std::function<SyntaxId()> task) {
  const SyntaxId hole = Add(SyntaxKind::kAlias);
  Then([this, hole, task = std::move(task)] { Append(hole, task()); });
  return hole;
}

SyntaxId Translator::Open(Value owner, SyntaxId block) {
  if (block == kNoSyntax) block = Block();
  Queue({Task::Kind::kOpen, owner, block});
  return block;
}

void Translator::Close() { Queue({Task::Kind::kClose}); }

void Translator::Emit(SyntaxId statement) {
  if (statement != kNoSyntax) Queue({Task::Kind::kEmit, {}, statement});
}

void Translator::Hoist(size_t frame, SyntaxId statement) {
  Then([this, frame, statement] {
    Append(frames_[std::min(frame, frames_.size() - 1)].block, statement);
  });
}

void Translator::AddDefinition(size_t frame, Value value, SyntaxId statement) {
  At(statement).flags |= syntax_flag::kNamesShared;
  Append(frames_[std::min(frame, frames_.size() - 1)].block, From(value, statement));
}

SyntaxId Translator::Define(Value var, std::string_view hint) {
  // The hole carries the hint to its task.
  const SyntaxId hole = From(var, Add(SyntaxKind::kAlias, {}, hint));
  Queue({Task::Kind::kDefine, var, hole});
  return hole;
}

SyntaxId Translator::DefineNow(size_t frame, Value var, std::string_view hint) {
  if (!var.is_node()) return From(var, LeafSyntax(*this, var));
  if (!IsDefined(var)) {
    if (hint.empty()) hint = NameOf(graph(), var).value_or("");
    machine_->names.Bind(frame, var, {ReserveName(frame, hint), {}});
  }
  return Occurrence(var, syntax_flag::kDefinition);
}

void Translator::DefineAs(size_t frame, Value var, std::function<SyntaxId()> spell) {
  machine_->names.Bind(frame, var, {{}, std::move(spell)});
}

std::string Translator::ReserveName(size_t frame, std::string_view hint) {
  return machine_->names.Reserve(frame, hint);
}

bool Translator::IsDefined(Value var) const {
  const Names::Binding* binding = machine_->names.Find(var);
  return binding != nullptr && binding->in_scope;
}

SyntaxId Translator::Use(Value var) {
  return IsDefined(var) ? Occurrence(var, syntax_flag::kUse) : kNoSyntax;
}

SyntaxId Translator::Occurrence(Value var, uint8_t flag) {
  const Names::Binding& binding = *machine_->names.Find(var);
  // A copy, since spelling may bind other names.
  const std::function<SyntaxId()> spell = binding.spell;
  const SyntaxId id = From(var, spell ? Add(SyntaxKind::kAlias, {spell()}) : Name(binding.name));
  At(id).flags |= flag;
  return id;
}

std::string Translator::NameForNote(Value var) {
  const Names::Binding* binding = machine_->names.Find(var);
  if (binding != nullptr && !binding->name.empty()) return binding->name;
  const std::string name = ReserveName(0, NameOf(graph(), var).value_or(""));
  machine_->names.Bind(0, var, {name, {}});
  return name;
}

bool Translator::IsHeavy(Value value) const { return machine_->sharing.IsHeavy(value); }

SyntaxId Translator::T(std::string_view name) {
  Import(kImportTir);
  return Attr(Name("T"), name);
}

SyntaxId Translator::R(std::string_view name) {
  Import(kImportRelax);
  return Attr(Name("R"), name);
}

SyntaxId Translator::I(std::string_view name) {
  Import(kImportIr);
  return Attr(Name("I"), name);
}

void Translator::Import(std::string_view line) {
  std::vector<std::string>& imports = machine_->imports;
  if (std::ranges::find(imports, line) == imports.end()) imports.emplace_back(line);
}

SyntaxId Translator::Metadata(Value value, std::string_view key) {
  if (!value.is_node()) return LeafSyntax(*this, value);
  Machine& m = *machine_;
  if (key.empty()) {
    key = graph().TagOf(value) == Tag::kTensor ? "ffi.Tensor" : "ffi.Object";
    if (const Type* type = graph().FindType(value)) key = type->key;
  }
  if (m.metadata_indices.Find(value) == nullptr) {
    if (options_.on_metadata) options_.on_metadata(key, m.metadata_counts[key], value);
    m.metadata_indices.Set(value, m.metadata_counts[key]++);
  }
  const SyntaxId table = Index(Name("metadata"), {String(key)});
  return Index(table, {Int(*m.metadata_indices.Find(value))});
}

Digest Translator::DigestOfTensor(Value tensor) {
  NodeMap<Digest>& digests =
      options_.tensor_digests != nullptr ? *options_.tensor_digests : own_tensor_digests_;
  if (digests.Find(tensor) == nullptr)
    digests.Set(tensor, DigestOfBytes(TensorOf(graph(), tensor).data, 0));
  return *digests.Find(tensor);
}

}  // namespace irlens
