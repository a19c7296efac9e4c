#include "tvm/text/sugar.h"

#include <algorithm>
#include <map>
#include <string>

namespace irlens {

SyntaxId Sugar::Dotted(std::string_view dialect, std::initializer_list<std::string_view> parts) {
  SyntaxId id = tree_.Name(dialect);
  for (const std::string_view part : parts) id = tree_.Attr(id, part);
  return id;
}

bool Sugar::SplitDeclarations(SyntaxId statement, std::vector<SyntaxId>& out) {
  if (tree_[statement].kind != SyntaxKind::kAssign || !IsSequence(tree_.Child(statement, 0)) ||
      !IsSequence(tree_.Child(statement, 1)))
    return false;
  const std::vector<SyntaxId> targets = ChildList(tree_, tree_.Child(statement, 0));
  const std::vector<SyntaxId> values = ChildList(tree_, tree_.Child(statement, 1));
  if (targets.size() != values.size() || std::ranges::any_of(values, [&](SyntaxId value) {
        return spelling_.DeclaredType(value).empty();
      })) {
    return false;
  }
  for (size_t i = 0; i < targets.size(); ++i) out.push_back(tree_.Assign(targets[i], values[i]));
  return true;
}

std::vector<SyntaxId> Sugar::WithDeclarationsSplit(SyntaxId block) {
  std::vector<SyntaxId> statements;
  for (const SyntaxId statement : tree_.ChildrenOf(block)) {
    if (!SplitDeclarations(statement, statements)) statements.push_back(statement);
  }
  return statements;
}

std::vector<SyntaxId> Sugar::WithoutRootBlock(std::vector<SyntaxId> body) {
  if (body.size() != 1 || tree_[body[0]].kind != SyntaxKind::kWith) return body;
  const SyntaxId context = tree_.Child(body[0], 0);
  if (spelling_.CalleeOf(context) != "T.sblock" || tree_.TextOf(tree_.Child(context, 1)) != "root")
    return body;
  std::vector<SyntaxId> inner = WithDeclarationsSplit(tree_.Child(body[0], 2));
  std::erase_if(inner, [&](SyntaxId statement) {
    const SyntaxId call =
        tree_[statement].kind == SyntaxKind::kExpression ? tree_.Child(statement, 0) : kNoSyntax;
    const std::string callee = spelling_.CalleeOf(call);
    return (callee == "T.reads" || callee == "T.writes") && tree_.Child(call, 1) == kNoSyntax;
  });
  return inner;
}

std::vector<SyntaxId> Sugar::WithScopesExplicit(std::vector<SyntaxId> statements) {
  const uint32_t end = statements.empty() ? 0 : tree_[statements.back()].source.end;
  // From the end, so that each `with` takes a rest that is already rewritten.
  for (size_t i = statements.size(); i-- > 0;) {
    const SyntaxId statement = statements[i];
    const bool assigns = tree_[statement].kind == SyntaxKind::kAssign;
    if (!assigns && tree_[statement].kind != SyntaxKind::kExpression) continue;
    const SyntaxId value = tree_.Child(statement, assigns ? 1 : 0);
    const std::string callee = spelling_.CalleeOf(value);
    if (callee != "T.launch_thread" && callee != "T.attr" && callee != "T.allocate") continue;
    const SyntaxId rest = tree_.Block(
        std::vector(statements.begin() + static_cast<ptrdiff_t>(i) + 1, statements.end()));
    statements.resize(i);
    const TextRange own = tree_[statement].source;
    statements.push_back(
        At({own.begin, std::max(own.end, end)},
           tree_.With(value, assigns ? tree_.Child(statement, 0) : kNoSyntax, rest)));
  }
  return statements;
}

SyntaxId Sugar::WithoutGrid(SyntaxId loop) {
  const SyntaxId target = tree_.Child(loop, 0);
  const SyntaxId iterable = tree_.Child(loop, 1);
  if (spelling_.CalleeOf(iterable) != "T.grid") return loop;
  const CallParts grid = spelling_.PartsOf(iterable);
  const std::vector<SyntaxId> targets =
      IsSequence(target) ? ChildList(tree_, target) : std::vector{target};
  if (targets.empty() || targets.size() != grid.arguments.size() || !grid.keywords.empty())
    return loop;
  SyntaxId body = tree_.Child(loop, 2);
  SyntaxId outer = kNoSyntax;
  for (size_t i = targets.size(); i-- > 0;) {
    const SyntaxId extent = grid.arguments[i];
    const SyntaxId range = tree_.Call(
        tree_.Name("range"), IsSequence(extent) ? ChildList(tree_, extent) : std::vector{extent});
    outer = At(tree_[loop].source, tree_.For(targets[i], range, body));
    body = tree_.Block({outer});
  }
  return outer;
}

std::vector<SyntaxId> Sugar::WithoutRemap(SyntaxId assignment,
                                          const std::function<SyntaxId(SyntaxId)>& loop_of) {
  const SyntaxId value = tree_.Child(assignment, 1);
  if (spelling_.CalleeOf(value) != "T.axis.remap") return {};
  const CallParts remap = spelling_.PartsOf(value);
  if (remap.arguments.size() != 2 || tree_[remap.arguments[0]].kind != SyntaxKind::kString ||
      !IsSequence(remap.arguments[1]))
    return {};
  const SyntaxId target = tree_.Child(assignment, 0);
  const std::vector<SyntaxId> targets =
      IsSequence(target) ? ChildList(tree_, target) : std::vector{target};
  const std::vector<SyntaxId> loops = ChildList(tree_, remap.arguments[1]);
  const std::string kinds(tree_.TextOf(remap.arguments[0]));
  if (targets.size() != kinds.size() || loops.size() != kinds.size() ||
      kinds.find_first_not_of("SR") != std::string::npos)
    return {};
  std::vector<SyntaxId> axes;
  for (size_t i = 0; i < kinds.size(); ++i) {
    const SyntaxId iterable = loop_of(loops[i]);
    if (tree_[iterable].kind != SyntaxKind::kCall) return {};
    const std::vector<SyntaxId> bounds = spelling_.PartsOf(iterable).arguments;
    if (bounds.empty() || bounds.size() > 2) return {};
    const SyntaxId domain = bounds.size() == 1 ? bounds[0] : tree_.Tuple(bounds);
    const SyntaxId axis = tree_.Call(Dotted("T", {"axis", kinds[i] == 'S' ? "spatial" : "reduce"}),
                                     {domain, loops[i]});
    // Each is placed at its own name, so that no two overlap.
    axes.push_back(At(tree_[targets[i]].source, tree_.Assign(targets[i], axis)));
  }
  return axes;
}

void Sugar::FoldMatchedBuffers(SyntaxId def, std::vector<SyntaxId>& parameters,
                               std::vector<SyntaxId>& body) {
  std::map<std::string, size_t, std::less<>> handles;
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (spelling_.SymbolOf(tree_.Child(parameters[i], 2)) == "T.handle")
      handles.emplace(tree_.TextOf(tree_.Child(parameters[i], 0)), i);
  }
  if (handles.empty()) return;
  std::vector<int> mentions(parameters.size());
  for (std::vector<SyntaxId> pending{tree_.Child(def, 4)}; !pending.empty();) {
    const SyntaxId id = pending.back();
    pending.pop_back();
    // An assignment's target is no mention: people reuse the handle's name for its buffer.
    const SyntaxId target = tree_[id].kind == SyntaxKind::kAssign ? tree_.Child(id, 0) : kNoSyntax;
    for (const SyntaxId child : tree_.ChildrenOf(id)) {
      if (child != target && tree_[child].kind != SyntaxKind::kDef) pending.push_back(child);
    }
    const auto handle =
        tree_[id].kind == SyntaxKind::kName ? handles.find(tree_.TextOf(id)) : handles.end();
    if (handle != handles.end()) ++mentions[handle->second];
  }
  std::erase_if(body, [&](SyntaxId statement) {
    const SyntaxId value = tree_.Child(statement, 1);
    if (tree_[statement].kind != SyntaxKind::kAssign ||
        spelling_.CalleeOf(value) != "T.match_buffer")
      return false;
    const SyntaxId target = tree_.Child(statement, 0);
    std::vector<SyntaxId> parts = ChildList(tree_, value);
    if (parts.size() < 2 || tree_[parts[1]].kind != SyntaxKind::kName ||
        tree_[target].kind != SyntaxKind::kName)
      return false;
    const auto handle = handles.find(tree_.TextOf(parts[1]));
    if (handle == handles.end() ||
        (mentions[handle->second] != 1 && tree_.TextOf(target) != handle->first))
      return false;
    parts.erase(parts.begin(), parts.begin() + 2);
    const SyntaxId buffer = At(tree_[value].source, tree_.Call(Dotted("T", {"Buffer"}), parts));
    parameters[handle->second] = At(tree_[statement].source, tree_.Parameter(target, buffer));
    handles.erase(handle);
    return true;
  });
}

}  // namespace irlens
