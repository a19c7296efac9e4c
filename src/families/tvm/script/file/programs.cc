#include "families/tvm/script/file/programs.h"

#include <algorithm>
#include <map>

#include "graph/text.h"

namespace irlens {
namespace {

class Namer {
 public:
  std::string Unique(const std::string& name) {
    const int count = ++counts_[name];
    return count == 1 ? name : Concat(name, '~', count);
  }

 private:
  std::map<std::string, int> counts_;
};

std::string_view NameAt(const Surroundings& around, OuterIndex statement) {
  return around.tree().TextOf(around.tree().Child(around[statement].syntax, 0));
}

bool IsOfDialect(const Surroundings& around, SyntaxId id, std::string_view member) {
  const SyntaxTree& tree = around.tree();
  id = WithoutArguments(tree, id);
  return tree[id].kind == SyntaxKind::kAttribute && tree.TextOf(id) == member &&
         !around.imports().DialectOf(NameOf(tree, tree.Child(id, 0))).empty();
}

// A kernel that is traced when it is called, or that a call makes a PrimFunc of.
bool IsLateKernel(const Surroundings& around, OuterIndex index) {
  const SyntaxTree& tree = around.tree();
  const SyntaxId def = around[index].syntax;
  if (tree[def].kind != SyntaxKind::kDef) return false;
  bool is_kernel = false;
  for (const SyntaxId decorator : tree.ChildrenOf(tree.Child(def, 1))) {
    const std::string_view last = tree.TextOf(WithoutArguments(tree, decorator));
    if (last == "macro" || last == "inline") return false;
    const std::string_view head = tree.TextOf(HeadOf(tree, WithoutArguments(tree, decorator)));
    is_kernel = is_kernel || IsOfDialect(around, decorator, "jit") ||
                (last == "jit" && Imports::IsFromCompiler(around.imports().PathOf(head)));
  }
  for (const SyntaxId parameter : tree.ChildrenOf(tree.Child(def, 2))) {
    const SyntaxId type = tree.Child(parameter, 2);
    is_kernel =
        is_kernel || IsOfDialect(around, type, "handle") ||
        (tree[type].kind == SyntaxKind::kCall && IsOfDialect(around, type, "Buffer")) ||
        IsOfDialect(around, tree[type].kind == SyntaxKind::kIndex ? tree.Child(type, 0) : type,
                    "Tensor");
  }
  for (OuterIndex inner = index + 1; inner < around[index].end; ++inner) {
    if (around[inner].is_program) return false;
    const SyntaxId syntax = around[inner].syntax;
    is_kernel = is_kernel || (around[inner].scope == around[index].own_scope &&
                              tree[syntax].kind == SyntaxKind::kWith &&
                              IsOfDialect(around, tree.Child(syntax, 0), "Kernel"));
  }
  return is_kernel;
}

std::vector<Program> MembersOf(const Surroundings& around, OuterIndex index) {
  const SyntaxTree& tree = around.tree();
  std::vector<Program> members;
  Namer namer;
  for (OuterIndex inner = index + 1; inner < around[index].end; inner = around[inner].end) {
    const SyntaxId syntax = around[inner].syntax;
    const bool is_extern = tree[syntax].kind == SyntaxKind::kAssign &&
                           tree[tree.Child(syntax, 0)].kind == SyntaxKind::kName &&
                           IsOfDialect(around, tree.Child(syntax, 1), "ExternFunc");
    if (is_extern || tree[syntax].kind == SyntaxKind::kDef)
      members.push_back({{inner}, namer.Unique(std::string(NameAt(around, inner)))});
  }
  return members;
}

// The outermost statements that pass `is_wanted`.
template <typename Test>
std::vector<Program> Find(const Surroundings& around, Test is_wanted) {
  std::vector<Program> programs;
  Namer namer;
  for (OuterIndex index = 0; index < around.size();) {
    const SyntaxKind kind = around.tree()[around[index].syntax].kind;
    if ((kind != SyntaxKind::kDef && kind != SyntaxKind::kClass) || !is_wanted(index)) {
      ++index;
      continue;
    }
    std::string name(NameAt(around, index));
    for (OuterIndex scope = around[index].scope; scope != 0; scope = around.scope(scope).parent)
      name.insert(0, Concat(NameAt(around, around.scope(scope).statement), '.'));
    const bool is_class = kind == SyntaxKind::kClass;
    programs.push_back(
        {{index, !is_class && !around[index].is_program}, namer.Unique(name), is_class});
    if (is_class) programs.back().members = MembersOf(around, index);
    index = around[index].end;
  }
  return programs;
}

}  // namespace

std::vector<Program> FindPrograms(const Surroundings& around) {
  return Find(around, [&](OuterIndex index) {
    return around[index].is_program || IsLateKernel(around, index);
  });
}

std::vector<Program> FindAnyDefinitions(const Surroundings& around) {
  return Find(around, [](OuterIndex) { return true; });
}

bool HaveBareNames(const Surroundings& around, const std::vector<Program>& programs) {
  NameSet names;
  return programs.size() == 1 || std::ranges::all_of(programs, [&](const Program& program) {
           return !program.is_class && names.emplace(OwnName(around, program)).second;
         });
}

std::string_view OwnName(const Surroundings& around, const Program& program) {
  return NameAt(around, program.site.statement);
}

}  // namespace irlens
