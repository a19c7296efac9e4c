#include "families/tvm/script/read/sugar.h"

#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "graph/text_predicates.h"

namespace irlens {
namespace {

// Before 0.25 these had bodies. Now they hold to the end of their block.
constexpr auto kOldScopes = std::to_array<std::string_view>(
    {"T.allocate", "T.allocate_const", "T.decl_buffer", "T.realize", "T.LetStmt", "T.Assert"});

}  // namespace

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

// The statement that a `with` of an older release starts with today, or else kNoSyntax.
SyntaxId Sugar::FlatFormOf(SyntaxId with) {
  if (tree_[with].kind != SyntaxKind::kWith) return kNoSyntax;
  const SyntaxId context = tree_.Child(with, 0);
  const SyntaxId target = tree_.Child(with, 1);
  const std::string callee = spelling_.CalleeOf(context);
  if (!IsOneOf(kOldScopes, callee)) return kNoSyntax;
  const TextRange range{tree_[with].source.begin,
                        tree_[target != kNoSyntax ? target : context].source.end};
  const CallParts call = spelling_.PartsOf(context);
  if (callee == "T.Assert") {
    if (call.arguments.size() != 2) return kNoSyntax;
    return At(range, tree_.Assert(call.arguments[0], call.arguments[1]));
  }
  if (callee == "T.LetStmt") {
    const SyntaxId var = target != kNoSyntax ? target : call.Keyword("var");
    if (call.arguments.empty() || var == kNoSyntax) return kNoSyntax;
    const SyntaxId type = call.arguments.size() > 1 ? call.arguments[1] : kNoSyntax;
    return At(range, tree_.Assign(var, call.arguments[0], type));
  }
  return At(range, target != kNoSyntax ? tree_.Assign(target, context) : tree_.ExprStmt(context));
}

// TVM declares a buffer that an annotation names early, then allocates it with `data=` its own.
void Sugar::FoldEarlyBuffers() {
  for (uint32_t i = 1, count = tree_.size(); i < count; ++i) {
    const auto assignment = static_cast<SyntaxId>(i);
    if (tree_[assignment].kind != SyntaxKind::kAssign) continue;
    const SyntaxId target = tree_.Child(assignment, 0);
    const SyntaxId call = tree_.Child(assignment, 1);
    if (tree_[target].kind != SyntaxKind::kName || tree_[call].kind != SyntaxKind::kCall) continue;
    for (const SyntaxId argument : tree_.ChildrenOf(call)) {
      if (tree_[argument].kind != SyntaxKind::kKeyword || tree_.TextOf(argument) != "data")
        continue;
      const SyntaxId data = tree_.Child(argument, 0);
      if (tree_[data].kind != SyntaxKind::kAttribute ||
          tree_.TextOf(tree_.Child(data, 0)) != tree_.TextOf(target) ||
          spelling_.CalleeOf(call) != "T.sblock_alloc_buffer") {
        continue;
      }
      early_buffers_.emplace(tree_.TextOf(target));
      tree_.SetText(argument, kDroppedKeyword);
    }
  }
}

bool Sugar::DeclaresEarlyBuffer(SyntaxId assignment) const {
  return early_buffers_.contains(tree_.TextOf(tree_.Child(assignment, 0))) &&
         spelling_.CalleeOf(tree_.Child(assignment, 1)) == "T.Buffer";
}

std::vector<SyntaxId> Sugar::WithDeclarationsSplit(SyntaxId block) {
  std::vector<SyntaxId> statements;
  std::vector<SyntaxId> pending = ChildList(tree_, block);
  std::ranges::reverse(pending);
  while (!pending.empty()) {
    const SyntaxId statement = pending.back();
    pending.pop_back();
    if (const SyntaxId flat = FlatFormOf(statement); flat != kNoSyntax) {
      statements.push_back(flat);
      const std::vector<SyntaxId> body = ChildList(tree_, tree_.Child(statement, 2));
      pending.insert(pending.end(), body.rbegin(), body.rend());
    } else if (!SplitDeclarations(statement, statements)) {
      statements.push_back(statement);
    }
  }
  return statements;
}

std::vector<SyntaxId> Sugar::WithoutRootBlock(std::vector<SyntaxId> body) {
  // Only the layouts that irlens names may come before it.
  const auto is_layout = [&](SyntaxId statement) {
    const std::string callee = spelling_.CalleeOf(tree_.Child(statement, 1));
    return callee == "T.Layout" || callee == "T.Fragment";
  };
  if (body.empty() || tree_[body.back()].kind != SyntaxKind::kWith ||
      !std::all_of(body.begin(), body.end() - 1, is_layout))
    return body;
  const SyntaxId context = tree_.Child(body.back(), 0);
  if (spelling_.CalleeOf(context) != "T.sblock" || tree_.TextOf(tree_.Child(context, 1)) != "root")
    return body;
  std::vector<SyntaxId> inner = WithDeclarationsSplit(tree_.Child(body.back(), 2));
  inner.insert(inner.begin(), body.begin(), body.end() - 1);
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
    if (callee != "T.launch_thread" && callee != "T.attr") continue;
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
