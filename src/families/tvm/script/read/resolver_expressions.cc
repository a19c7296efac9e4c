// The rules of Resolver for expressions.

#include <algorithm>
#include <array>

#include "families/tvm/script/read/resolver.h"
#include "families/tvm/script/syntax/forms.h"
#include "families/tvm/script/syntax/statement_parser.h"
#include "graph/text.h"

namespace irlens {
namespace {

// In the order of Operator.
constexpr auto kOperatorNames = std::to_array<std::string_view>(
    {"-", "~", "not", "+", "-",  "*",  "/",  "//", "%",  "**",  "<<", ">>",
     "&", "|", "^",   "<", "<=", "==", "!=", ">",  ">=", "and", "or", "if"});
static_assert(kOperatorNames.size() == static_cast<size_t>(Operator::kIfElse) + 1);

}  // namespace

void Resolver::Expression(SyntaxId id, Reading reading) {
  if (!context_.is_python) id = spelling_.Simplified(id);
  switch (tree_[id].kind) {
    case SyntaxKind::kName:
      return Name(id, reading);
    case SyntaxKind::kLiteral:
      values_.push_back(maker_.Make("Constant", RangeOf(id),
                                    {maker_.Literal(tree_.TextOf(id), RangeOf(id), false)}));
      return;
    case SyntaxKind::kString:
      return String(id, reading);
    case SyntaxKind::kAttribute:
      return Attribute(id, reading);
    case SyntaxKind::kIndex:
      return Index(id);
    case SyntaxKind::kSlice:
      return Then({Later(tree_.Child(id, 0)), Later(tree_.Child(id, 1)), Later(tree_.Child(id, 2)),
                   Build("Slice", id, 3)});
    case SyntaxKind::kCall:
      return FormOf(tree_, id) == form::kComprehension ? Comprehension(id) : Call(id, reading);
    case SyntaxKind::kOperation:
      return Operation(id, reading);
    case SyntaxKind::kList:
      // Only TVMScript takes a list and a tuple alike.
      if (context_.is_python) return Call(AsForm("list", id), reading);
      [[fallthrough]];
    case SyntaxKind::kTuple:
      return Then({ListOf(ChildList(tree_, id), reading), Build("Tuple", id, 1)});
    case SyntaxKind::kDict:
      return Dict(id);
    case SyntaxKind::kLambda:
      return Lambda(id);
    default:
      values_.emplace_back();
  }
}

void Resolver::String(SyntaxId id, Reading reading) {
  const TextRange range = RangeOf(id);
  if (reading == Reading::kStrides && function_.is_kernel && !context_.is_python) {
    // Each is a variable of its own, whatever it is called.
    const Value name = maker_.String(tree_.TextOf(id));
    const Value variable = maker_.MakeVariable("Var", {name, maker_.String("int32")});
    return values_.push_back(maker_.Make("Dim", range, {name, variable}));
  }
  if (IsDimension(reading) && !context_.is_python && range.end >= range.begin + 2) {
    const SyntaxId inner =
        TryParseExpression(file_.source(), {range.begin + 1, range.end - 1}, tree_);
    const Reading quoted =
        reading == Reading::kBufferShape ? Reading::kQuotedInKernel : Reading::kQuoted;
    if (inner != kNoSyntax) return steps_.push_back(Later(inner, quoted));
  }
  if (context_.is_python) {
    for (const std::string_view word : WordsIn(tree_.TextOf(id))) function_.spelled.emplace(word);
  }
  values_.push_back(maker_.Make("Constant", range, {maker_.String(tree_.TextOf(id))}));
}

void Resolver::Index(SyntaxId id) {
  if (spelling_.IsCallInBrackets(id)) return Call(id, Reading::kPlain);
  if (MetadataEntry(id)) return;
  std::vector<SyntaxId> parts = ChildList(tree_, id);
  const SyntaxId object = parts[0];
  parts.erase(parts.begin());
  Then({Later(object), ListOf(std::move(parts)), Build("Index", id, 2)});
}

SyntaxId Resolver::AsForm(std::string_view word, SyntaxId id) {
  const SyntaxId form = MakeForm(tree_, word, ChildList(tree_, id));
  tree_.At(form).source = RangeOf(id);
  return form;
}

void Resolver::Call(SyntaxId id, Reading reading) {
  CallParts call = spelling_.PartsOf(id);
  if (call.name == "<:=>" && call.arguments.size() == 2) {
    // It binds for the rest of the function, so it is one variable as in Python.
    const std::string name(NameOf(tree_, call.arguments[0]));
    return Then({Later(call.arguments[1]),
                 [this, name, target = call.arguments[0]] {
                   if (!context_.is_python && !name.empty() && Local(name) == nullptr)
                     Define(target, {Meaning::Kind::kPython, {}});
                 },
                 PythonTarget(call.arguments[0]),
                 [this, id] { values_.push_back(Form(form::kWalrus, RangeOf(id), PopMany(2))); }});
  }
  if (!call.name.starts_with("T.") && !call.name.starts_with("R.")) {
    for (const auto& [keyword, value] : call.keywords) function_.spelled.insert(keyword);
  }
  // Up to 0.25 a number in Relax needs this around it.
  if (call.name == "R.prim_value" && call.arguments.size() == 1 && call.keywords.empty())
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
  // The names in "T.min(n, 4)" are quoted too.
  const bool is_quoted = reading >= Reading::kQuoted;
  std::vector<Step> arguments;
  arguments.reserve(call.arguments.size());
  for (size_t i = 0; i < call.arguments.size(); ++i)
    arguments.push_back(
        Later(call.arguments[i], is_quoted ? reading : Spelling::ReadingOf(call, i)));
  // Where something else is called `T`, it has its say too.
  const bool keeps_callee = !call.is_renamed;
  if (const Binding* outer =
          keeps_callee ? nullptr : Outer(tree_.TextOf(HeadOf(tree_, call.callee))))
    function_.slice->Take(*outer, context_.site);
  Then({keeps_callee ? Later(call.callee) : Push(Symbol(RangeOf(call.callee), call.name)),
        Collected(std::move(arguments)), EntriesOf(call.keywords, call.name), Later(result_type),
        Build("Call", id, 4)});
}

Resolver::Step Resolver::EntriesOf(const Entries& entries, const std::string& callee) {
  return [this, entries, callee] {
    steps_.emplace_back(
        [this, count = entries.size()] { values_.push_back(maker_.Map(PopMany(2 * count))); });
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
      steps_.push_back(Later(entry->second, Spelling::ReadingOf(callee, entry->first)));
      steps_.emplace_back([this, key = maker_.String(entry->first)] { values_.push_back(key); });
    }
  };
}

