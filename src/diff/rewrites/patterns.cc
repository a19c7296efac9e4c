#include "diff/rewrites/patterns.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "diff/match/alignment.h"
#include "diff/match/sketch.h"

namespace irlens {
namespace {

// A place is an exception if at least this many keep the rule for each one that breaks it. With
// fewer, the deviation is more likely a parameter, and is listed as a value.
constexpr size_t kConformingPerException = 7;
// But a single place that deviates is an exception to as few as this many.
constexpr size_t kFewestConforming = 3;

constexpr size_t kUsualVariableCount = 32;

using Members = std::vector<uint32_t>;

bool IsVariable(const Term& term) { return term.kind >= Term::Kind::kVariable; }

// The text with its numbers, strings and names left blank, but with the wiring of the variables on
// the right. So `f(a, a)` never shares a form with `f(a, b)`.
uint64_t ShapeOf(const Instance& instance) {
  uint64_t shape = 0;
  // All that is removed follows from the left side, whatever it looks like.
  if (instance.terms[kRight].empty()) return shape;
  std::unordered_map<uint64_t, uint32_t> first_mentions(kUsualVariableCount);
  uint32_t position = 0;
  for (const Side side : kSides) {
    for (const Term& term : instance.terms[side]) {
      shape =
          Blend(shape, term.kind == Term::Kind::kFixed ? term.key : static_cast<int>(term.kind));
      ++position;
      if (!IsVariable(term)) continue;
      const uint32_t first = first_mentions.try_emplace(term.key, position).first->second;
      if (side == kRight) shape = Blend(shape, first);
    }
    shape = Blend(shape, side);
  }
  return shape;
}

// 0 unless making the replacements everywhere on the left gives the right.
uint64_t SubstitutionOf(const Instance& instance) {
  if (instance.replacements.empty()) return 0;
  std::span<const Term> left = instance.terms[kLeft];
  std::span<const Term> right = instance.terms[kRight];
  const auto starts_with = [](std::span<const Term> text, std::span<const Term> start) {
    return start.size() <= text.size() &&
           std::ranges::equal(text.first(start.size()), start, {}, &Term::key, &Term::key);
  };
  while (!left.empty()) {
    Both<std::span<const Term>> step{left.first(1), left.first(1)};
    for (const auto& [from, to] : instance.replacements) {
      if (starts_with(left, from)) step = {from, to};
    }
    if (!starts_with(right, step[kRight])) return 0;
    left = left.subspan(step[kLeft].size());
    right = right.subspan(step[kRight].size());
  }
  uint64_t sum = 0;
  for (const Both<Terms>& replacement : instance.replacements) {
    uint64_t digest = 0;
    for (const Side side : kSides) {
      for (const Term& term : replacement[side]) digest = Blend(digest, term.spelling);
      digest = Blend(digest, side);
    }
    sum += digest;
  }
  return right.empty() ? sum : 0;
}

// How a reader of one instance would guess its right side from its left.
class Rule {
 public:
  explicit Rule(const Instance& shown)
      : shown_(shown), sources_(shown.terms[kRight].size(), kNoIndex) {
    Both<std::vector<uint64_t>> keys;
    for (const Side side : kSides) {
      for (const Term& term : shown.terms[side]) keys[side].push_back(term.key);
    }
    std::unordered_map<uint64_t, uint32_t> first_on_left;
    for (uint32_t i = 0; i < keys[kLeft].size(); ++i) first_on_left.emplace(keys[kLeft][i], i);
    for (uint32_t j = 0; j < keys[kRight].size(); ++j) {
      const auto found = first_on_left.find(keys[kRight][j]);
      if (found != first_on_left.end()) sources_[j] = found->second;
      const Term::Kind kind = shown.terms[kRight][j].kind;
      if (kind != Term::Kind::kFixed && kind != Term::Kind::kLocal) blanks_.push_back(j);
    }
    for (const auto& [i, j] : AlignEqualKeys(keys[kLeft], keys[kRight])) sources_[j] = i;
  }

  // The positions on the right at which instances of one shape can differ.
  [[nodiscard]] const std::vector<uint32_t>& blanks() const { return blanks_; }

