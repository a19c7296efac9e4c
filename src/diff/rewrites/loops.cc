#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "diff/groups.h"
#include "diff/rewrites/restructuring.h"
#include "graph/describe.h"
#include "graph/text.h"

namespace irlens {
namespace {

// As in the matching: scheduled kernels nest about 15 deep, and a limit keeps each climb O(1).
constexpr int kMostLevelsClimbed = 32;
// Copies of a statement differ in their indices, and so in about half of their nodes. Unrelated
// statements of one type score about 0.2.
constexpr float kLikenessOfCopies = 0.35F;
// A copy is compared with so many statements of the body.
constexpr size_t kMostOriginals = 16;
// More would not fit on a line.
constexpr size_t kMostLoopsNamed = 8;

// The loops that one step touched, and the changes that go with them.
struct Cluster {
  Both<StatementList> loops;
  std::vector<uint32_t> changes;
  // The left statement that moved, if one did.
  StatementId moved = kNoIndex;
  bool has_copies = false;
};

class LoopFinder {
 public:
  LoopFinder(Shapes& shapes, const DiffResult& result, const FunctionPair& pair)
      : shapes_(shapes),
        result_(result),
        pair_(pair),
        trees_(pair.matching.trees),
        change_of_(ChangesByStatement(result, pair)),
        groups_(pair.last_change - pair.first_change),
        is_taken_(pair.last_change - pair.first_change) {}

  void Run(std::vector<Restructuring>& found) {
    for (uint32_t i = pair_.first_change; i < pair_.last_change; ++i) {
      JoinLoopsOf(result_.changes[i]);
      for (const Consequence& consequence : result_.changes[i].consequences)
        JoinLoopsOf(consequence);
    }
    JoinCopies();
    for (Cluster& cluster : Clusters()) {
      if (std::optional<Theme> theme = ThemeOf(cluster))
        Add({*std::move(theme), std::move(cluster.changes)}, found);
    }
    FindReorderings(found);
  }

 private:
  [[nodiscard]] bool IsLoop(Side side, StatementId id) const {
    const Type* type = shapes_.graph().FindType(trees_[side][id].value);
    return type != nullptr && shapes_.outline().Of(*type).is_loop && trees_[side][id].is_container;
  }

  [[nodiscard]] std::optional<int64_t> TripCount(Side side, StatementId id) const {
    return shapes_.outline().words().TripCount(trees_[side][id].value);
  }

  // Only one side has it, it has moved, or it may run another number of times.
  [[nodiscard]] bool IsRebuilt(Side side, StatementId id) const {
    if (id == kNoIndex || change_of_[side][id] == kNoIndex || !IsLoop(side, id)) return false;
    const Statement& loop = trees_[side][id];
    if (loop.is_lone()) return loop.is_wrapper;
    if (!IsLoop(Other(side), loop.partner)) return false;
    const std::optional<int64_t> count = TripCount(side, id);
    return loop.placement == Placement::kMoved ||
           (loop.head != trees_[Other(side)][loop.partner].head &&
            (!count || count != TripCount(Other(side), loop.partner)));
  }

  void Join(uint32_t a, uint32_t b) {
    groups_.Join(a - pair_.first_change, b - pair_.first_change);
  }

  // Rebuilt loops belong together if one statement that differs uses their variables.
  void JoinLoopsOf(const Edit& edit) {
    if (edit.differences.empty() || edit.statement[kLeft] == kNoIndex) return;
    uint32_t first = kNoIndex;
    Both<StatementId> outermost{kNoIndex, kNoIndex};
    for (const Side side : kSides) {
      for (const VariableId used : trees_[side].UsedBy(edit.statement[side])) {
        const StatementId loop = trees_[side].variables[used].definer;
        if (!IsRebuilt(side, loop)) continue;
        if (first == kNoIndex) first = change_of_[side][loop];
        Join(first, change_of_[side][loop]);
        outermost[side] = std::min(outermost[side], loop);
      }
    }
    if (first == kNoIndex) return;
    const uint32_t own = change_of_[kLeft][edit.statement[kLeft]];
    if (own != kNoIndex) users_.emplace_back(own, first);
    // A block that moved into other loops has its own rebuilt around it.
    for (const Side side : kSides) {
      StatementId outer = edit.statement[side];
      for (int up = 0; up < kMostLevelsClimbed && outer != 0 && outer >= outermost[side]; ++up) {
        if (trees_[side][outer].placement == Placement::kMoved &&
            change_of_[side][outer] != kNoIndex)
          Join(first, change_of_[side][outer]);
        outer = trees_[side][outer].parent;
      }
    }
  }

