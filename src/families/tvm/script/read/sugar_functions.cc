// The rewrites of Sugar that look at a whole function.

#include <algorithm>
#include <map>

#include "families/tvm/script/read/sugar.h"
#include "families/tvm/script/syntax/forms.h"

namespace irlens {

bool Sugar::BeginFunction(SyntaxId root, bool is_tilelang) {
  std::vector<SyntaxId> allocations;
  // The declarations of early buffers, in the order in which they are first mentioned.
  std::vector<SyntaxId> mentioned;
  reassigned_.clear();
  has_scalars_ = false;
  bool has_relax = false;
  Declarations declarations;
  for (const SyntaxId decorator :
       tree_.ChildrenOf(tree_[root].kind == SyntaxKind::kDef ? tree_.Child(root, 1) : kNoSyntax)) {
    const std::string_view head = tree_.TextOf(HeadOf(tree_, WithoutArguments(tree_, decorator)));
    has_scalars_ = has_scalars_ || spelling_.imports().PathOf(head).ends_with(".tirx");
    for (const SyntaxId part : tree_.ChildrenOf(decorator))
      has_scalars_ = has_scalars_ ||
                     (tree_[part].kind == SyntaxKind::kKeyword && tree_.TextOf(part) == "s_tir");
  }
  WalkSyntax(tree_, root, [&](SyntaxId id) {
    const SyntaxKind kind = tree_[id].kind;
    if (!IsStatement(kind) || kind == SyntaxKind::kBlock) return kind == SyntaxKind::kBlock;
    const std::string callee = CalleeOfStatement(id);
    if (!declarations.empty() && callee != "T.reads" && callee != "T.writes")
      NoteEarlyMentions(id, declarations, mentioned);
    has_relax = has_relax || callee.starts_with("R.");
    is_tilelang = is_tilelang || callee == "T.Kernel";
    if (kind != SyntaxKind::kAssign) return true;
    const SyntaxId annotation = tree_.Child(id, 2);
    const std::string name(NameOf(tree_, tree_.Child(id, 0)));
    has_scalars_ = has_scalars_ || spelling_.IsLet(annotation);
    if (annotation == kNoSyntax && !name.empty()) reassigned_.insert(name);
    if (callee == "T.Buffer") declarations[name] = id;
    if (callee != "T.sblock_alloc_buffer") return false;
    const auto found = declarations.find(name);
    allocations.push_back(found != declarations.end() ? found->second : kNoSyntax);
    if (found == declarations.end()) return false;
    FoldEarlyBuffer(id, found->second);
    declarations.erase(found);
    return false;
  });
  std::set<SyntaxId> seen;
  std::erase_if(mentioned, [&](SyntaxId each) {
    return each != kNoSyntax && (!DeclaresEarlyBuffer(each) || !seen.insert(each).second);
  });
  allocations.resize(mentioned.size());
  early_buffers_are_in_order_ =
      allocations == mentioned && std::ranges::count(mentioned, kNoSyntax) == 0;
  spelling_.set_is_tilelang(is_tilelang);
  return !has_relax;
}

// Adds kNoSyntax for a dict whose keys are not sorted, as the order of its values then says
// nothing.
void Sugar::NoteEarlyMentions(SyntaxId statement, const Declarations& declarations,
                              std::vector<SyntaxId>& mentioned) const {
  const bool assigns = tree_[statement].kind == SyntaxKind::kAssign;
  const std::string_view own = assigns ? NameOf(tree_, tree_.Child(statement, 0)) : "";
  WalkSyntax(tree_, statement, [&](SyntaxId id) {
    const auto found = declarations.find(NameOf(tree_, id));
    if (found != declarations.end() && found->first != own) mentioned.push_back(found->second);
    const std::vector<SyntaxId> parts =
        ChildList(tree_, tree_[id].kind == SyntaxKind::kDict ? id : kNoSyntax);
    for (size_t i = 2; i < parts.size(); i += 2) {
      if (StringOf(tree_, parts[i]) < StringOf(tree_, parts[i - 2])) mentioned.push_back(kNoSyntax);
    }
    return tree_[id].kind != SyntaxKind::kBlock;
  });
}

// TVM declares a buffer that an annotation names early, then allocates it with `data=` its own.
void Sugar::FoldEarlyBuffer(SyntaxId allocation, SyntaxId declaration) {
  const std::string name(NameOf(tree_, tree_.Child(allocation, 0)));
  const SyntaxId call = tree_.Child(allocation, 1);
  SyntaxId own_data = kNoSyntax;
  // The declaration may say no more than the allocation does.
  std::string said;
  const auto spell = [&](SyntaxId argument) {
    WalkSyntax(tree_, argument, [&](SyntaxId id) {
      said += Concat(tree_.TextOf(id), ' ', static_cast<int>(tree_[id].op), ' ');
      return true;
    });
  };
  for (const SyntaxId argument : ChildList(tree_, call)) {
    const SyntaxId data = tree_.Child(argument, 0);
    const bool is_own = tree_[argument].kind == SyntaxKind::kKeyword &&
                        tree_.TextOf(argument) == "data" &&
                        tree_[data].kind == SyntaxKind::kAttribute &&
                        tree_.TextOf(data) == "data" && NameOf(tree_, tree_.Child(data, 0)) == name;
    if (is_own) own_data = argument;
    if (!is_own && argument != tree_.Child(call, 0)) spell(argument);
  }
  const std::string allocated = std::exchange(said, {});
  const std::vector<SyntaxId> declared = ChildList(tree_, tree_.Child(declaration, 1));
  std::for_each(declared.begin() + 1, declared.end(), spell);
  if (own_data == kNoSyntax || said != allocated) return;
  spelling_.DropKeyword(own_data);
  early_declarations_.insert(declaration);
  early_allocations_.insert(allocation);
}

// Whether TVM's parser would put a block around these statements by itself.
bool Sugar::IsRootBlock(const std::vector<SyntaxId>& inner) const {
  const auto has_axes = [&](const std::vector<SyntaxId>& statements) {
    return std::ranges::any_of(statements, [&](SyntaxId statement) {
      const std::string callee = CalleeOfStatement(statement);
      return callee.starts_with("T.axis.") || callee == "T.where" || callee == "T.init";
    });
  };
  if (has_axes(inner)) return false;
  size_t others = 0;
  SyntaxId other = kNoSyntax;
  for (const SyntaxId statement : inner) {
    const std::string callee = CalleeOfStatement(statement);
    if (callee == "T.sblock_alloc_buffer") return true;
    if (callee == "T.reads" || callee == "T.writes") {
      if (tree_.Child(tree_.Child(statement, 0), 1) == kNoSyntax) continue;
    }
    ++others;
    other = statement;
  }
  // A lone block without axes would be taken for the root itself.
  if (others == 1 && CalleeOfStatement(other) == "T.sblock")
    return has_axes(ChildList(tree_, tree_.Child(other, 2)));
  bool holds_block = false;
  for (const SyntaxId statement : inner) {
    WalkSyntax(tree_, statement, [&](SyntaxId id) {
      holds_block = holds_block ||
                    (tree_[id].kind == SyntaxKind::kWith && CalleeOfStatement(id) == "T.sblock");
      return !holds_block && IsStatement(tree_[id].kind);
    });
  }
  return holds_block;
}

std::vector<SyntaxId> Sugar::FunctionBody(std::vector<SyntaxId> statements) {
  // Only the layouts that irlens names may come before the root.
  const auto is_layout = [&](SyntaxId statement) {
    const std::string callee = CalleeOfStatement(statement);
    return callee == "T.Layout" || callee == "T.Fragment" || callee == "T.handle";
  };
  const SyntaxId last = statements.empty() ? kNoSyntax : statements.back();
  const SyntaxId context = tree_.Child(last, 0);
  const SyntaxId name = tree_.Child(context, 1);
  const bool is_plain_block =
      tree_[last].kind == SyntaxKind::kWith && spelling_.CalleeOf(context) == "T.sblock" &&
      tree_.Child(last, 1) == kNoSyntax && tree_.Child(context, 2) == kNoSyntax &&
      (name == kNoSyntax || tree_[name].kind == SyntaxKind::kString);
  if (!is_plain_block || !std::all_of(statements.begin(), statements.end() - 1, is_layout))
    return WithScopesExplicit(std::move(statements));
  std::vector<SyntaxId> inner = WithDeclarationsSplit(tree_.Child(last, 2));
  if (!IsRootBlock(inner)) return statements;
  std::erase_if(inner, [&](SyntaxId statement) {
    const std::string callee = CalleeOfStatement(statement);
    return (callee == "T.reads" || callee == "T.writes") &&
           spelling_.PartsOf(tree_.Child(statement, 0)).arguments.empty();
  });
  inner.insert(inner.begin(), statements.begin(), statements.end() - 1);
  return WithScopesExplicit(std::move(inner));
}

// Whether `p = T.handle("float16", "global")` says no more than the buffer that has `data=p`.
bool Sugar::IsPointerTo(SyntaxId declaration, SyntaxId match) {
  if (CalleeOfStatement(declaration) != "T.handle") return false;
  const CallParts pointer = spelling_.PartsOf(tree_.Child(declaration, 1));
  const CallParts buffer = spelling_.PartsOf(match);
  return pointer.arguments.size() == 2 && pointer.keywords.empty() &&
         buffer.Keyword("scope") == kNoSyntax &&
         StringOf(tree_, pointer.arguments[1]) == "global" &&
         !StringOf(tree_, pointer.arguments[0]).empty() &&
         StringOf(tree_, pointer.arguments[0]) == StringOf(tree_, buffer.Keyword("dtype"));
}

std::vector<std::pair<std::string, std::string>> Sugar::FoldMatchedBuffers(
    SyntaxId def, std::vector<SyntaxId>& parameters, std::vector<SyntaxId>& body) {
  std::map<std::string, size_t, std::less<>> handles;
  NameSet taken;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const std::string_view name = tree_.TextOf(tree_.Child(parameters[i], 0));
    taken.emplace(name);
    if (tree_.Child(parameters[i], 1) == kNoSyntax &&
        spelling_.SymbolOf(tree_.Child(parameters[i], 2)) == "T.handle")
      handles.emplace(name, i);
  }
  if (handles.empty()) return {};
  // Where each name is first mentioned, and how often. A target is no mention: people reuse the
  // handle's name for its buffer.
  std::map<std::string, std::pair<uint32_t, int>, std::less<>> mentions;
  NameSet wanted = taken;
  for (const SyntaxId statement : body) {
    if (CalleeOfStatement(statement) == "T.match_buffer")
      wanted.emplace(NameOf(tree_, tree_.Child(statement, 0)));
  }
  SyntaxId target = kNoSyntax;
  WalkSyntax(tree_, tree_.Child(def, 4), [&](SyntaxId id) {
    if (tree_[id].kind == SyntaxKind::kAssign) target = tree_.Child(id, 0);
    if (id != target && tree_[id].kind == SyntaxKind::kName && wanted.contains(tree_.TextOf(id)))
      ++mentions.try_emplace(std::string(tree_.TextOf(id)), tree_[id].source.begin, 0)
            .first->second.second;
    return true;
  });

