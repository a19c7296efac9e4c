#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "families/tvm/script/file/script_file.h"
#include "families/tvm/script/file/slice.h"
#include "families/tvm/script/read/metadata.h"
#include "families/tvm/script/read/node_maker.h"
#include "families/tvm/script/read/scopes.h"
#include "families/tvm/script/read/spelling.h"
#include "families/tvm/script/read/sugar.h"

namespace irlens {

// Turns syntax into script nodes, with each name resolved to its variable.
//
// Nothing recurses. A rule lists steps, which run in order before any that were listed earlier.
// Each step leaves its nodes on a stack, where the rule's last step finds them.
//
// A function starts with the statements around it that bear on it: see Slice. Those are plain
// Python, and are kept as they are written but for their names.
class Resolver {
 public:
  Resolver(NodeMaker& maker, ScriptFile& file, Metadata& metadata);

  // A module that holds all the programs, or the only one, or the file's loose statements.
  Value ReadFile();
  // A class as a module, or a function on its own.
  Value ReadProgram(const Program& program);

 private:
  using Step = std::function<void()>;
  using Meaning = Scopes::Meaning;
  using Entries = std::vector<std::pair<std::string, SyntaxId>>;

  enum class Nesting : uint8_t { kAlone, kMember, kLocal };

  // Where the text that is being read stands.
  struct Context {
    Site site;
    // Names that were defined before this mark are not seen from here.
    size_t first_visible = 0;
    // In a local function: names from before this mark are looked up when it is called.
    size_t late_before = 0;
    // It lies outside the function: a constant's value, or a statement of the slice.
    bool is_outside = false;
    bool is_python = false;
    // In the body of a Python class, whose names are attributes and so count.
    bool is_in_class = false;
    // In a statement that is kept only because it calls a function around the program.
    bool is_call_only = false;
    // Under an `if` that Python may decide, and that then opens no scope.
    bool is_under_static_if = false;
  };

  // What belongs to one outermost function.
  struct FunctionState {
    std::unique_ptr<Slice> slice;
    Scopes scopes;
    // Made on first use, in whichever scope that is.
    std::map<std::string, Value, std::less<>> dimensions;
    NameSet declared;
    std::map<const Binding*, Value> outer_variables;
    std::map<std::pair<SyntaxId, Reading>, Value> inlined;
    // The nodes of each statement of the slice; of an `if` or a loop, those of its header.
    std::map<OuterIndex, std::vector<Value>> outer_nodes;
    // Names that something may look up by spelling, and what they stood for at the time.
    std::map<std::string, uint32_t, std::less<>> late_names;
    std::vector<Value> python_parameters;
    // The keywords and the words in strings that may name those.
    NameSet spelled;
    bool is_kernel = false;
    bool captures_callers_names = false;
  };

  // The class that is being read, or the lone functions that make up the module.
  struct ModuleState {
    std::string class_name;
    // What the names of its functions start with in the module that holds them.
    std::string prefix;
    std::map<std::string, OuterIndex, std::less<>> members;
  };

  Value Run();
  void Then(std::vector<Step> steps);
  Step Later(SyntaxId expression, Reading reading = Reading::kPlain);
  Step Within(Context context, std::vector<Step> steps);
  Step Push(Value value) {
    return [this, value] { values_.push_back(value); };
  }
  Value Pop();
  std::vector<Value> PopMany(size_t count);
  // The last step of a rule: a node from the `count` values before it.
  Step Build(std::string_view type, SyntaxId from, size_t count);
  // Steps that leave one array.
  Step ListOf(std::vector<SyntaxId> expressions, Reading reading = Reading::kPlain);
  Step Collected(std::vector<Step> steps);
  Value Form(std::string_view word, TextRange range, std::span<const Value> parts);
  [[nodiscard]] TextRange RangeOf(SyntaxId id) const { return tree_[id].source; }
  Scopes& scopes() { return function_.scopes; }

  // resolver_modules.cc
  void Module(std::span<const Program> programs, bool is_qualified);
  void EnterModule(std::span<const Program> programs, const Program* owner, std::string prefix);
  Step ClassStatements(const Program& program, bool is_qualified);
  void Fragment();