  // The removed loops directly around a left statement, joined. Gives the change of the outermost.
  uint32_t RemovedLoopsAround(StatementId id) {
    uint32_t found = kNoIndex;
    for (int up = 0; up < kMostLevelsClimbed; ++up) {
      id = trees_[kLeft][id].parent;
      if (id == kNoIndex || !trees_[kLeft][id].is_wrapper) break;
      if (!IsLoop(kLeft, id)) continue;
      if (found != kNoIndex) Join(found, change_of_[kLeft][id]);
      found = change_of_[kLeft][id];
    }
    return found;
  }

  // One statement of an unrolled body has several partners. The matching names one of them, and
  // the others are the added statements around that one which are like it.
  void JoinCopies() {
    const StatementTree& tree = trees_[kRight];
    std::map<StatementId, StatementList> siblings;
    for (StatementId id = 1; id < tree.size(); ++id) siblings[tree[id].parent].push_back(id);
    for (const auto& [parent, list] : siblings) {
      if (std::ranges::none_of(list, [&](StatementId id) { return tree[id].is_lone(); })) continue;
      std::map<uint32_t, std::vector<Sketch>> originals;
      std::vector<uint32_t> loops(list.size(), kNoIndex);
      for (size_t i = 0; i < list.size(); ++i) {
        if (tree[list[i]].is_lone()) continue;
        loops[i] = RemovedLoopsAround(tree[list[i]].partner);
        if (loops[i] != kNoIndex && originals[loops[i]].size() < kMostOriginals)
          originals[loops[i]].push_back(shapes_.SketchOfHeader(tree[list[i]].value));
      }
      for (size_t begin = 0, end = 0; begin < list.size(); begin = end + 1) {
        for (end = begin; end < list.size() && tree[list[end]].is_lone();) ++end;
        const Both<uint32_t> beside{begin > 0 ? loops[begin - 1] : kNoIndex,
                                    end < list.size() ? loops[end] : kNoIndex};
        if (beside != Both<uint32_t>{kNoIndex, kNoIndex})
          JoinCopiesIn(std::span(list).subspan(begin, end - begin), beside, originals);
      }
    }
  }

  void JoinCopiesIn(std::span<const StatementId> added, Both<uint32_t> loops,
                    std::map<uint32_t, std::vector<Sketch>>& originals) {
    const StatementTree& tree = trees_[kRight];
    uint32_t best = kNoIndex;
    for (size_t i = 0; i < added.size(); ++i) {
      if (tree[added[i]].is_wrapper) continue;
      // Another statement over the same variables is another copy, and needs no sketch.
      const bool is_like_last =
          best != kNoIndex && !tree.UsedBy(added[i]).empty() &&
          std::ranges::equal(tree.UsedBy(added[i]), tree.UsedBy(added[i - 1]));
      if (!is_like_last) {
        const Sketch sketch = shapes_.SketchOfHeader(tree[added[i]].value);
        float most = kLikenessOfCopies;
        best = kNoIndex;
        for (const uint32_t loop : loops) {
          for (const Sketch& original : originals[loop]) {
            if (sketch.Likeness(original) <= most) continue;
            most = sketch.Likeness(original);
            best = loop;
          }
        }
      }
      if (best != kNoIndex) copies_.emplace_back(change_of_[kRight][added[i]], best);
    }
  }

