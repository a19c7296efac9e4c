#include "diff/match/functions.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "structural/equal.h"
#include "structural/fingerprint.h"

namespace irlens {
namespace {

// Unrelated kernels of one model reach a likeness of about a half, through their loops and types.
constexpr float kLeastLikeness = 0.7F;
// A kernel with a few edits scores above this, and one that was fused with others below. Only such
// a function can take the place of a namesake, and only if it is clearly more alike.
constexpr float kLikenessOverName = 0.85F;
constexpr float kNamesakeBonus = 0.1F;
// Below the half that any two kernels reach, a namesake has nothing in common but its name.
constexpr float kLikenessOfStrangers = 0.4F;
// About a tenth of a second.
constexpr size_t kMostTrials = 4'000'000;

class SymbolMatcher {
 public:
  SymbolMatcher(Shapes& shapes, Both<std::vector<Symbol>> symbols)
      : graph_(shapes.graph()),
        shapes_(shapes),
        symbols_(std::move(symbols)),
        matches_(symbols_[kLeft].size()),
        partners_{std::vector<uint32_t>(symbols_[kLeft].size(), kNoIndex),
                  std::vector<uint32_t>(symbols_[kRight].size(), kNoIndex)} {}

  ScopeMatch Run() {
    for (const uint32_t i : Lone(kLeft)) PairIfUnchanged(i);
    // One changed function is the usual case, and has nothing to be mistaken for.
    const std::vector<uint32_t> left = Lone(kLeft);
    const bool is_plain = left.size() == 1 && Lone(kRight).size() == 1 && LoneNamesake(left[0]);
    if (!is_plain) PairByContent();
    const bool is_coarse = !is_plain && !PairByLikeness();
    for (const uint32_t i : Lone(kLeft)) {
      if (const std::optional<uint32_t> j = LoneNamesake(i)) Pair(i, *j);
    }
    for (size_t i = 0; i < matches_.size(); ++i) {
      matches_[i].symbols[kLeft] = std::move(symbols_[kLeft][i]);
      if (partners_[kLeft][i] != kNoIndex)
        matches_[i].symbols[kRight] = symbols_[kRight][partners_[kLeft][i]];
    }
    for (size_t j = 0; j < symbols_[kRight].size(); ++j) {
      if (partners_[kRight][j] == kNoIndex) matches_.push_back({{{{}, symbols_[kRight][j]}}});
    }
    return {std::move(matches_), is_coarse};
  }

 private:
  [[nodiscard]] std::vector<uint32_t> Lone(Side side, bool with_scopes = true) const {
    std::vector<uint32_t> indices;
    for (uint32_t i = 0; i < symbols_[side].size(); ++i) {
      if (partners_[side][i] == kNoIndex && (with_scopes || !symbols_[side][i].is_scope))
        indices.push_back(i);
    }
    return indices;
  }

  void Pair(uint32_t lhs, uint32_t rhs) {
    partners_[kLeft][lhs] = rhs;
    partners_[kRight][rhs] = lhs;
  }

  [[nodiscard]] std::optional<uint32_t> LoneNamesake(uint32_t lhs) const {
    const Symbol& symbol = symbols_[kLeft][lhs];
    const auto found = std::ranges::lower_bound(symbols_[kRight], symbol.name, {}, &Symbol::name);
    const auto index = static_cast<uint32_t>(found - symbols_[kRight].begin());
    const bool is_there = found != symbols_[kRight].end() && found->name == symbol.name &&
                          found->is_scope == symbol.is_scope;
    return is_there && partners_[kRight][index] == kNoIndex ? std::optional(index) : std::nullopt;
  }

  void PairIfUnchanged(uint32_t lhs) {
    const std::optional<uint32_t> rhs = LoneNamesake(lhs);
    if (!rhs) return;
    if (!symbols_[kLeft][lhs].is_scope) {
      matches_[lhs].if_equal =
          PairsIfEqual(graph_, symbols_[kLeft][lhs].value, symbols_[kRight][*rhs].value,
                       shapes_.view().options(), {}, &shapes_.constants());
      if (!matches_[lhs].if_equal) return;
    }
    Pair(lhs, *rhs);
  }

