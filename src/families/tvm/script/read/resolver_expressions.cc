// The rules of Resolver for expressions.

#include <algorithm>
#include <array>

#include "families/tvm/script/read/resolver.h"
#include "families/tvm/script/syntax/statement_parser.h"
#include "graph/text.h"

namespace irlens {
namespace {

// In the order of Operator.
constexpr auto kOperatorNames = std::to_array<std::string_view>(
    {"-", "~", "not", "+", "-",  "*",  "/",  "//", "%",  "**",  "<<", ">>",
     "&", "|", "^",   "<", "<=", "==", "!=", ">",  ">=", "and", "or", "if"});
static_assert(kOperatorNames.size() == static_cast<size_t>(Operator::kIfElse) + 1);

// With these, `T` or `R` is a buffer of that name and not the dialect.
constexpr auto kBufferMembers = std::to_array<std::string_view>(
    {"data", "strides", "elem_offset", "access_ptr", "vload", "vstore"});

}  // namespace

void Resolver::Expression(SyntaxId id, Strings strings) {
  id = spelling_.Simplified(id);
  switch (tree_[id].kind) {
    case SyntaxKind::kName:
      return Name(id, strings);
    case SyntaxKind::kLiteral:
      values_.push_back(maker_.Make("Constant", RangeOf(id),
                                    {maker_.Literal(tree_.TextOf(id), RangeOf(id), false)}));
      return;
    case SyntaxKind::kString:
      return String(id, strings);
    case SyntaxKind::kAttribute:
      return Attribute(id);
    case SyntaxKind::kIndex:
      return Index(id);
    case SyntaxKind::kSlice:
      return Then({Later(tree_.Child(id, 0)), Later(tree_.Child(id, 1)), Later(tree_.Child(id, 2)),
                   Build("Slice", id, 3)});
    case SyntaxKind::kCall:
      return Call(id);
    case SyntaxKind::kOperation:
      return Operation(id, strings);
    case SyntaxKind::kTuple:
    case SyntaxKind::kList:
      return Then({ListOf(ChildList(tree_, id), strings), Build("Tuple", id, 1)});
    case SyntaxKind::kDict:
      return Dict(id);
    case SyntaxKind::kLambda:
      return Lambda(id);
    default:
      values_.emplace_back();
  }
}

Value Resolver::Mention(SyntaxId name, const Meaning& meaning) {
  return maker_.Make(meaning.kind == Meaning::Kind::kDimension ? "Dim" : "Name", RangeOf(name),
                     {maker_.String(tree_.TextOf(name)), meaning.variable});
}

Value Resolver::DimensionNamed(const std::string& name, std::string_view type) {
  Value& variable = function_.dimensions[name];
  if (variable.is_none())
    variable = maker_.MakeVariable("Var", {maker_.String(name), maker_.String(type)});
  return variable;
}

Value Resolver::GlobalNamed(std::string_view name) {
  Value& global = globals_[std::string(name)];
  if (global.is_none()) global = maker_.MakeVariable("GlobalVar", {maker_.String(name)});
  return global;
}

bool Resolver::NamesModule(SyntaxId id) const {
  if (tree_[id].kind != SyntaxKind::kName) return false;
  const std::string_view name = tree_.TextOf(id);
  const Meaning* meaning = scopes_.Find(name);
  // A function that was copied out of its module still names it.
  return meaning != nullptr ? meaning->kind == Meaning::Kind::kModule
                            : name == "cls" || name == "Module";
}

void Resolver::Name(SyntaxId id, Strings strings) {
  const std::string name(tree_.TextOf(id));
  const Meaning* meaning = scopes_.Find(name);
  const auto constant = program_.constants.find(name);
  const bool is_constant = constant != program_.constants.end();
  const std::string type =
      meaning == nullptr && is_constant ? spelling_.DeclaredType(constant->second) : "";
  if (meaning != nullptr && meaning->kind != Meaning::Kind::kModule) {
    values_.push_back(Mention(id, *meaning));
  } else if (!type.empty() || function_.dimensions.contains(name) ||
             (strings == Strings::kAreDimensions && !is_constant)) {
    values_.push_back(Mention(
        id, {Meaning::Kind::kDimension, DimensionNamed(name, type.empty() ? "int64" : type)}));
  } else if (member_names_.contains(name)) {
    values_.push_back(Mention(id, {Meaning::Kind::kVariable, GlobalNamed(name)}));
  } else if (const auto known = constants_.find(name);
             known != constants_.end() && !known->second.is_none()) {
    values_.push_back(known->second);
  } else if (is_constant && known == constants_.end()) {
    constants_.emplace(name, Value());
    Then({Later(constant->second), [this, name] { constants_[name] = values_.back(); }});
  } else {
    values_.push_back(maker_.Make("Symbol", RangeOf(id), {maker_.String(spelling_.SymbolOf(id))}));
  }
}

void Resolver::Attribute(SyntaxId id) {
  const SyntaxId object = tree_.Child(id, 0);
  if (NamesModule(object)) {
    values_.push_back(Mention(id, {Meaning::Kind::kVariable, GlobalNamed(tree_.TextOf(id))}));
    return;
  }
  if (const std::string symbol = spelling_.SymbolOf(id); !symbol.empty()) {
    SyntaxId first = id;
    while (tree_[tree_.Child(first, 0)].kind == SyntaxKind::kAttribute)
      first = tree_.Child(first, 0);
    const std::string_view head = tree_.TextOf(tree_.Child(first, 0));
    const bool is_buffer_member =
        std::ranges::find(kBufferMembers, tree_.TextOf(first)) != kBufferMembers.end();
    if (scopes_.Find(head) == nullptr || (spelling_.IsDialect(head) && !is_buffer_member)) {
      values_.push_back(maker_.Make("Symbol", RangeOf(id), {maker_.String(symbol)}));
      return;
    }
  }
  Then({Later(object), [this, id] { values_.push_back(maker_.String(tree_.TextOf(id))); },
        Build("Attribute", id, 2)});
}

void Resolver::String(SyntaxId id, Strings strings) {
  const TextRange range = RangeOf(id);
  if (strings == Strings::kAreDimensions && range.end >= range.begin + 2) {
    const SyntaxId inner = TryParseExpression(source_, {range.begin + 1, range.end - 1}, tree_);
    if (inner != kNoSyntax) return steps_.push_back(Later(inner, strings));
  }
  values_.push_back(maker_.Make("Constant", range, {maker_.String(tree_.TextOf(id))}));
}

void Resolver::Index(SyntaxId id) {
  if (spelling_.IsCallInBrackets(id)) return Call(id);
  std::vector<SyntaxId> parts = ChildList(tree_, id);
  const SyntaxId object = parts[0];
  // `metadata["Constant"][3]`: its number shifts with each constant before it, like a name.
  if (const SyntaxId table = tree_.Child(object, 0);
      tree_[object].kind == SyntaxKind::kIndex && tree_[table].kind == SyntaxKind::kName &&
      (tree_.TextOf(table) == "metadata" || tree_.TextOf(table) == "meta") &&
      scopes_.Find(tree_.TextOf(table)) == nullptr) {
    const std::string name(source_.At(RangeOf(id)));
    values_.push_back(
        maker_.Make("Dim", RangeOf(id), {maker_.String(name), DimensionNamed(name, "metadata")}));
    return;
  }
  parts.erase(parts.begin());
  Then({Later(object), ListOf(std::move(parts)), Build("Index", id, 2)});
}

void Resolver::Call(SyntaxId id) {
  CallParts call = spelling_.PartsOf(id);
  // Up to 0.25 a number in Relax needs this around it.
  if (call.name == "R.prim_value" && call.arguments.size() == 1)
    return steps_.push_back(Later(call.arguments[0]));
  if (call.name == "R.Tensor" && call.arguments.empty() && call.keywords.empty())
    return steps_.push_back(Later(call.callee));
  SyntaxId result_type = kNoSyntax;
  std::erase_if(call.keywords, [&](const auto& keyword) {
    if (keyword.first != "out_ty" && keyword.first != "ty_args") return false;
    result_type = keyword.second;
    return true;
  });
  // An axis's domain follows from its loop, as a result's type does from the operands.
  if (call.name.starts_with("T.axis.") && call.arguments.size() == 2 && result_type == kNoSyntax) {
    result_type = call.arguments[0];
    call.arguments.erase(call.arguments.begin());
  }
  const bool has_dimensions =
      Spelling::HoldsDimensions(call.name, "") && call.arguments.size() == 1;
  if (call.is_renamed)
    values_.push_back(maker_.Make("Symbol", RangeOf(call.callee), {maker_.String(call.name)}));
  Then({call.is_renamed ? Step([] {}) : Later(call.callee),
        ListOf(std::move(call.arguments),
               has_dimensions ? Strings::kAreDimensions : Strings::kAreText),
        EntriesOf(call.keywords, call.name), Later(result_type), Build("Call", id, 4)});
}

Resolver::Step Resolver::EntriesOf(const std::vector<std::pair<std::string, SyntaxId>>& entries,
                                   const std::string& callee) {
  return [this, entries, callee] {
    steps_.emplace_back(
        [this, count = entries.size()] { values_.push_back(maker_.Map(PopMany(2 * count))); });
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
      steps_.push_back(Later(entry->second, Spelling::HoldsDimensions(callee, entry->first)
                                                ? Strings::kAreDimensions
                                                : Strings::kAreText));
      steps_.emplace_back([this, key = maker_.String(entry->first)] { values_.push_back(key); });
    }
  };
}

