#include "diff/function_matcher.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <tuple>

#include "diff/pairing.h"
#include "structural/equal.h"
#include "structural/fingerprint.h"

namespace irlens {
namespace {

// Kernels of one model have much in common, so the bar is high.
constexpr float kLeastLikeness = 0.75F;
constexpr size_t kMostTrials = 4'000'000;

class Matcher {
 public:
  Matcher(Shapes& shapes, Value lhs_module, Value rhs_module)
      : graph_(shapes.graph()),
        shapes_(shapes),
        members_{MembersByName(graph_, lhs_module), MembersByName(graph_, rhs_module)},
        matches_(members_[kLeft].size()),
        is_taken_(members_[kRight].size()) {
    for (size_t i = 0; i < matches_.size(); ++i) matches_[i].lhs = members_[kLeft][i];
  }

  ModuleMatch Run() {
    CompareOptions options = shapes_.view().options();
    PairNamesakes([&](Value lhs, Value rhs) { return StructuralEqual(graph_, lhs, rhs, options); });
    for (MemberMatch& match : matches_) match.is_unchanged = match.rhs.has_value();
    options.map_free_vars = options.map_key_vars = true;
    options.ignore_attrs.emplace_back(shapes_.outline().symbol_attribute());
    PairByContent(options);
    PairNamesakes([](Value, Value) { return true; });
    const bool is_coarse = !PairByLikeness();
    for (const size_t j : Unpaired(kRight)) matches_.push_back({std::nullopt, members_[kRight][j]});
    return {std::move(matches_), is_coarse};
  }

 private:
  [[nodiscard]] std::vector<size_t> Unpaired(Side side) const {
    std::vector<size_t> indices;
    for (size_t i = 0; i < members_[side].size(); ++i) {
      if (side == kLeft ? !matches_[i].rhs : !is_taken_[i]) indices.push_back(i);
    }
    return indices;
  }

  void Pair(size_t lhs, size_t rhs) {
    matches_[lhs].rhs = members_[kRight][rhs];
    is_taken_[rhs] = true;
  }

  [[nodiscard]] std::optional<size_t> FreeNamesake(size_t lhs) const {
    const auto name_of = [&](const Member& member) { return graph_.BytesOf(member.name); };
    const std::string_view name = name_of(members_[kLeft][lhs]);
    const auto found = std::ranges::lower_bound(members_[kRight], name, {}, name_of);
    const auto index = static_cast<size_t>(found - members_[kRight].begin());
    if (found == members_[kRight].end() || name_of(*found) != name || is_taken_[index])
      return std::nullopt;
    return index;
  }

  void PairNamesakes(const std::function<bool(Value, Value)>& accepts) {
    for (const size_t i : Unpaired(kLeft)) {
      const std::optional<size_t> j = FreeNamesake(i);
      if (j && accepts(members_[kLeft][i].function, members_[kRight][*j].function)) Pair(i, *j);
    }
  }

  void PairByContent(const CompareOptions& options) {
    const std::vector<size_t> left = Unpaired(kLeft);
    const std::vector<size_t> right = Unpaired(kRight);
    // One changed function is the usual case, and has nothing to be mistaken for.
    if (left.empty() || right.empty() ||
        (left.size() == 1 && right.size() == 1 && FreeNamesake(left[0])))
      return;
    std::array<std::map<size_t, Digest>, 2> digests;
    for (const Side side : {kLeft, kRight}) {
      for (const size_t i : side == kLeft ? left : right)
        digests[side][i] = Fingerprint(graph_, members_[side][i].function, options);
    }
    for (const size_t i : left) {
      const std::optional<size_t> j = FreeNamesake(i);
      if (j && digests[kLeft][i] == digests[kRight][*j]) Pair(i, *j);
    }
    std::multimap<Digest, size_t> by_digest;
    for (const size_t j : Unpaired(kRight)) by_digest.emplace(digests[kRight][j], j);
    for (const size_t i : Unpaired(kLeft)) {
      const auto found = by_digest.lower_bound(digests[kLeft][i]);
      if (found == by_digest.end() || found->first != digests[kLeft][i]) continue;
      Pair(i, found->second);
      by_digest.erase(found);
    }
  }

  // False when there are too many to try.
  bool PairByLikeness() {
    const std::vector<size_t> left = Unpaired(kLeft);
    const std::vector<size_t> right = Unpaired(kRight);
    if (left.empty() || right.empty()) return true;
    if (left.size() > kMostTrials / right.size()) return false;
    std::vector<Sketch> sketches;
    sketches.reserve(right.size());
    for (const size_t j : right) sketches.push_back(shapes_.SketchOf(members_[kRight][j].function));
    std::vector<std::tuple<float, size_t, size_t>> candidates;
    for (const size_t i : left) {
      const Sketch sketch = shapes_.SketchOf(members_[kLeft][i].function);
      for (size_t k = 0; k < right.size(); ++k) {
        const float likeness = sketch.Likeness(sketches[k]);
        if (likeness >= kLeastLikeness) candidates.emplace_back(-likeness, i, right[k]);
      }
    }
    std::ranges::sort(candidates);
    for (const auto& [likeness, i, j] : candidates) {
      if (!matches_[i].rhs && !is_taken_[j]) Pair(i, j);
    }
    return true;
  }

  const Graph& graph_;
  Shapes& shapes_;
  std::array<std::vector<Member>, 2> members_;
  // By left index.
  std::vector<MemberMatch> matches_;
  std::vector<bool> is_taken_;
};

}  // namespace

ModuleMatch MatchFunctions(Shapes& shapes, Value lhs_module, Value rhs_module) {
  return Matcher(shapes, lhs_module, rhs_module).Run();
}

}  // namespace irlens