  // A shape is blind to variables and to the names of callees, so it finds a caller that was
  // renamed with its callee. Where several have one shape, the fingerprint is asked first.
  void PairByContent() {
    std::map<uint64_t, Both<std::vector<uint32_t>>> by_shape;
    for (const Side side : kSides) {
      for (const uint32_t i : Lone(side, false))
        by_shape[shapes_.Of(symbols_[side][i].value)][side].push_back(i);
    }
    CompareOptions options = shapes_.view().options();
    options.map_free_vars = options.map_key_vars = true;
    options.ignore_attrs.emplace_back(shapes_.outline().symbol_attribute());
    Constants constants(graph_);
    for (const auto& [shape, alike] : by_shape) {
      if (alike[kLeft].empty() || alike[kRight].empty()) continue;
      if (alike[kLeft].size() > 1 || alike[kRight].size() > 1) {
        std::map<Digest, Both<std::vector<uint32_t>>> by_fingerprint;
        for (const Side side : kSides) {
          for (const uint32_t i : alike[side])
            by_fingerprint[Fingerprint(graph_, symbols_[side][i].value, options, &constants)][side]
                .push_back(i);
        }
        for (const auto& [fingerprint, equal] : by_fingerprint) PairNamesakesThenInOrder(equal);
      }
      PairNamesakesThenInOrder(alike);
    }
  }

  void PairNamesakesThenInOrder(const Both<std::vector<uint32_t>>& group) {
    for (const uint32_t i : group[kLeft]) {
      const std::optional<uint32_t> j = LoneNamesake(i);
      if (partners_[kLeft][i] == kNoIndex && j && std::ranges::binary_search(group[kRight], *j))
        Pair(i, *j);
    }
    auto j = group[kRight].begin();
    for (const uint32_t i : group[kLeft]) {
      while (j != group[kRight].end() && partners_[kRight][*j] != kNoIndex) ++j;
      if (j != group[kRight].end() && partners_[kLeft][i] == kNoIndex) Pair(i, *j);
    }
  }

  // False when there are too many to try.
  bool PairByLikeness() {
    const Both<std::vector<uint32_t>> lone{Lone(kLeft, false), Lone(kRight, false)};
    if (lone[kLeft].empty() || lone[kRight].empty()) return true;
    if (lone[kLeft].size() > kMostTrials / lone[kRight].size()) return false;
    Both<std::vector<Sketch>> sketches;
    Both<std::vector<bool>> is_spoken_for;
    for (const Side side : kSides) {
      sketches[side].resize(symbols_[side].size());
      is_spoken_for[side].resize(symbols_[side].size());
      for (const uint32_t i : lone[side])
        sketches[side][i] = shapes_.SketchOfFunction(symbols_[side][i].value);
    }
    for (const uint32_t i : lone[kLeft]) {
      const std::optional<uint32_t> j = LoneNamesake(i);
      if (j && sketches[kLeft][i].Likeness(sketches[kRight][*j]) > kLikenessOfStrangers)
        is_spoken_for[kLeft][i] = is_spoken_for[kRight][*j] = true;
    }
    std::vector<std::tuple<float, uint32_t, uint32_t>> candidates;
    for (const uint32_t i : lone[kLeft]) {
      const std::optional<uint32_t> namesake = LoneNamesake(i);
      for (const uint32_t j : lone[kRight]) {
        const float likeness =
            sketches[kLeft][i].Likeness(sketches[kRight][j]) + (namesake == j ? kNamesakeBonus : 0);
        const bool has_rival =
            namesake != j && (is_spoken_for[kLeft][i] || is_spoken_for[kRight][j]);
        if (likeness >= (has_rival ? kLikenessOverName : kLeastLikeness))
          candidates.emplace_back(-likeness, i, j);
      }
    }
    std::ranges::sort(candidates);
    for (const auto& [likeness, i, j] : candidates) {
      if (partners_[kLeft][i] == kNoIndex && partners_[kRight][j] == kNoIndex) Pair(i, j);
    }
    return true;
  }

  const Graph& graph_;
  Shapes& shapes_;
  Both<std::vector<Symbol>> symbols_;
  // By left index.
  std::vector<SymbolMatch> matches_;
  Both<std::vector<uint32_t>> partners_;
};

}  // namespace

ScopeMatch MatchSymbols(Shapes& shapes, Both<std::vector<Symbol>> symbols) {
  return SymbolMatcher(shapes, std::move(symbols)).Run();
}

}  // namespace irlens
