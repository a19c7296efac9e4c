#include "diff/diff.h"

#include <algorithm>
#include <map>
#include <set>

#include "diff/differ.h"
#include "diff/function_matcher.h"
#include "graph/describe.h"
#include "graph/text.h"
#include "structural/equal.h"
#include "structural/reason.h"

namespace irlens {
namespace {

Place PlaceAlong(const Graph& graph, PlaceTree& tree, const Path& path) {
  const std::vector<Value> values = ValuesAlong(graph, tree[Place::kRoot].value, path);
  Place place = Place::kRoot;
  for (size_t i = 0; i < path.size(); ++i)
    place = tree.Add(place, path[i], i + 1 < values.size() ? values[i + 1] : Value());
  return place;
}

class ModuleDiffer {
 public:
  ModuleDiffer(Shapes& shapes, const CompareOptions& options, DiffResult& result)
      : graph_(shapes.graph()), shapes_(shapes), options_(options), result_(result) {}

  void Run(Value lhs, Value rhs) {
    const ModuleMatch match = MatchFunctions(shapes_, lhs, rhs);
    if (match.is_coarse) result_.coarse.push_back({std::nullopt, {Place::kRoot, Place::kRoot}});
    const FieldIndex field = graph_.TypeOf(lhs).module->members;
    const Place left =
        result_.lhs.Add(Place::kRoot, {StepKind::kAttr, field, {}}, graph_.FieldOf(lhs, field));
    const Place right =
        result_.rhs.Add(Place::kRoot, {StepKind::kAttr, field, {}}, graph_.FieldOf(rhs, field));
    for (const MemberMatch& member : match.members) {
      FunctionPair& pair = result_.functions.emplace_back();
      if (member.lhs) std::tie(pair.lhs_name, pair.at.lhs) = Locate(result_.lhs, left, *member.lhs);
      if (member.rhs)
        std::tie(pair.rhs_name, pair.at.rhs) = Locate(result_.rhs, right, *member.rhs);
      if (member.lhs && member.rhs) globals_.Bind(member.lhs->global, member.rhs->global);
    }
    PairDeclaredGlobals(lhs, rhs, match);
    Differ(shapes_, options_, globals_, result_, std::nullopt).Run({Place::kRoot, Place::kRoot});
    const bool names_were_reused = NamesWereReused();
    for (uint32_t i = 0; i < match.members.size(); ++i) {
      if (!match.members[i].is_unchanged || names_were_reused) DiffFunction(i);
    }
  }

 private:
  std::pair<std::string, Place> Locate(PlaceTree& tree, Place members, const Member& member) const {
    return {std::string(graph_.BytesOf(member.name)),
            tree.Add(members, {StepKind::kMapItem, member.position, {}}, member.function)};
  }

  // A module cut down to some of its functions still lists the others, which pair by name.
  void PairDeclaredGlobals(Value lhs, Value rhs, const ModuleMatch& match) {
    const auto listed_in = [&](Value module) {
      std::map<std::string_view, Value> globals;
      const Value index = graph_.FieldOf(module, graph_.TypeOf(module).module->index);
      for (uint32_t i = 0; IsMapping(graph_.TagOf(index)) && i < graph_.EntryCount(index); ++i) {
        const Value name = graph_.KeyAt(index, i);
        if (graph_.TagOf(name) == Tag::kString && graph_.ValueAt(index, i).is_node()) {
          globals.emplace(graph_.BytesOf(name), graph_.ValueAt(index, i));
        }
      }
      return globals;
    };
    std::map<std::string_view, Value> left = listed_in(lhs);
    std::map<std::string_view, Value> right = listed_in(rhs);
    for (const MemberMatch& member : match.members) {
      if (member.lhs) left.erase(graph_.BytesOf(member.lhs->name));
      if (member.rhs) right.erase(graph_.BytesOf(member.rhs->name));
    }
    for (const auto& [name, global] : left) {
      if (const auto found = right.find(name); found != right.end()) {
        globals_.Bind(global, found->second);
      }
    }
  }