  std::vector<Cluster> Clusters() {
    std::map<uint32_t, Cluster> by_group;
    const auto cluster_of = [&](uint32_t change) -> Cluster& {
      return by_group[groups_.Of(change - pair_.first_change)];
    };
    for (uint32_t i = pair_.first_change; i < pair_.last_change; ++i) {
      const Change& change = result_.changes[i];
      const bool has_moved = change.kind == Change::Kind::kMoved &&
                             trees_[kLeft][change.statement[kLeft]].placement == Placement::kMoved;
      bool is_rebuilt = false;
      for (const Side side : kSides) {
        if (change.statement[side] == 0 || !IsRebuilt(side, change.statement[side])) continue;
        cluster_of(i).loops[side].push_back(change.statement[side]);
        is_rebuilt = true;
      }
      if (!is_rebuilt && !has_moved) continue;
      cluster_of(i).changes.push_back(i);
      if (has_moved) cluster_of(i).moved = std::min(cluster_of(i).moved, change.statement[kLeft]);
    }
    for (const auto& [change, loop] : users_) cluster_of(loop).changes.push_back(change);
    for (const auto& [change, loop] : copies_) {
      cluster_of(loop).changes.push_back(change);
      cluster_of(loop).has_copies = true;
    }
    std::vector<Cluster> clusters;
    for (auto& [group, cluster] : by_group) {
      for (StatementList& loops : cluster.loops) std::ranges::sort(loops);
      clusters.push_back(std::move(cluster));
    }
    return clusters;
  }

  // "i (16), j (4)".
  [[nodiscard]] std::string NamesOf(Side side, const StatementList& loops, bool with_counts) const {
    std::string text;
    for (size_t i = 0; i < std::min(loops.size(), kMostLoopsNamed); ++i) {
      const std::span<const VariableId> defined = trees_[side].DefinedBy(loops[i]);
      const Value variable = defined.empty() ? Value() : trees_[side].variables[defined[0]].node;
      text += Concat(i > 0 ? ", " : "", Printable(NameOf(shapes_.graph(), variable).value_or("_")));
      if (const auto count = TripCount(side, loops[i]); count && with_counts)
        text += Concat(" (", *count, ')');
    }
    const size_t unnamed = loops.size() - std::min(loops.size(), kMostLoopsNamed);
    return unnamed > 0 ? Concat(text, " and ", unnamed, " more") : text;
  }

  // How often the innermost of some nested loops runs its body, if that is known.
  [[nodiscard]] std::optional<int64_t> Iterations(Side side, const StatementList& loops) const {
    int64_t product = 1;
    for (const StatementId loop : loops) {
      const std::optional<int64_t> count = TripCount(side, loop);
      if (!count || __builtin_mul_overflow(product, *count, &product)) return std::nullopt;
    }
    return product;
  }

  [[nodiscard]] bool AreNested(Side side, const StatementList& loops) const {
    return std::ranges::all_of(loops,
                               [&](StatementId id) { return trees_[side][id].end > loops.back(); });
  }

  // It is known by what its loops hold, and by the first loop around it that was there before.
  [[nodiscard]] Theme MoveTheme(StatementId moved) const {
    StatementId held = moved;
    while (IsLoop(kLeft, held) && HoldsOnlyNext(trees_[kLeft], held)) ++held;
    StatementId outer = trees_[kRight][trees_[kLeft][moved].partner].parent;
    for (int up = 0; up < kMostLevelsClimbed && outer != 0 && trees_[kRight][outer].is_lone(); ++up)
      outer = trees_[kRight][outer].parent;
    const std::string subject =
        shapes_.outline().words().ForStatement(trees_[kLeft][held].value).value_or("a statement");
    const std::string where =
        IsLoop(kRight, outer) ? " into loop " + NamesOf(kRight, {outer}, false) : "";
    return {RewriteKind::kMove, "a statement moved, with its loops rebuilt",
            Concat(subject, " moved", where, ", with its loops rebuilt")};
  }

