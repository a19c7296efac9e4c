#include "families/tvm/script/read/sugar.h"

#include <algorithm>
#include <array>
#include <string>

#include "families/tvm/script/syntax/forms.h"
#include "graph/text_predicates.h"

namespace irlens {
namespace {

// Before 0.25 these had bodies. Now they hold to the end of their block.
constexpr auto kOldScopes = std::to_array<std::string_view>(
    {"T.allocate", "T.allocate_const", "T.decl_buffer", "T.realize", "T.LetStmt", "T.Assert"});

// What these give is named by the assignment, and never stored.
constexpr auto kMakers = std::to_array<std::string_view>(
    {"T.alloc", "T.sblock_alloc", "T.match_buffer", "T.decl_", "T.Buffer", "T.local_scalar",
     "T.shared_scalar", "T.axis.", "T.env_thread", "T.handle", "T.meta_var", "T.empty"});

// The loops whose arguments are their bounds.
constexpr auto kRanges = std::to_array<std::string_view>(
    {"range", "T.parallel", "T.vectorized", "T.unroll", "T.thread_binding"});

}  // namespace

std::string Sugar::CalleeOfStatement(SyntaxId statement) const {
  const SyntaxKind kind = tree_[statement].kind;
  if (kind == SyntaxKind::kAssign) return spelling_.CalleeOf(tree_.Child(statement, 1));
  const bool is_call = kind == SyntaxKind::kExpression || kind == SyntaxKind::kWith;
  return is_call ? spelling_.CalleeOf(tree_.Child(statement, 0)) : "";
}

void Sugar::AddBoundNames(SyntaxId statement, NameSet& names) const {
  WalkSyntax(tree_, statement, [&](SyntaxId id) {
    const SyntaxKind kind = tree_[id].kind;
    if (kind == SyntaxKind::kAssign || kind == SyntaxKind::kDef || kind == SyntaxKind::kClass) {
      for (const SyntaxId target : TargetsIn(tree_, tree_.Child(id, 0))) {
        if (tree_[target].kind == SyntaxKind::kName) names.emplace(tree_.TextOf(target));
      }
    }
    return kind == SyntaxKind::kIf || kind == SyntaxKind::kBlock;
  });
}

bool Sugar::MakesVariable(SyntaxId assignment) const {
  const std::string callee = CalleeOfStatement(assignment);
  return old_lets_.contains(assignment) ||
         std::ranges::any_of(kMakers,
                             [&](std::string_view start) { return callee.starts_with(start); });
}

bool Sugar::MayBeStoredTo(SyntaxId assignment) const {
  if (old_lets_.contains(assignment) || spelling_.IsLet(tree_.Child(assignment, 2))) return false;
  if (!MakesVariable(assignment)) return true;
  const std::string callee = CalleeOfStatement(assignment);
  return !callee.starts_with("T.axis.") && callee != "T.env_thread" && callee != "T.handle" &&
         spelling_.MayHoldOneElement(tree_.Child(assignment, 1));
}

// `x: T.int32 = 0` was a let until 0.25, and is a scalar buffer since. If nothing is stored to it
// later, only the signs of a release tell the two apart.
SyntaxId Sugar::AnnotationOf(SyntaxId assignment) {
  const SyntaxId annotation = tree_.Child(assignment, 2);
  const bool is_scalar = has_scalars_ && annotation != kNoSyntax && !spelling_.is_tilelang() &&
                         tree_.Child(assignment, 1) != kNoSyntax &&
                         !old_lets_.contains(assignment) &&
                         !Spelling::DataTypeOf(spelling_.SymbolOf(annotation)).empty() &&
                         !reassigned_.contains(tree_.TextOf(tree_.Child(assignment, 0)));
  return is_scalar ? At(tree_[annotation].source, MakeForm(tree_, "scalar", {annotation}))
                   : annotation;
}

SyntaxId Sugar::Dotted(std::string_view dialect, std::initializer_list<std::string_view> parts) {
  SyntaxId id = tree_.Name(dialect);
  for (const std::string_view part : parts) id = tree_.Attr(id, part);
  return id;
}

bool Sugar::SplitDeclarations(SyntaxId statement, std::vector<SyntaxId>& out) {
  if (tree_[statement].kind != SyntaxKind::kAssign ||
      !IsSequence(tree_, tree_.Child(statement, 0)) ||
      !IsSequence(tree_, tree_.Child(statement, 1)))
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
    if (call.arguments.size() != 2 || !call.keywords.empty()) return kNoSyntax;
    return At(range, tree_.Assert(call.arguments[0], call.arguments[1]));
  }
  if (callee == "T.LetStmt") {
    const SyntaxId var = target != kNoSyntax ? target : call.Keyword("var");
    if (call.arguments.empty() || var == kNoSyntax) return kNoSyntax;
    const SyntaxId type = call.arguments.size() > 1 ? call.arguments[1] : kNoSyntax;
    if (call.keywords.size() > (target != kNoSyntax ? 0 : 1)) return kNoSyntax;
    return *old_lets_.insert(At(range, tree_.Assign(var, call.arguments[0], type))).first;
  }
  return At(range, target != kNoSyntax ? tree_.Assign(target, context) : tree_.ExprStmt(context));
}