void Resolver::Operation(SyntaxId id, Strings strings) {
  const SyntaxId first = tree_.Child(id, 0);
  const Operator op = tree_[id].op;
  if (op == Operator::kNegate && tree_[first].kind == SyntaxKind::kLiteral &&
      tree_.TextOf(first)[0] <= '9') {
    values_.push_back(maker_.Make("Constant", RangeOf(id),
                                  {maker_.Literal(tree_.TextOf(first), RangeOf(first), true)}));
    return;
  }
  values_.push_back(maker_.String(kOperatorNames[static_cast<size_t>(op)]));
  Then({ListOf(ChildList(tree_, id), strings), Build("Operation", id, 2)});
}

// False, with nothing added, unless it is a dict whose keys are all strings.
bool Resolver::ReadEntries(SyntaxId dict,
                           std::vector<std::pair<std::string, SyntaxId>>& entries) const {
  const std::vector<SyntaxId> parts = ChildList(tree_, dict);
  if (tree_[dict].kind != SyntaxKind::kDict || parts.size() % 2 != 0) return false;
  for (size_t i = 0; i < parts.size(); i += 2) {
    if (tree_[parts[i]].kind != SyntaxKind::kString) return false;
  }
  for (size_t i = 0; i < parts.size(); i += 2) {
    // Older releases wrap a flag in T.bool.
    const SyntaxId value = parts[i + 1];
    const bool is_flag = spelling_.CalleeOf(value) == "T.bool" &&
                         tree_[tree_.Child(value, 1)].kind == SyntaxKind::kLiteral;
    entries.emplace_back(Spelling::AttributeKey(tree_.TextOf(parts[i])),
                         is_flag ? tree_.Child(value, 1) : value);
  }
  return true;
}

void Resolver::Dict(SyntaxId id) {
  std::vector<std::pair<std::string, SyntaxId>> entries;
  Then({ReadEntries(id, entries) ? EntriesOf(entries, "") : ListOf(ChildList(tree_, id)),
        Build("Record", id, 1)});
}

void Resolver::Lambda(SyntaxId id) {
  const size_t mark = scopes_.Mark();
  const std::vector<SyntaxId> parts = ChildList(tree_, id);
  std::vector<Value> parameters;
  for (size_t i = 1; i < parts.size(); ++i) parameters.push_back(Define(parts[i]));
  values_.push_back(maker_.Array(parameters));
  Then({Later(parts[0]), [this, mark] { scopes_.Restore(mark); }, Build("Lambda", id, 2)});
}

}  // namespace irlens
