#include "diff/diff.h"

#include <algorithm>
#include <map>
#include <set>

#include "diff/changes/differ.h"
#include "diff/match/functions.h"
#include "graph/describe.h"
#include "graph/text.h"
#include "structural/equal.h"
#include "structural/reason.h"

namespace irlens {
namespace {

// Long enough for the names of fused kernels.
constexpr size_t kLongestName = 200;

using VariablePairs = std::vector<std::pair<Value, Value>>;

// Pairs the functions of two modules, at any depth, and compares each pair.
class ModuleDiffer {
 public:
  ModuleDiffer(Shapes& shapes, const Families& families, DiffResult& result)
      : graph_(shapes.graph()), shapes_(shapes), families_(families), result_(result) {}

  void ListFunctions() {
    for (uint32_t scope = 0; scope < result_.functions.size(); ++scope) {
      if (result_.functions[scope].is_scope) ListSymbolsOf(scope);
    }
  }

  void CompareFunctions() {
    const bool names_were_reused = NamesWereReused();
    RenamedCalls renamed(families_.Of(graph_, result_.roots()[kLeft]).CallRulesFor(graph_));
    for (const FunctionPair& pair : result_.functions) {
      if (!pair.is_lone() && pair.names[kLeft] != pair.names[kRight])
        renamed.Add(pair.names[kLeft], pair.names[kRight]);
    }
    for (uint32_t i = 0; i < result_.functions.size(); ++i) {
      FunctionPair& pair = result_.functions[i];
      pair.first_change = static_cast<uint32_t>(result_.changes.size());
      if (pair.is_lone()) {
        ReportLone(i);
      } else if (if_equal_[i] && !names_were_reused && AgreeWithGlobals(*if_equal_[i])) {
        CompareSharing(i, *if_equal_[i]);
      } else {
        if (WasRenamed(pair)) ReportRename(i);
        Differ(shapes_, result_, i, &renamed).Run();
        CompareSharing(i, pair.matching.variables);
      }
      pair.last_change = static_cast<uint32_t>(result_.changes.size());
    }
  }

 private:
  void ListSymbolsOf(uint32_t index) {
    const FunctionPair scope = result_.functions[index];
    Both<Value> modules;
    Both<std::vector<Symbol>> symbols;
    for (const Side side : kSides) {
      modules[side] = result_.At(side, *scope.at[side]);
      symbols[side] = families_.Of(graph_, modules[side]).SymbolsOf(graph_, modules[side]);
    }
    PairDeclaredGlobals(modules, symbols);
    ScopeMatch match = MatchSymbols(shapes_, std::move(symbols));
    if (match.is_coarse) result_.coarse.push_back({index, scope.at});
    const auto first = static_cast<uint32_t>(result_.functions.size());
    result_.functions[index].first_function = first;
    result_.functions[index].last_function = first + match.matches.size();
    for (auto& [found, if_equal] : match.matches) {
      FunctionPair& pair = result_.functions.emplace_back();
      if_equal_.push_back(std::move(if_equal));
      if (found[kLeft] && found[kRight]) {
        pair.is_scope = found[kLeft]->is_scope;
        if (found[kLeft]->global.is_node() && found[kRight]->global.is_node())
          result_.globals.Bind(found[kLeft]->global, found[kRight]->global);
      }
      for (const Side side : kSides) {
        if (!found[side]) continue;
        pair.names[side] = Concat(scope.names[side], index == 0 ? "" : "::", found[side]->name);
        pair.at[side] = result_.places[side].AddPath(graph_, *scope.at[side], found[side]->steps);
        pair.subjects[side] = Subject{modules[side], std::move(found[side])};
      }
    }
  }