std::vector<SyntaxId> Sugar::WithDeclarationsSplit(SyntaxId block) {
  std::vector<SyntaxId> statements;
  std::vector<SyntaxId> pending = ChildList(tree_, block);
  std::ranges::reverse(pending);
  while (!pending.empty()) {
    const SyntaxId statement = pending.back();
    pending.pop_back();
    if (const SyntaxId flat = FlatFormOf(statement); flat != kNoSyntax) {
      if (!pending.empty() && pending.back() != scope_end_) {
        statements.push_back(scope_start_);
        pending.push_back(scope_end_);
      }
      statements.push_back(flat);
      const std::vector<SyntaxId> body = ChildList(tree_, tree_.Child(statement, 2));
      pending.insert(pending.end(), body.rbegin(), body.rend());
    } else if (!SplitDeclarations(statement, statements)) {
      statements.push_back(statement);
    }
  }
  return statements;
}

std::vector<SyntaxId> Sugar::WithScopesExplicit(std::vector<SyntaxId> statements) {
  // From the end, so that each `with` takes a rest that is already rewritten. `done` is reversed.
  std::vector<SyntaxId> done;
  std::vector<size_t> scope_ends{0};
  for (size_t i = statements.size(); i-- > 0;) {
    const SyntaxId statement = statements[i];
    const SyntaxKind kind = tree_[statement].kind;
    const std::string callee = kind != SyntaxKind::kWith ? CalleeOfStatement(statement) : "";
    if (callee != "T.launch_thread" && callee != "T.attr") {
      done.push_back(statement);
      if (statement == scope_end_) scope_ends.push_back(done.size());
      if (statement == scope_start_) scope_ends.pop_back();
      continue;
    }
    const std::vector<SyntaxId> rest(done.rbegin(),
                                     done.rend() - static_cast<ptrdiff_t>(scope_ends.back()));
    done.resize(scope_ends.back());
    TextRange range = tree_[statement].source;
    for (const SyntaxId each : rest) range.end = std::max(range.end, tree_[each].source.end);
    const bool assigns = kind == SyntaxKind::kAssign;
    done.push_back(
        At(range, tree_.With(tree_.Child(statement, assigns ? 1 : 0),
                             assigns ? tree_.Child(statement, 0) : kNoSyntax, tree_.Block(rest))));
  }
  std::ranges::reverse(done);
  return done;
}