  // resolver_functions.cc
  void BeginFunction(Site site);
  void Function(SyntaxId def, Nesting nesting);
  void HoistDeclarations(std::vector<SyntaxId>& body, SyntaxId parameters);
  Entries TakeAttributes(SyntaxId def, Nesting nesting, std::vector<SyntaxId>& decorators,
                         std::vector<SyntaxId>& body);
  Step Parameters(const std::vector<SyntaxId>& parameters, bool is_python);

  // resolver_names.cc
  void Name(SyntaxId id, Reading reading);
  void OuterName(SyntaxId id, const Binding& binding, Reading reading);
  void Either(SyntaxId id, const Binding& binding, Reading reading);
  void QuotedName(SyntaxId id, Reading reading);
  void Attribute(SyntaxId id, Reading reading);
  bool MetadataEntry(SyntaxId id);
  [[nodiscard]] const Meaning* Local(std::string_view name) const;
  [[nodiscard]] const Binding* Outer(std::string_view name) const;
  [[nodiscard]] bool NamesModule(SyntaxId id) const;
  std::string OuterDimensionType(const Binding& binding);
  Value Mention(SyntaxId name, const Meaning& meaning);
  Value Symbol(TextRange range, std::string_view name);
  Value DimensionNamed(const std::string& name, std::string_view type);
  Value OuterVariable(const Binding& binding);
  Value GlobalNamed(std::string_view name);
  Value AllVariablesNamed(std::string_view name, TextRange range);

  // resolver_expressions.cc
  void Expression(SyntaxId id, Reading reading);
  void String(SyntaxId id, Reading reading);
  void Index(SyntaxId id);
  SyntaxId AsForm(std::string_view word, SyntaxId id);
  void Call(SyntaxId id, Reading reading);
  void Operation(SyntaxId id, Reading reading);
  void Dict(SyntaxId id);
  void Lambda(SyntaxId id);
  void Comprehension(SyntaxId id);
  Step EntriesOf(const Entries& entries, const std::string& callee);
  bool ReadEntries(SyntaxId dict, Entries& entries) const;

  // resolver_statements.cc
  Step BlockOf(std::vector<SyntaxId> statements);
  Step Scoped(std::vector<Step> steps);
  void Statement(SyntaxId id);
  bool Declares(SyntaxId assignment);
  bool Remaps(SyntaxId assignment);
  void Assignment(SyntaxId id);
  [[nodiscard]] bool IsStore(SyntaxId assignment) const;
  Step Assigned(SyntaxId assignment);
  Value Define(SyntaxId name, Meaning meaning = {Meaning::Kind::kVariable, {}});
  Step Pattern(SyntaxId target, std::function<Value(SyntaxId)> define);
  [[nodiscard]] bool IsStatic(SyntaxId expression) const;
  [[nodiscard]] bool MayBeDecidedByPython(SyntaxId condition) const;
  void For(SyntaxId id);
  void With(SyntaxId id);
  void Block(SyntaxId id);
  void If(SyntaxId id);

  // resolver_python.cc
  void AddSlice(TextRange name);
  void ResolveOuter(OuterIndex index);
  std::vector<Value> AssembleSlice();
  void AddSpelledNames(std::vector<Value>& statements, TextRange range);
  void PythonStatement(SyntaxId id);
  std::vector<Step> PythonHeader(SyntaxId id);
  Step PythonTarget(SyntaxId target);
  void PythonDefinition(SyntaxId id);

  NodeMaker& maker_;
  ScriptFile& file_;
  Metadata& metadata_;
  SyntaxTree& tree_;
  const Surroundings& around_;
  Spelling spelling_;
  Sugar sugar_;
  Context context_;
  FunctionState function_;
  ModuleState module_;
  // The module's functions, and any that are named through it but are not there.
  std::map<std::string, Value, std::less<>> globals_;
  // The work spent on slices, in all.
  uint64_t outer_steps_ = 0;

  std::vector<Step> steps_;
  std::vector<Value> values_;
  // The marks of the flattened scopes that are open.
  std::vector<size_t> open_scopes_;
};

}  // namespace irlens