  [[nodiscard]] bool Holds(const Instance& instance, uint32_t position) const {
    const Term& term = instance.terms[kRight][position];
    return sources_[position] == kNoIndex
               ? term.spelling == shown_.terms[kRight][position].spelling
               : term.key == instance.terms[kLeft][sources_[position]].key;
  }

 private:
  const Instance& shown_;
  // For each right term, the left one that it copies.
  std::vector<uint32_t> sources_;
  std::vector<uint32_t> blanks_;
};

class FormFinder {
 public:
  explicit FormFinder(std::span<const Instance* const> instances) : instances_(instances) {}

  std::vector<Form> Run() {
    std::vector<uint64_t> shapes;
    std::map<uint64_t, Members> by_substitution;
    for (uint32_t i = 0; i < instances_.size(); ++i) {
      shapes.push_back(instances_.size() > 1 ? ShapeOf(*instances_[i]) : 0);
      by_substitution[SubstitutionOf(*instances_[i])].push_back(i);
    }
    std::map<uint64_t, Members> by_shape;
    for (auto& [substitution, members] : by_substitution) {
      const auto differs = [&, first = members[0]](uint32_t i) {
        return shapes[i] != shapes[first];
      };
      if (substitution != 0 && std::ranges::any_of(members, differs)) {
        forms_.push_back({std::move(members), true});
      } else {
        for (const uint32_t i : members) by_shape[shapes[i]].push_back(i);
      }
    }
    for (auto& [shape, members] : by_shape) {
      std::ranges::sort(members);
      for (bool is_exception = false; !members.empty(); is_exception = true)
        members = AddForm(std::move(members), is_exception);
    }
    std::ranges::sort(
        forms_, {}, [](const Form& form) { return std::pair(form.is_exception, form.members[0]); });
    return std::move(forms_);
  }

 private:
  [[nodiscard]] Members Breaking(const Rule& rule, const Members& members,
                                 uint32_t position) const {
    Members breaking;
    for (const uint32_t i : members) {
      if (!rule.Holds(*instances_[i], position)) breaking.push_back(i);
    }
    return breaking;
  }

  // The first is shown, unless it is the odd one out.
  void ChooseFirst(Members& members) const {
    if (members.size() <= kFewestConforming) return;
    const Rule first(*instances_[members[0]]);
    const Rule second(*instances_[members[1]]);
    const bool is_odd = std::ranges::any_of(first.blanks(), [&](uint32_t position) {
      return Breaking(second, members, position) == Members{members[0]};
    });
    if (is_odd) std::swap(members[0], members[1]);
  }

  // Gives back the exceptions, which are fewer than half of the members.
  Members AddForm(Members members, bool is_exception) {
    if (members.size() == 1 || instances_[members[0]]->terms[kRight].empty()) {
      forms_.push_back({std::move(members), false, {}, is_exception});
      return {};
    }
    ChooseFirst(members);
    const Rule rule(*instances_[members[0]]);
    std::set<uint32_t> exceptions;
    for (const uint32_t position : rule.blanks()) {
      const Members breaking = Breaking(rule, members, position);
      const size_t conforming = members.size() - breaking.size();
      if (conforming >=
          (breaking.size() == 1 ? kFewestConforming : kConformingPerException * breaking.size()))
        exceptions.insert(breaking.begin(), breaking.end());
    }
    if (kFewestConforming * exceptions.size() > members.size() - exceptions.size())
      exceptions.clear();
    std::erase_if(members, [&](uint32_t i) { return exceptions.contains(i); });

    Form form{{}, false, {}, is_exception};
    std::map<uint64_t, size_t> hole_by_values;
    for (const uint32_t position : rule.blanks()) {
      if (Breaking(rule, members, position).empty()) continue;
      uint64_t values = 0;
      for (const uint32_t i : members)
        values = Blend(values, instances_[i]->terms[kRight][position].spelling);
      const auto [hole, is_new] = hole_by_values.try_emplace(values, form.holes.size());
      if (is_new) form.holes.emplace_back();
      form.holes[hole->second].push_back(position);
    }
    form.members = std::move(members);
    forms_.push_back(std::move(form));
    return {exceptions.begin(), exceptions.end()};
  }

  std::span<const Instance* const> instances_;
  std::vector<Form> forms_;
};

}  // namespace

std::vector<Form> FindForms(std::span<const Instance* const> instances) {
  return FormFinder(instances).Run();
}

}  // namespace irlens
