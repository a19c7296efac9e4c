#include "families/tvm/outline.h"

#include <algorithm>
#include <array>

#include "families/tvm/concepts.h"

namespace irlens {
namespace {

// Releases move these types between namespaces, so most go by the last part of their CurrentKey.
// The fields are given by name, with a space on either side of each.
struct Rule {
  std::string_view name;
  std::string_view blocks;
  std::string_view sequels;
  std::string_view derived;
  std::string_view echoes = {};
};

constexpr auto kRules = std::to_array<Rule>({
    {"relay.Function", " params body ", "", " ret_type "},
    {"relay.Call", "", "", " type_args "},
    {"relay.Let", "", " body ", " var "},
    {"relay.If", " true_branch false_branch ", "", ""},
    {"relay.Clause", " rhs ", "", ""},
    {"Function", " params body ", "", " ret_ty ret_struct_info "},
    {"SeqExpr", " blocks body ", "", ""},
    {"BindingBlock", "", " bindings ", ""},
    {"DataflowBlock", " bindings ", "", ""},
    {"VarBinding", "", "", " var "},
    {"MatchCast", "", "", " var "},
    {"Call", "", "", " ty_args sinfo_args result_type "},
    {"PrimFunc", " params body ", "", ""},
    {"SeqStmt", "", " seq ", ""},
    // Before 0.25, what follows each of these is its body.
    {"Bind", "", " body ", ""},
    {"AssertStmt", "", " body ", ""},
    {"Allocate", "", " body ", ""},
    {"AllocateConst", "", " body ", ""},
    {"DeclBuffer", "", " body ", ""},
    {"BufferRealize", "", " body ", ""},
    {"ProducerRealize", "", " body ", ""},
    {"For", " body ", "", ""},
    {"While", " body ", "", ""},
    {"AttrStmt", " body ", "", ""},
    {"IfThenElse", " then_case else_case ", "", ""},
    {"SBlock", " alloc_buffers match_buffers init body ", "", "", " reads writes "},
    {"IterVar", "", "", "", " dom "},
    // Only in TVMScript that was read as text.
    {"Def", " params body ", "", " returns "},
    {"With", " body ", "", "", " accesses "},
    {"If", " then_body else_body ", "", ""},
    {"Assign", "", "", " annotation "},
});

// These state their result type. The type of any other expression follows from its operands.
constexpr std::string_view kStatesItsType = " Cast MatchCast Load ";

bool Lists(std::string_view list, std::string_view name) {
  for (size_t at = list.find(name); at != std::string_view::npos && !name.empty();
       at = list.find(name, at + 1)) {
    if (at > 0 && list[at - 1] == ' ' && list[at + name.size()] == ' ') return true;
  }
  return false;
}

}  // namespace

TypeOutline TvmOutlineOf(const Type& type) {
  const std::string key = CurrentKey(type.key);
  const std::string_view name = std::string_view(key).substr(key.rfind('.') + 1);
  const auto found = std::ranges::find_if(
      kRules, [&](const Rule& each) { return each.name == key || each.name == name; });
  const Rule rule = found != kRules.end() ? *found : Rule();

  TypeOutline outline;
  outline.is_transparent = name == "SeqStmt" || name == "BindingBlock";
  outline.is_loop = name == "For";
  outline.is_open = name == "Function" || name == "PrimFunc" || name == "Def";
  outline.is_indivisible = name == "Target";
  outline.is_operation = IsRelayOperation(type);
  if (name == "SBlockRealize") outline.core = type.FindField("block");
  // Up to 0.25 a Relax variable is a dag around an id.
  outline.is_variable =
      type.kind == NodeKind::kVar || (type.kind == NodeKind::kDag && name.ends_with("Var"));
  const bool type_is_inferred =
      !outline.is_variable && !type.literal && !Lists(kStatesItsType, name);
  for (size_t i = 0; i < type.fields.size(); ++i) {
    const std::string& field = type.fields[i].name;
    Section& section = outline.sections.emplace_back(Section::kHeader);
    if (Lists(rule.echoes, field)) outline.echoes.push_back(static_cast<FieldIndex>(i));
    if (Lists(rule.blocks, field)) section = Section::kBlock;
    if (Lists(rule.sequels, field)) section = Section::kSequel;
    if (Lists(rule.derived, field) || (type_is_inferred && (field == "ty" || type.value_type == i)))
      section = Section::kDerived;
  }
  return outline;
}

}  // namespace irlens
