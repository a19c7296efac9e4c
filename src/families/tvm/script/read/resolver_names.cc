// The rules of Resolver for names.

#include <algorithm>
#include <array>

#include "families/tvm/script/read/resolver.h"
#include "graph/text_predicates.h"

namespace irlens {
namespace {

// With these, `T` or `R` is a variable of that name and not the dialect.
constexpr auto kMembers =
    std::to_array<std::string_view>({"data", "strides", "elem_offset", "access_ptr", "vload",
                                     "vstore", "astype", "struct_info", "ty"});
// The same, in a kernel.
constexpr auto kBufferMembers = std::to_array<std::string_view>(
    {"shape", "dtype", "scope", "name", "layout", "offset_factor", "data_alignment", "byte_offset",
     "allocated_addr", "offset_of", "ptr_to", "view", "local", "permute", "get_flattened_buffer",
     "with_dtype", "buffer", "source"});

}  // namespace

const Resolver::Meaning* Resolver::Local(std::string_view name) const {
  const Meaning* meaning = function_.scopes.Find(name);
  return meaning != nullptr && meaning->mark >= context_.first_visible ? meaning : nullptr;
}

// Null too for a plain import, and for a function of the module that is being read.
const Binding* Resolver::Outer(std::string_view name) const {
  const Binding* binding = around_.Find(name, context_.site);
  if (binding == nullptr || (binding->is_plain && binding->changes.empty())) return nullptr;
  const auto member = module_.members.find(name);
  const bool is_member = member != module_.members.end() && binding->binders.size() == 1 &&
                         binding->binders[0].statement == member->second;
  return is_member && !context_.is_call_only ? nullptr : binding;
}

bool Resolver::NamesModule(SyntaxId id) const {
  const std::string_view name = NameOf(tree_, id);
  if (const Meaning* meaning = Local(name)) return meaning->kind == Meaning::Kind::kModule;
  // A function that was copied out of its module still names it.
  return (name == "cls" || name == "Module") && Outer(name) == nullptr;
}

Value Resolver::Mention(SyntaxId name, const Meaning& meaning) {
  using Kind = Meaning::Kind;
  const bool first_use_defines = meaning.kind == Kind::kDimension || meaning.kind == Kind::kPython;
  const Value mention = maker_.Make(first_use_defines ? "Dim" : "Name", RangeOf(name),
                                    {maker_.String(tree_.TextOf(name)), meaning.variable});
  if (meaning.kind != Kind::kDataOf) return mention;
  return maker_.Make("Attribute", RangeOf(name), {mention, maker_.String("data")});
}

Value Resolver::Symbol(TextRange range, std::string_view name) {
  return maker_.Make("Symbol", range, {maker_.String(name)});
}

Value Resolver::DimensionNamed(const std::string& name, std::string_view type) {
  Value& variable = function_.dimensions[name];
  if (variable.is_none())
    variable = maker_.MakeVariable("Var", {maker_.String(name), maker_.String(type)});
  return variable;
}

Value Resolver::OuterVariable(const Binding& binding) {
  Value& variable = function_.outer_variables[&binding];
  if (variable.is_none()) variable = maker_.MakeVariable("Var", {maker_.String(binding.name), {}});
  return variable;
}

Value Resolver::GlobalNamed(std::string_view name) {
  Value& global = globals_[std::string(name)];
  if (global.is_none()) global = maker_.MakeVariable("GlobalVar", {maker_.String(name)});
  return global;
}

// One node for every variable that the name has stood for so far, for when Python could mean any.
Value Resolver::AllVariablesNamed(std::string_view name, TextRange range) {
  std::vector<uint32_t> unmade;
  uint32_t index = scopes().Latest(name);
  for (; index != Scopes::kNoPast && scopes().past(index).node.is_none();
       index = scopes().past(index).previous)
    unmade.push_back(index);
  Value all = index != Scopes::kNoPast ? scopes().past(index).node : Value();
  for (auto each = unmade.rbegin(); each != unmade.rend(); ++each) {
    Scopes::Past& past = scopes().past(*each);
    const Value mention = maker_.Make("Dim", {}, {maker_.String(name), past.variable});
    past.node = all = all.is_none() ? mention : Form("or", {}, std::array{all, mention});
  }
  return Form("any", range, std::array{all});
}

std::string Resolver::OuterDimensionType(const Binding& binding) {
  const Event* assignment = around_.Reaching(binding, context_.site);
  return assignment != nullptr ? spelling_.DeclaredType(assignment->value) : "";
}

void Resolver::Name(SyntaxId id, Reading reading) {
  if (reading >= Reading::kQuoted) return QuotedName(id, reading);
  const std::string name(tree_.TextOf(id));
  const Meaning* meaning = Local(name);
  if (context_.late_before > (meaning != nullptr ? meaning->mark : 0))
    function_.late_names.emplace(name, scopes().Latest(name));
  if (meaning != nullptr && meaning->kind != Meaning::Kind::kModule)
    return values_.push_back(Mention(id, *meaning));
  if (context_.is_python && function_.captures_callers_names)
    function_.late_names[name] = Scopes::kNoPast;
  const bool is_inside = !context_.is_outside;
  if (const Binding* binding = meaning == nullptr ? Outer(name) : nullptr) {
    // Python could mean either of them, as the release may have it.
    const bool was_quoted = is_inside && function_.dimensions.contains(name) &&
                            !function_.declared.contains(name) &&
                            OuterDimensionType(*binding).empty();
    if (was_quoted)
      values_.push_back(Mention(id, {Meaning::Kind::kDimension, DimensionNamed(name, "")}));
    const bool was_local = is_inside && !was_quoted && spelling_.is_tilelang() &&
                           scopes().Latest(name) != Scopes::kNoPast;
    if (was_local) values_.push_back(AllVariablesNamed(name, {}));
    return was_quoted || was_local ? Either(id, *binding, reading)
                                   : OuterName(id, *binding, reading);
  }
  const bool is_open = around_.Find(name, context_.site) == nullptr && !name.starts_with('<');
  const bool may_be_imported = is_open && !spelling_.IsDialect(name) && name != "range" &&
                               !module_.members.contains(name) &&
                               function_.slice->TakeStarImports();
  if (is_inside && function_.dimensions.contains(name)) {
    values_.push_back(Mention(id, {Meaning::Kind::kDimension, DimensionNamed(name, "")}));
  } else if (is_inside && scopes().Latest(name) != Scopes::kNoPast &&
             !module_.members.contains(name)) {
    values_.push_back(AllVariablesNamed(name, RangeOf(id)));
  } else if (is_inside && IsDimension(reading) && !may_be_imported) {
    values_.push_back(Mention(id, {Meaning::Kind::kDimension, DimensionNamed(name, "int64")}));
  } else if (module_.members.contains(name)) {
    values_.push_back(Mention(id, {Meaning::Kind::kVariable, GlobalNamed(module_.prefix + name)}));
  } else {
    if (is_open && (is_inside || context_.is_python))
      function_.late_names.emplace(name, Scopes::kNoPast);
    values_.push_back(Symbol(RangeOf(id), spelling_.SymbolOf(id)));
  }
}

// Joins the meaning on top of the stack with the one that the name has outside.
void Resolver::Either(SyntaxId id, const Binding& binding, Reading reading) {
  steps_.emplace_back([this, id] { values_.push_back(Form("or", RangeOf(id), PopMany(2))); });
  OuterName(id, binding, reading);
}

void Resolver::OuterName(SyntaxId id, const Binding& binding, Reading reading) {
  if (const std::string type = OuterDimensionType(binding); !type.empty()) {
    const Value dimension = DimensionNamed(std::string(binding.name), type);
    return values_.push_back(Mention(id, {Meaning::Kind::kDimension, dimension}));
  }
  Slice& slice = *function_.slice;
  const Event* constant = slice.SoleAssignment(binding, context_.site);
  if (constant == nullptr || !constant->is_inlinable) {
    if (!context_.is_call_only || !slice.HasCallersOf(binding)) slice.Take(binding, context_.site);
    return values_.push_back(Mention(id, {Meaning::Kind::kPython, OuterVariable(binding)}));
  }
  const std::pair key(constant->value, reading);
  const auto [known, is_new] = function_.inlined.try_emplace(key);
  if (!is_new) {
    // Only a lambda can mention the name that it is assigned to.
    if (known->second.is_none()) slice.Take(binding, context_.site);
    return values_.push_back(known->second.is_none()
                                 ? Mention(id, {Meaning::Kind::kPython, OuterVariable(binding)})
                                 : known->second);
  }
  outer_steps_ += RangeOf(constant->value).end - RangeOf(constant->value).begin;
  const Context there{
      .site = {constant->statement}, .first_visible = scopes().Mark(), .is_outside = true};
  Then({Within(there, {Later(constant->value, reading)}),
        [this, key] { function_.inlined[key] = values_.back(); }});
}

// The "n" of a shape is a symbolic variable, whatever Python calls `n`.
void Resolver::QuotedName(SyntaxId id, Reading reading) {
  const std::string name(tree_.TextOf(id));
  const Meaning* meaning = scopes().Find(name);
  if (meaning != nullptr && meaning->kind != Meaning::Kind::kModule)
    return values_.push_back(Mention(id, *meaning));
  const Binding* binding = Outer(name);
  std::string type = binding != nullptr ? OuterDimensionType(*binding) : "";
  // A kernel's parser takes Python's value, if the function happens to have captured it.
  const bool may_be_python = binding != nullptr && type.empty() && function_.is_kernel;
  if (type.empty()) type = reading == Reading::kQuotedInKernel ? "int32" : "int64";
  values_.push_back(Mention(id, {Meaning::Kind::kDimension, DimensionNamed(name, type)}));
  if (may_be_python) Either(id, *binding, Reading::kPlain);
}

void Resolver::Attribute(SyntaxId id, Reading reading) {
  const SyntaxId object = tree_.Child(id, 0);
  if (NamesModule(object)) {
    const Value global = GlobalNamed(module_.prefix + std::string(tree_.TextOf(id)));
    return values_.push_back(Mention(id, {Meaning::Kind::kVariable, global}));
  }
  if (const std::string symbol = spelling_.SymbolOf(id); !symbol.empty()) {
    SyntaxId first = id;
    while (tree_[tree_.Child(first, 0)].kind == SyntaxKind::kAttribute)
      first = tree_.Child(first, 0);
    const std::string head(tree_.TextOf(tree_.Child(first, 0)));
    const std::string_view member = tree_.TextOf(first);
    const bool is_local = Local(head) != nullptr ||
                          (!context_.is_outside && scopes().Latest(head) != Scopes::kNoPast &&
                           !spelling_.IsDialect(head));
    const Binding* outer = is_local ? nullptr : Outer(head);
    const bool is_variable = is_local || outer != nullptr ||
                             (!spelling_.IsDialect(head) && function_.dimensions.contains(head));
    // A printer may name a buffer `T`, and go on to use the dialect.
    const bool is_dialect =
        spelling_.IsDialect(head) && !IsOneOf(kMembers, member) &&
        (function_.is_kernel ? symbol.starts_with("T.") && !IsOneOf(kBufferMembers, member)
                             : !symbol.starts_with("I."));
    if (!is_variable || is_dialect) {
      if (outer != nullptr) function_.slice->Take(*outer, context_.site);
      if (!is_variable && !spelling_.IsDialect(head) &&
          around_.Find(head, context_.site) == nullptr) {
        function_.slice->TakeStarImports();
        function_.late_names.emplace(head, Scopes::kNoPast);
      }
      const std::string_view dtype =
          reading == Reading::kDataType ? Spelling::DataTypeOf(symbol) : "";
      return values_.push_back(dtype.empty()
                                   ? Symbol(RangeOf(id), symbol)
                                   : maker_.Make("Constant", RangeOf(id), {maker_.String(dtype)}));
    }
  }
  Then({Later(object), Push(maker_.String(tree_.TextOf(id))), Build("Attribute", id, 2)});
}

// `metadata["Constant"][3]`: its number shifts with each constant before it, like a name.
bool Resolver::MetadataEntry(SyntaxId id) {
  const SyntaxId list = tree_.Child(id, 0);
  const SyntaxId number = tree_.Child(id, 1);
  if (tree_[list].kind != SyntaxKind::kIndex || tree_[number].kind != SyntaxKind::kLiteral ||
      tree_.Child(id, 2) != kNoSyntax) {
    return false;
  }
  const std::string table(NameOf(tree_, tree_.Child(list, 0)));
  if ((table != "metadata" && table != "meta") || Local(table) != nullptr) return false;
  const Binding* binding = Outer(table);
  if (binding != nullptr) {
    const Event* assignment = function_.slice->SoleAssignment(*binding, context_.site);
    if (assignment == nullptr || !spelling_.CalleeOf(assignment->value).ends_with("load_json") ||
        tree_[tree_.Child(assignment->value, 1)].kind != SyntaxKind::kString) {
      return false;
    }
    metadata_.Hold(static_cast<uint32_t>(assignment->value),
                   tree_.TextOf(tree_.Child(assignment->value, 1)));
  }
  const std::string name(file_.source().At(RangeOf(id)));
  Value& variable = function_.dimensions[name];
  if (variable.is_none()) {
    const Value type = metadata_.TypeOfEntry(binding != nullptr, tree_.TextOf(tree_.Child(list, 1)),
                                             tree_.TextOf(number));
    variable = maker_.MakeVariable("Var", {maker_.String(name), type});
  }
  values_.push_back(maker_.Make("Dim", RangeOf(id), {maker_.String(name), variable}));
  return true;
}

}  // namespace irlens