  // A module cut down to some of its functions still lists the others, which pair by name.
  void PairDeclaredGlobals(Both<Value> modules, const Both<std::vector<Symbol>>& symbols) {
    Both<std::map<std::string_view, Value>> declared;
    for (const Side side : kSides) {
      const std::optional<ModuleRule>& rule = graph_.TypeOf(modules[side]).module;
      const Value index = rule ? graph_.FieldOf(modules[side], rule->index) : Value();
      for (uint32_t i = 0; IsMapping(graph_.TagOf(index)) && i < graph_.EntryCount(index); ++i) {
        const Value name = graph_.KeyAt(index, i);
        const Value global = graph_.ValueAt(index, i);
        if (graph_.TagOf(name) == Tag::kString && shapes_.outline().IsVariable(global))
          declared[side].emplace(graph_.BytesOf(name), global);
      }
      for (const Symbol& symbol : symbols[side]) declared[side].erase(symbol.name);
    }
    for (const auto& [name, global] : declared[kLeft]) {
      const auto found = declared[kRight].find(name);
      if (found != declared[kRight].end()) result_.globals.Bind(global, found->second);
    }
  }

  // Then two callers can read alike, and yet call different functions.
  [[nodiscard]] bool NamesWereReused() const {
    std::set<std::string_view> given_up;
    for (const FunctionPair& pair : result_.functions) {
      if (pair.at[kLeft] && pair.names[kLeft] != pair.names[kRight])
        given_up.insert(pair.names[kLeft]);
    }
    return std::ranges::any_of(result_.functions, [&](const FunctionPair& pair) {
      return pair.at[kRight] && given_up.contains(pair.names[kRight]);
    });
  }

  // Two callers may be equal alone, and yet call private functions that are no partners.
  [[nodiscard]] bool AgreeWithGlobals(const VariablePairs& pairs) const {
    return std::ranges::all_of(pairs, [&](const auto& pair) {
      return result_.globals.PartnerOfLhs(pair.first).value_or(pair.second) == pair.second &&
             result_.globals.PartnerOfRhs(pair.second).value_or(pair.first) == pair.first;
    });
  }

  [[nodiscard]] bool WasRenamed(const FunctionPair& pair) const {
    const std::optional<Symbol>& lhs = pair.subjects[kLeft]->symbol;
    const std::optional<Symbol>& rhs = pair.subjects[kRight]->symbol;
    if (!lhs || !rhs || lhs->name == rhs->name || (lhs->is_anonymous && rhs->is_anonymous))
      return false;
    return !lhs->is_private || !rhs->is_private ||
           std::ranges::count(result_.options.ignore_attrs, kPrivateNames) == 0;
  }

  void ReportLone(uint32_t index) {
    const FunctionPair& pair = result_.functions[index];
    const bool is_left = pair.at[kLeft].has_value();
    const Symbol& symbol = *pair.subjects[is_left ? kLeft : kRight]->symbol;
    const std::string reason = Concat("only the ", is_left ? "left" : "right", " has the ",
                                      symbol.is_scope ? "module " : "function ",
                                      Quote(pair.names[is_left ? kLeft : kRight], kLongestName));
    result_.changes.push_back({{{kNoIndex, kNoIndex}, pair.at, reason},
                               is_left ? Change::Kind::kRemoved : Change::Kind::kAdded,
                               index});
  }

  void ReportRename(uint32_t index) {
    const FunctionPair& pair = result_.functions[index];
    const std::string reason = Concat("function ", Quote(pair.names[kLeft], kLongestName),
                                      " is now ", Quote(pair.names[kRight], kLongestName));
    result_.changes.push_back({{{0, 0}, pair.at, reason}, Change::Kind::kRenamed, index});
  }

  // Two functions may share a variable on one side, and each have their own on the other.
  void CompareSharing(uint32_t index, const VariablePairs& pairs) {
    std::vector<Difference> differences;
    const FunctionPair& functions = result_.functions[index];
    for (const auto& [lhs, rhs] : pairs) {
      if (result_.globals.PartnerOfLhs(lhs) || result_.globals.PartnerOfRhs(rhs)) continue;
      const Both<Value> nodes{lhs, rhs};
      const Both<const uint32_t*> first{first_user_[kLeft].Find(lhs),
                                        first_user_[kRight].Find(rhs)};
      if (first[kLeft] == nullptr && first[kRight] == nullptr) {
        shared_.Bind(lhs, rhs);
        for (const Side side : kSides) first_user_[side].Set(nodes[side], index);
      } else if (shared_.PartnerOfLhs(lhs) != rhs) {
        const Side side = first[kLeft] != nullptr ? kLeft : kRight;
        differences.push_back(
            {Difference::Kind::kUnwritten,
             {*functions.at[kLeft], *functions.at[kRight]},
             Concat("only on the ", side == kLeft ? "left" : "right", " is ",
                    Describe(graph_, nodes[side]), " shared with ",
                    Quote(result_.functions[*first[side]].names[side], kLongestName))});
      }
    }
    if (differences.empty()) return;
    result_.changes.push_back({{{0, 0}, functions.at, differences[0].reason, differences},
                               Change::Kind::kChanged,
                               index});
  }