  [[nodiscard]] std::optional<Theme> ThemeOf(const Cluster& cluster) const {
    const auto& [left, right] = cluster.loops;
    if (left.empty() && right.empty()) return std::nullopt;
    const std::string subject =
        Concat(left.size() == 1 ? "loop " : "loops ", NamesOf(kLeft, left, true));
    if (cluster.has_copies && right.empty())
      return Theme{RewriteKind::kUnroll, Count(left.size(), "loop") + " unrolled",
                   subject + " unrolled"};
    if (cluster.moved != kNoIndex)
      return cluster.changes.size() > 1 ? std::optional(MoveTheme(cluster.moved)) : std::nullopt;
    if (left.empty() || right.empty() || left.size() == right.size()) return std::nullopt;
    const bool is_split = right.size() > left.size();
    const auto [before, after] = std::pair(Iterations(kLeft, left), Iterations(kRight, right));
    const bool is_one_step =
        AreNested(kLeft, left) && AreNested(kRight, right) &&
        (left.size() == 1 || right.size() == 1 || !before || !after || before == after);
    if (!is_one_step) {
      return Theme{RewriteKind::kEdit, std::string(kLoopsRebuilt),
                   Concat(subject, " rebuilt as ", NamesOf(kRight, right, true))};
    }
    // A wrong factor is the likeliest slip in a split or a fusion.
    const bool is_uneven = before && after && before != after;
    const std::string verb = is_split ? " split into " : " fused into ";
    return Theme{is_split ? RewriteKind::kSplit : RewriteKind::kFuse,
                 Concat(is_split ? "loops split" : "loops fused",
                        is_uneven ? ", with another number of iterations" : ""),
                 Concat(subject, verb, NamesOf(kRight, right, true),
                        is_uneven ? Concat(", with ", *after, " iterations for ", *before) : "")};
  }

  void Add(Restructuring restructuring, std::vector<Restructuring>& found) {
    std::ranges::sort(restructuring.changes);
    std::erase_if(restructuring.changes, [&](uint32_t change) {
      const bool was_taken = is_taken_[change - pair_.first_change];
      is_taken_[change - pair_.first_change] = true;
      return was_taken;
    });
    if (!restructuring.changes.empty()) found.push_back(std::move(restructuring));
  }

  // The loops may be a perfect nest on either side.
  void FindReorderings(std::vector<Restructuring>& found) {
    for (const Side side : kSides) {
      const StatementTree& tree = trees_[side];
      StatementList nest;
      for (StatementId id = 1; id < tree.size(); ++id) {
        if (!tree[id].is_container) continue;
        if (!tree[id].is_lone()) nest.push_back(id);
        if (!HoldsOnlyNext(tree, id)) AddReordering(side, std::exchange(nest, {}), found);
      }
    }
  }

  void AddReordering(Side side, const StatementList& nest, std::vector<Restructuring>& found) {
    std::vector<uint32_t> changes;
    Both<StatementList> loops;
    loops[side] = nest;
    for (const StatementId id : nest) {
      loops[Other(side)].push_back(trees_[side][id].partner);
      if (trees_[side][id].placement == Placement::kReordered && change_of_[side][id] != kNoIndex)
        changes.push_back(change_of_[side][id]);
    }
    if (changes.empty() || std::ranges::is_sorted(loops[Other(side)])) return;
    std::ranges::sort(loops[Other(side)]);
    // The loops at either end that kept their places are left out.
    auto& [before, after] = loops;
    for (int end = 0; end < 2; ++end) {
      for (; trees_[kLeft][before.back()].partner == after.back(); after.pop_back())
        before.pop_back();
      for (StatementList& each : loops) std::ranges::reverse(each);
    }
    Add({{RewriteKind::kReorder, "loops reordered",
          Concat("loops ", NamesOf(kLeft, before, false), " reordered to ",
                 NamesOf(kRight, after, false))},
         changes},
        found);
  }

  Shapes& shapes_;
  const DiffResult& result_;
  const FunctionPair& pair_;
  const Both<StatementTree>& trees_;
  Both<std::vector<uint32_t>> change_of_;
  // These two go by a change's position among the pair's.
  Groups groups_;
  std::vector<bool> is_taken_;
  // Each is a change, and the change of a loop that it goes with.
  std::vector<std::pair<uint32_t, uint32_t>> users_;
  std::vector<std::pair<uint32_t, uint32_t>> copies_;
};

}  // namespace

void FindLoopRestructurings(Shapes& shapes, const DiffResult& result, const FunctionPair& pair,
                            std::vector<Restructuring>& found) {
  if (pair.matching.trees[kLeft].size() > 1) LoopFinder(shapes, result, pair).Run(found);
}

}  // namespace irlens
