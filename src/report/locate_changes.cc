#include "report/locate_changes.h"

#include <algorithm>
#include <map>

#include "graph/module.h"
#include "report/printed_pair.h"

namespace irlens {
namespace {

constexpr size_t kLongestWayToGap = 256;

Both<std::optional<Place>> SidesOf(const PlacePair& pair) { return {pair.lhs, pair.rhs}; }

// Restates the changes of one function as places under it.
class QueryMaker {
 public:
  QueryMaker(const Graph& graph, const DiffResult& result, const PlacePair& roots)
      : graph_(graph), trees_{&result.lhs, &result.rhs}, roots_(SidesOf(roots)) {}

  [[nodiscard]] Query For(const Change& change) const {
    Query query;
    const PlacePair& holder = change.statement;
    const auto contrast = [&](const PlacePair& at, bool of_variables) {
      const std::optional<Place> lhs = at.lhs ? at.lhs : holder.lhs;
      const std::optional<Place> rhs = at.rhs ? at.rhs : holder.rhs;
      if (!lhs || !rhs) return;
      Both<Target> targets{TargetOf(0, *lhs), TargetOf(1, *rhs)};
      if (!at.lhs) LeadToGap(0, holder, *rhs, targets[0]);
      if (!at.rhs) LeadToGap(1, holder, *lhs, targets[1]);
      const bool of_statements = !of_variables && at.lhs == holder.lhs && at.rhs == holder.rhs;
      query.contrasts.push_back({std::move(targets), of_variables, of_statements});
    };
    for (const Difference& difference : change.differences) {
      contrast(difference.at, difference.of_variables);
    }
    const bool is_whole = change.kind == Change::Kind::kMoved || IsOfWholeFunction(change);
    if (query.contrasts.empty() && !is_whole) contrast(change.at, false);
    if (!query.contrasts.empty()) return query;

    const Both<std::optional<Place>> at = SidesOf(change.at);
    for (const int side : {0, 1}) {
      if (const std::optional<Place> place = at[side]) {
        query.whole[side] = TargetOf(side, *place);
      } else if (change.neighbour) {
        query.neighbour = TargetOf(side, *change.neighbour);
      }
    }
    return query;
  }

  [[nodiscard]] bool IsOfWholeFunction(const Change& change) const {
    return change.kind == Change::Kind::kRenamed || !roots_[0] || !roots_[1];
  }

 private:
  [[nodiscard]] Target TargetOf(int side, Place place) const {
    const PlaceTree& tree = *trees_[side];
    const Place root = roots_[side].value_or(Place::kRoot);
    if (!roots_[side] || place == root || place == Place::kRoot) return {};
    return {{tree[place].step}, Target::Anchor{&tree, root, tree[place].parent}};
  }

  // `target` is the statement on `side` that lacks the other side's `entry`. This leads it on
  // through the same fields, to the container that the entry is missing from.
  void LeadToGap(int side, const PlacePair& holder, Place entry, Target& target) const {
    const std::optional<Place> own = SidesOf(holder)[side];
    const std::optional<Place> other = SidesOf(holder)[1 - side];
    if (!own || !other || (target.path.empty() && own != roots_[side])) return;
    const PlaceTree& tree = *trees_[1 - side];
    std::vector<Place> way;
    for (; entry != *other; entry = tree[entry].parent) {
      if (entry == Place::kRoot || way.size() == kLongestWayToGap) return;
      way.push_back(entry);
    }
    for (Value value = (*trees_[side])[*own].value; way.size() > 1; way.pop_back()) {
      const auto& [parent, step, child] = tree[way.back()];
      const Type* type = graph_.FindType(value);
      const Type* other_type = graph_.FindType(tree[parent].value);
      if (type == nullptr || other_type == nullptr || type->layout != other_type->layout) break;
      target.path.push_back(step);
      value = graph_.SlotsOf(value)[step.position];
    }
    target.path.push_back({StepKind::kMapItemMissing, 0, {}});
  }

