#include "families/tvm/script/print/module.h"

#include <algorithm>
#include <set>

#include "families/tvm/script/print/relax.h"
#include "families/tvm/script/print/tir_types.h"
#include "graph/error.h"

namespace irlens {
namespace {

struct TopLevelTypeVars {
  std::set<std::string> names;
};

// Kernels come first and `main` last.
int Rank(Translator& t, const Member& member) {
  if (t.StringOf(member.name) == "main") return 4;
  if (t.Is(member.function, Concept::kPrimFunc)) return 0;
  if (t.Is(member.function, Concept::kExternFunc)) return 1;
  return t.Is(member.function, Concept::kRelaxFunction) ? 2 : 3;
}

void EmitSetting(Translator& t, std::string_view setter, Value setting) {
  t.Emit(t.From(setting, t.ExprStmt(t.Call(t.I(setter), {t.Expr(setting)}))));
}

void EmitMembers(Translator& t, const std::vector<Member>& members) {
  const size_t frame = t.frames().size() - 1;
  const std::string module_name = t.ReserveName(frame, "Module");
  for (const Member& member : members) {
    t.DefineAs(frame, member.global, [&t, module_name, name = member.name] {
      return t.Attr(ModuleReference(t, module_name), t.StringOf(name));
    });
  }
  for (const Member& member : members) t.EmitMember(member);
}

bool Module(Translator& t, Value module) {
  if (!t.graph().TypeOf(module).module) return false;
  std::vector<Member> members;
  try {
    members = MembersByName(t.graph(), module);
  } catch (const Error& error) {
    if (error.code != errc::kBadField) throw;
    return false;  // A function with no name has no `def`, so the generic form shows the module.
  }
  std::ranges::stable_sort(members, {}, [&](const Member& member) { return Rank(t, member); });
  const Value attrs = t.Get(module, Part::kAttrs);
  const Value infos = t.Get(module, "global_infos");
  LabelGlobalInfos(t, infos);

  const SyntaxId body = t.Open(module);
  if (t.focus() == nullptr) {
    if (!AttrEntries(t, attrs).empty()) EmitSetting(t, "module_attrs", attrs);
    if (!t.EntriesOf(infos).empty()) EmitSetting(t, "module_global_infos", infos);
  }
  t.Then([&t, members = std::move(members)] { EmitMembers(t, members); });
  t.Close();
  t.Emit(t.Class(t.Name("Module"), {t.I("ir_module")}, body));
  return true;
}

SyntaxId DictAttrs(Translator& t, Value attrs) {
  const Value map = t.Get(attrs, "__dict__");
  return IsMapping(t.graph().TagOf(map)) ? t.Expr(map) : kNoSyntax;
}

// One that no enclosing module declares.
SyntaxId GlobalVar(Translator& t, Value global) {
  const Value name = t.Get(global, "name_hint");
  if (t.dialect() == Dialect::kAny) return t.Call(t.I("GlobalVar"), {t.Expr(name)});
  return t.From(name, t.Name(t.StringOf(name)));
}

SyntaxId Op(Translator& t, Value op) { return t.Call(t.I("Op"), {t.String(OpName(t, op))}); }

}  // namespace

void DeclareTypeVars(Translator& t, size_t frame, std::vector<SyntaxId> names) {
  const auto text_of = [&t](SyntaxId name) { return t.TextOf(t.Resolve(name)); };
  std::ranges::sort(names, {}, text_of);
  for (const SyntaxId name : names) {
    const std::string text(text_of(name));
    if (const Value var = t[t.Resolve(name)].origin;
        t.habits().marks_size_vars && t.KeyOf(var).ends_with(".SizeVar")) {
      t.Append(t.frames().back().block, t.Assign(name, tir::Declared(t, var)));
      continue;
    }
    t.Import("from typing import TypeVar");
    if (frame == 0 && !t.State<TopLevelTypeVars>().names.insert(text).second) continue;
    t.Append(t.frames()[frame].block, t.Assign(name, t.Call(t.Name("TypeVar"), {t.String(text)})));
  }
}

void AddModuleRules(Rules& rules) {
  rules.Stmt(Concept::kModule, Module);
  rules.Expr({"ir.DictAttrs"}, DictAttrs);
  rules.Expr(Concept::kGlobalVar, GlobalVar);
  rules.Expr(Concept::kOp, Op);
  AddGlobalInfoRules(rules);
}

}  // namespace irlens