std::vector<SyntaxId> Sugar::BlockBody(std::vector<SyntaxId> statements) {
  // In the order in which TVM prints them. The rest, such as T.reads, may stand anywhere.
  enum Rank : uint8_t { kAxis, kWhere, kAttribute, kBuffer, kInit, kRest };
  std::vector<std::pair<SyntaxId, Rank>> ranked;
  for (const SyntaxId statement : statements) {
    const std::string callee = CalleeOfStatement(statement);
    // These take in what follows them.
    if (statement == scope_start_ || callee == "T.launch_thread" || callee == "T.attr") break;
    const bool is_buffer = callee == "T.sblock_alloc_buffer" || callee == "T.match_buffer";
    ranked.emplace_back(statement, callee.starts_with("T.axis.") ? kAxis
                                   : callee == "T.where"         ? kWhere
                                   : callee == "T.sblock_attr"   ? kAttribute
                                   : is_buffer                   ? kBuffer
                                   : callee == "T.init"          ? kInit
                                                                 : kRest);
  }
  for (const Rank rank : {kWhere, kAttribute, kInit}) {
    const auto mover = std::ranges::find(ranked, rank, &std::pair<SyntaxId, Rank>::second);
    if (mover == ranked.end()) continue;
    const auto place = std::find_if(ranked.rbegin(), ranked.rend(), [&](const auto& each) {
                         return each.second < rank;
                       }).base();
    const auto [first, last] = std::minmax(mover, place);
    NameSet crossed;
    for (auto each = first; each != last; ++each) AddBoundNames(each->first, crossed);
    if (Mentions(tree_, mover->first, crossed)) continue;
    std::rotate(first, place > mover ? mover + 1 : mover, place > mover ? place : mover + 1);
  }
  for (size_t i = 0; i < ranked.size(); ++i) statements[i] = ranked[i].first;
  return WithScopesExplicit(std::move(statements));
}

SyntaxId Sugar::WithoutGrid(SyntaxId loop) {
  const SyntaxId target = tree_.Child(loop, 0);
  const SyntaxId iterable = tree_.Child(loop, 1);
  if (spelling_.CalleeOf(iterable) != "T.grid") return loop;
  const CallParts grid = spelling_.PartsOf(iterable);
  const std::vector<SyntaxId> targets =
      IsSequence(tree_, target) ? ChildList(tree_, target) : std::vector{target};
  if (targets.empty() || targets.size() != grid.arguments.size() || !grid.keywords.empty())
    return loop;
  // All the extents are read before any variable is defined.
  NameSet names;
  for (size_t i = 0; i < targets.size(); ++i) {
    if (!FormOf(tree_, targets[i]).empty() || FormOf(tree_, grid.arguments[i]).starts_with('*') ||
        Mentions(tree_, grid.arguments[i], names)) {
      return loop;
    }
    if (!spelling_.IsDialect(tree_.TextOf(targets[i]))) names.emplace(tree_.TextOf(targets[i]));
  }
  SyntaxId body = tree_.Child(loop, 2);
  SyntaxId outer = kNoSyntax;
  for (size_t i = targets.size(); i-- > 0;) {
    const SyntaxId extent = grid.arguments[i];
    const SyntaxId range =
        tree_.Call(tree_.Name("range"),
                   IsSequence(tree_, extent) ? ChildList(tree_, extent) : std::vector{extent});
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
  if (remap.arguments.size() != 2 || !remap.keywords.empty() ||
      tree_[remap.arguments[0]].kind != SyntaxKind::kString ||
      !IsSequence(tree_, remap.arguments[1]))
    return {};
  const SyntaxId target = tree_.Child(assignment, 0);
  const std::vector<SyntaxId> targets =
      IsSequence(tree_, target) ? ChildList(tree_, target) : std::vector{target};
  const std::vector<SyntaxId> loops = ChildList(tree_, remap.arguments[1]);
  const std::string kinds(tree_.TextOf(remap.arguments[0]));
  if (targets.size() != kinds.size() || loops.size() != kinds.size() ||
      kinds.find_first_not_of("SR") != std::string::npos)
    return {};
  std::vector<SyntaxId> axes;
  for (size_t i = 0; i < kinds.size(); ++i) {
    const SyntaxId iterable = loop_of(loops[i]);
    if (!IsOneOf(kRanges, spelling_.CalleeOf(iterable)) ||
        tree_[targets[i]].kind != SyntaxKind::kName)
      return {};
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

}  // namespace irlens