  const Graph& graph_;
  Both<const PlaceTree*> trees_;
  Both<std::optional<Place>> roots_;
};

std::optional<Subject> SubjectAt(const Graph& graph, const PlaceTree& tree,
                                 std::optional<Place> function) {
  if (!function) return std::nullopt;
  const Value module = tree[Place::kRoot].value;
  return Subject{module, SymbolAt(graph, module, tree[*function].step.position)};
}

}  // namespace

LocatedChanges LocateChanges(Graph& graph, const Families& families, const DiffResult& result,
                             Detail detail) {
  if (detail == Detail::kNone) return {std::vector<LocatedChange>(result.changes.size()), {}};
  std::map<std::optional<uint32_t>, std::vector<size_t>> by_function;
  for (size_t i = 0; i < result.changes.size(); ++i) {
    by_function[result.changes[i].function].push_back(i);
  }
  std::vector<LocatedChange> located(result.changes.size());
  std::vector<LocatedText> texts;
  for (const auto& [function, indices] : by_function) {
    const PlacePair roots =
        function ? result.functions[*function].at : PlacePair{Place::kRoot, Place::kRoot};
    const Both<std::optional<Subject>> subjects =
        function ? Both<std::optional<Subject>>{SubjectAt(graph, result.lhs, roots.lhs),
                                                SubjectAt(graph, result.rhs, roots.rhs)}
                 : OutsideFunctions(
                       graph, {result.lhs[Place::kRoot].value, result.rhs[Place::kRoot].value});
    const QueryMaker queries(graph, result, roots);
    std::optional<PrintedPair> plain;
    std::optional<PrintedPair> explicit_text;
    for (const size_t i : indices) {
      const Change& change = result.changes[i];
      if (detail == Detail::kOnlyHidden && queries.IsOfWholeFunction(change)) continue;
      const Query query = queries.For(change);
      if (!plain) plain.emplace(graph, families, subjects, false);
      Location& location = located[i].plain = plain->Locate(query);
      if (queries.IsOfWholeFunction(change)) location.hidden = false;
      if (change.kind == Change::Kind::kRenamed) {
        for (std::optional<Site>& site : location.sites) site = Site{};
      }
      if (detail == Detail::kOnlyHidden) location = {{}, {}, location.hidden};
      if (detail == Detail::kOnlyHidden || !location.hidden) continue;
      if (!explicit_text) explicit_text.emplace(graph, families, subjects, true);
      if (Location shown = explicit_text->Locate(query); !shown.hidden) {
        located[i].in_explicit_text = std::move(shown);
      }
    }
    if (detail != Detail::kSites) continue;
    if (plain) texts.push_back({function, false, plain->Text()});
    if (explicit_text) texts.push_back({function, true, explicit_text->Text()});
  }
  return {std::move(located), std::move(texts)};
}

void PairEqualFunctions(const Graph& graph, DiffResult& result) {
  const auto places_in = [&](PlaceTree& tree) {
    std::vector<std::pair<std::string, Place>> places;
    const Value module = tree[Place::kRoot].value;
    const Type* type = graph.FindType(module);
    if (type == nullptr || !type->module) return places;
    const FieldIndex field = type->module->members;
    const Place map =
        tree.Add(Place::kRoot, {StepKind::kAttr, field, {}}, graph.FieldOf(module, field));
    for (const Member& member : MembersByName(graph, module)) {
      places.emplace_back(
          graph.BytesOf(member.name),
          tree.Add(map, {StepKind::kMapItem, member.position, {}}, member.function));
    }
    return places;
  };
  const auto lhs = places_in(result.lhs);
  const auto rhs = places_in(result.rhs);
  for (size_t i = 0; i < std::min(lhs.size(), rhs.size()); ++i) {
    result.functions.push_back({lhs[i].first, rhs[i].first, {lhs[i].second, rhs[i].second}});
  }
}

}  // namespace irlens