  std::vector<std::pair<std::string, std::string>> pointers;
  std::map<std::string, size_t, std::less<>> assigned_at;
  NameSet bound;
  for (size_t i = 0; i < body.size(); ++i) {
    const SyntaxId statement = body[i];
    const SyntaxId value = tree_.Child(statement, 1);
    const std::string name(tree_[statement].kind == SyntaxKind::kAssign
                               ? NameOf(tree_, tree_.Child(statement, 0))
                               : "");
    const auto handle = handles.find(NameOf(tree_, tree_.Child(value, 1)));
    bool folds = !name.empty() && spelling_.CalleeOf(value) == "T.match_buffer" &&
                 handle != handles.end() && !bound.contains(handle->first) && !bound.contains(name);
    if (folds) {
      const auto [first_use, uses] = mentions[handle->first];
      const auto earlier = mentions.find(name);
      folds = name == handle->first ? first_use >= tree_[statement].source.begin
                                    : uses == 1 && !taken.contains(name) &&
                                          (earlier == mentions.end() ||
                                           earlier->second.first >= tree_[statement].source.begin);
    }
    std::vector<SyntaxId> parts;
    auto pointer = assigned_at.end();
    for (const SyntaxId part : folds ? ChildList(tree_, value) : std::vector<SyntaxId>()) {
      if (tree_[part].kind == SyntaxKind::kKeyword && tree_.TextOf(part) == "data") {
        pointer = assigned_at.find(NameOf(tree_, tree_.Child(part, 0)));
        if (pointer != assigned_at.end() && IsPointerTo(body[pointer->second], value)) continue;
        pointer = assigned_at.end();
      }
      parts.push_back(part);
      folds = folds && !Mentions(tree_, part, bound);
    }
    if (!folds) {
      if (!name.empty() && !bound.contains(name) && !taken.contains(name)) assigned_at[name] = i;
      if (bound.contains(name)) assigned_at.erase(name);
      AddBoundNames(statement, bound);
      continue;
    }
    if (pointer != assigned_at.end()) {
      pointers.emplace_back(pointer->first, name);
      bound.erase(pointer->first);
      body[pointer->second] = kNoSyntax;
      assigned_at.erase(pointer);
    }
    parts.erase(parts.begin(), parts.begin() + 2);
    const SyntaxId buffer = At(tree_[value].source, tree_.Call(Dotted("T", {"Buffer"}), parts));
    parameters[handle->second] =
        At(tree_[statement].source, tree_.Parameter(tree_.Child(statement, 0), buffer));
    handles.erase(handle);
    taken.insert(name);
    body[i] = kNoSyntax;
  }
  std::erase(body, kNoSyntax);
  return pointers;
}

}  // namespace irlens