void Resolver::Operation(SyntaxId id, Reading reading) {
  const SyntaxId first = tree_.Child(id, 0);
  const Operator op = tree_[id].op;
  if (op == Operator::kNegate && tree_[first].kind == SyntaxKind::kLiteral &&
      tree_.TextOf(first)[0] <= '9') {
    values_.push_back(maker_.Make("Constant", RangeOf(id),
                                  {maker_.Literal(tree_.TextOf(first), RangeOf(first), true)}));
    return;
  }
  values_.push_back(maker_.String(kOperatorNames[static_cast<size_t>(op)]));
  Then({ListOf(ChildList(tree_, id), reading), Build("Operation", id, 2)});
}

// False, with nothing added, unless it is a dict whose keys are all strings.
bool Resolver::ReadEntries(SyntaxId dict, Entries& entries) const {
  const std::vector<SyntaxId> parts = ChildList(tree_, dict);
  if (tree_[dict].kind != SyntaxKind::kDict || parts.size() % 2 != 0) return false;
  // Their order counts in Python, and where two stand for one attribute.
  NameSet keys;
  for (size_t i = 0; i < parts.size(); i += 2) {
    if (tree_[parts[i]].kind != SyntaxKind::kString || context_.is_python ||
        !keys.insert(Spelling::AttributeKey(tree_.TextOf(parts[i]))).second) {
      return false;
    }
  }
  for (size_t i = 0; i < parts.size(); i += 2) {
    // Older releases wrap a flag in T.bool.
    const SyntaxId value = parts[i + 1];
    const bool is_flag =
        spelling_.CalleeOf(value) == "T.bool" && (IsLiteral(tree_, tree_.Child(value, 1), "True") ||
                                                  IsLiteral(tree_, tree_.Child(value, 1), "False"));
    entries.emplace_back(Spelling::AttributeKey(tree_.TextOf(parts[i])),
                         is_flag ? tree_.Child(value, 1) : value);
  }
  return true;
}

void Resolver::Dict(SyntaxId id) {
  Entries entries;
  Then({ReadEntries(id, entries) ? EntriesOf(entries, "") : ListOf(ChildList(tree_, id)),
        Build("Record", id, 1)});
}

void Resolver::Lambda(SyntaxId id) {
  const std::vector<SyntaxId> parts = ChildList(tree_, id);
  // Defaults are read before any parameter is defined.
  std::vector<Step> steps;
  for (size_t i = 1; i < parts.size(); ++i)
    steps.push_back(
        Later(tree_[parts[i]].kind == SyntaxKind::kKeyword ? tree_.Child(parts[i], 0) : kNoSyntax));
  steps.emplace_back([this, parts] {
    const std::vector<Value> defaults = PopMany(parts.size() - 1);
    std::vector<Value> parameters;
    for (size_t i = 1; i < parts.size(); ++i) {
      const std::string stars(FormOf(tree_, parts[i]));
      const SyntaxId name = stars.empty() ? parts[i] : tree_.Child(parts[i], 1);
      const Value mention = Define(
          name, {context_.is_outside ? Meaning::Kind::kPython : Meaning::Kind::kVariable, {}});
      if (context_.is_outside)
        function_.python_parameters.push_back(Local(tree_.TextOf(name))->variable);
      parameters.push_back(
          tree_[parts[i]].kind == SyntaxKind::kName
              ? mention
              : Form(stars.empty() ? "=" : stars, {}, std::array{mention, defaults[i - 1]}));
    }
    values_.push_back(maker_.Array(parameters));
  });
  Context inner = context_;
  inner.site.is_deferred = inner.site.is_deferred || context_.is_outside;
  steps.push_back(Within(inner, {Later(parts[0])}));
  Then({Scoped(std::move(steps)), Build("Lambda", id, 2)});
}

void Resolver::Comprehension(SyntaxId id) {
  std::vector<Step> steps;
  for (const SyntaxId part : ChildList(tree_, id)) {
    if (FormOf(tree_, part) != form::kEach) {
      steps.push_back(Later(part));
      continue;
    }
    steps.insert(steps.end(), {Later(tree_.Child(part, 1)),
                               Pattern(tree_.Child(part, 2),
                                       [this](SyntaxId name) {
                                         return Define(
                                             name, {Meaning::Kind::kPython, {}, kNoSyntax, true});
                                       }),
                               [this] { values_.push_back(Form(form::kEach, {}, PopMany(2))); }});
  }
  const Step callee = std::move(steps.front());
  steps.erase(steps.begin());
  Then({callee, Scoped({Collected(std::move(steps))}), Push(maker_.Map({})), Push({}),
        Build("Call", id, 4)});
}

}  // namespace irlens