  // Then two callers can read alike, and yet call different functions.
  [[nodiscard]] bool NamesWereReused() const {
    std::set<std::string_view> given_up;
    for (const FunctionPair& pair : result_.functions) {
      if (pair.lhs_name && pair.lhs_name != pair.rhs_name) given_up.insert(*pair.lhs_name);
    }
    return std::ranges::any_of(result_.functions, [&](const FunctionPair& pair) {
      return pair.rhs_name && given_up.contains(*pair.rhs_name);
    });
  }

  void DiffFunction(uint32_t index) {
    const FunctionPair& pair = result_.functions[index];
    const auto add = [&](Change::Kind kind, std::string reason) {
      result_.changes.push_back(
          {kind, index, pair.at, pair.at, std::nullopt, std::move(reason), {}, {}});
    };
    if (!pair.at.lhs || !pair.at.rhs) {
      const bool is_left = pair.at.lhs.has_value();
      const Value function =
          is_left ? result_.lhs[*pair.at.lhs].value : result_.rhs[*pair.at.rhs].value;
      add(is_left ? Change::Kind::kRemoved : Change::Kind::kAdded,
          Concat("only the ", is_left ? "left" : "right", " has the function ",
                 Quote(is_left ? *pair.lhs_name : *pair.rhs_name, 200), ", a ",
                 Describe(graph_, function)));
      return;
    }
    CompareOptions options = options_;
    if (pair.lhs_name != pair.rhs_name) {
      add(Change::Kind::kRenamed,
          Concat("function ", Quote(*pair.lhs_name, 200), " is now ", Quote(*pair.rhs_name, 200)));
      options.ignore_attrs.emplace_back(shapes_.outline().symbol_attribute());
    }
    Differ(shapes_, options, globals_, result_, index).Run({*pair.at.lhs, *pair.at.rhs});
  }

  const Graph& graph_;
  Shapes& shapes_;
  const CompareOptions& options_;
  DiffResult& result_;
  Bindings globals_;
};

// Some differences lie between statements or between functions, such as how a list is nested or a
// variable that two functions share. When there is no other, equality's own finding is the change.
void AddFirstMismatch(const Graph& graph, const Mismatch& mismatch, DiffResult& result) {
  const Value lhs = result.lhs[Place::kRoot].value;
  const Value rhs = result.rhs[Place::kRoot].value;
  const PlacePair at{PlaceAlong(graph, result.lhs, mismatch.lhs_path),
                     PlaceAlong(graph, result.rhs, mismatch.rhs_path)};
  const bool of_variables = mismatch.cause == Mismatch::Cause::kAlreadyPaired ||
                            mismatch.cause == Mismatch::Cause::kFreeVars;
  Change change{Change::Kind::kChanged,
                std::nullopt,
                at,
                at,
                std::nullopt,
                ReasonFor(graph, lhs, rhs, mismatch),
                {{at, of_variables}},
                {}};
  const std::optional<std::string_view> name = MemberNameOn(graph, lhs, mismatch.lhs_path);
  for (uint32_t i = 0; name && i < result.functions.size(); ++i) {
    if (result.functions[i].lhs_name == *name) change.function = i;
  }
  result.changes.push_back(std::move(change));
}

}  // namespace

DiffResult Diff(const Graph& graph, Value lhs, Value rhs, const CompareOptions& options,
                Outline& outline) {
  DiffResult result{PlaceTree(lhs), PlaceTree(rhs), {}, {}, {}};
  const std::optional<Mismatch> mismatch = FirstMismatch(graph, lhs, rhs, options);
  if (!mismatch) return result;
  Shapes shapes(graph, options, outline);
  const Type* left = graph.FindType(lhs);
  const Type* right = graph.FindType(rhs);
  if (left != nullptr && right != nullptr && left->module && left->layout == right->layout) {
    ModuleDiffer(shapes, options, result).Run(lhs, rhs);
  } else {
    const Bindings no_globals;
    Differ(shapes, options, no_globals, result, std::nullopt).Run({Place::kRoot, Place::kRoot});
  }
  if (result.changes.empty()) AddFirstMismatch(graph, *mismatch, result);
  return result;
}

}  // namespace irlens