  const Graph& graph_;
  Shapes& shapes_;
  const Families& families_;
  DiffResult& result_;
  // By function; see SymbolMatch.
  std::vector<std::optional<VariablePairs>> if_equal_{std::nullopt};
  // The pairs of variables in all functions so far, and the first function to have each.
  Bindings shared_;
  Both<NodeMap<uint32_t>> first_user_;
};

// Equality has rules that a diff has no words for, such as a use that must not come before its
// definition. Should they alone make the values differ, equality's own finding is the change.
void AddFirstMismatch(const Graph& graph, const Mismatch& mismatch, DiffResult& result) {
  const auto [lhs, rhs] = result.roots();
  const Both<Place> at{result.places[kLeft].AddPath(graph, Place::kRoot, mismatch.lhs_path),
                       result.places[kRight].AddPath(graph, Place::kRoot, mismatch.rhs_path)};
  uint32_t function = 0;
  for (uint32_t i = 1; i < result.functions.size(); ++i) {
    const FunctionPair& pair = result.functions[i];
    if (pair.is_lone()) continue;
    const Path way = result.places[kLeft].PathTo(*pair.at[kLeft]);
    if (way.size() <= mismatch.lhs_path.size() &&
        std::equal(way.begin(), way.end(), mismatch.lhs_path.begin()))
      function = i;
  }
  // The report finds a place from its function's.
  FunctionPair& pair = result.functions[function];
  Both<Place> within = at;
  for (const Side side : kSides) {
    PlaceTree& places = result.places[side];
    const Path& path = side == kLeft ? mismatch.lhs_path : mismatch.rhs_path;
    const size_t depth = std::min(places.PathTo(*pair.at[side]).size(), path.size());
    within[side] = places.AddPath(graph, *pair.at[side], {path.begin() + depth, path.end()});
  }
  const std::string reason = ReasonFor(graph, lhs, rhs, mismatch);
  result.changes.push_back(
      {{{0, 0}, {at[kLeft], at[kRight]}, reason, {{Difference::Kind::kVariables, within, reason}}},
       Change::Kind::kChanged,
       function});
  pair.last_change = 1;
}

}  // namespace

DiffResult Diff(const Graph& graph, const Families& families, Both<Value> roots,
                const CompareOptions& options, bool lists_equal_functions) {
  DiffResult result{options, {PlaceTree(roots[kLeft]), PlaceTree(roots[kRight])}};
  const auto is_scope = [&](Value root) { return families.Of(graph, root).IsScope(graph, root); };
  result.functions.push_back(
      {{Subject{roots[kLeft]}, Subject{roots[kRight]}},
       {},
       {Place::kRoot, Place::kRoot},
       std::ranges::all_of(roots, is_scope) &&
           graph.TypeOf(roots[kLeft]).layout == graph.TypeOf(roots[kRight]).layout});
  const auto mismatch = FirstMismatch(graph, roots[kLeft], roots[kRight], options);
  if (!mismatch && !lists_equal_functions) return result;
  Outline outline(graph, families, roots);
  Shapes shapes(graph, options, outline);
  ModuleDiffer differ(shapes, families, result);
  differ.ListFunctions();
  if (!mismatch) return result;
  differ.CompareFunctions();
  if (result.changes.empty()) AddFirstMismatch(graph, *mismatch, result);
  return result;
}

void MatchEqualFunctions(const Graph& graph, const Families& families, DiffResult& result,
                         uint32_t function) {
  const FunctionPair& pair = result.functions[function];
  if (pair.is_lone() || pair.matching.trees[kLeft].size() > 0) return;
  Outline outline(graph, families, result.roots());
  Shapes shapes(graph, result.options, outline);
  const size_t changes = result.changes.size();
  Differ(shapes, result, function).Run();
  result.changes.resize(changes);
}

}  // namespace irlens
