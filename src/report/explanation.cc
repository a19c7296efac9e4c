#include "report/explanation.h"

#include <algorithm>
#include <map>
#include <set>

#include "diff/groups.h"
#include "graph/text.h"
#include "report/themes.h"

namespace irlens {
namespace {

// More would not fit on a line.
constexpr size_t kMostThemesJoined = 3;

// The changes that share a line or a restructuring, and so are one place.
struct Spot {
  std::vector<uint32_t> changes;
  Theme theme = {};
  bool is_restructuring = false;
};

Theme Joined(std::span<const Theme> themes) {
  Theme joined = themes[0];
  for (size_t i = 1; i < std::min(themes.size(), kMostThemesJoined); ++i) {
    if (themes[i].general != themes[0].general) joined.general += "; " + themes[i].general;
    joined.particular += "; " + themes[i].particular;
    if (themes[i].kind != joined.kind && joined.kind <= RewriteKind::kRemove)
      joined.kind = RewriteKind::kEdit;
  }
  if (themes.size() > kMostThemesJoined) {
    joined.general += " and more";
    joined.particular += Concat(" and ", themes.size() - kMostThemesJoined, " more");
  }
  return joined;
}

// `text` is the one that the hunk's right terms lie in.
std::vector<HoleMark> HoleMarks(const Form& form, const Hunk& hunk, std::string_view text) {
  std::map<uint32_t, uint32_t> holes;
  for (uint32_t hole = 0; hole < form.holes.size(); ++hole) {
    for (const uint32_t position : form.holes[hole]) holes[position] = hole;
  }
  std::vector<HoleMark> marks;
  const Terms& terms = hunk.instance.terms[kRight];
  auto line = hunk.lines[kRight].begin();
  uint32_t column = 0;
  size_t done = 0;
  for (uint32_t i = 0; i < terms.size(); ++i) {
    const auto [begin, end] = terms[i].range;
    const bool is_break = begin == end;
    if (is_break) ++line;
    if (i == 0 || is_break) {
      column = 0;
      done = text.substr(0, begin).rfind('\n') + 1;
    }
    const uint32_t start = column + Utf16Length(text.substr(done, begin - done));
    column = start + Utf16Length(text.substr(begin, end - begin));
    done = end;
    if (holes.contains(i)) marks.push_back({{*line, start, column}, holes[i]});
  }
  return marks;
}

class Explainer {
 public:
  Explainer(const Graph& graph, const DiffResult& result, const Report& report,
            std::vector<Restructuring> restructurings)
      : graph_(graph),
        result_(result),
        report_(report),
        restructurings_(std::move(restructurings)),
        restructuring_of_(result.changes.size(), kNoIndex),
        hunk_of_(result.changes.size()) {}

  std::vector<Rewrite> Run() {
    std::map<std::pair<RewriteKind, std::string>, uint32_t> by_theme;
    std::vector<std::vector<Spot>> spots;
    std::vector<uint32_t> rewrite_of(result_.changes.size());
    for (Spot& spot : Spots()) {
      const uint32_t index =
          by_theme.try_emplace({spot.theme.kind, spot.theme.general}, spots.size()).first->second;
      if (index == spots.size()) spots.emplace_back();
      for (const uint32_t change : spot.changes) rewrite_of[change] = index;
      spots[index].push_back(std::move(spot));
    }
    std::vector<std::vector<uint32_t>> hunks(spots.size());
    for (uint32_t i = 0; i < report_.hunks.size(); ++i)
      hunks[rewrite_of[report_.hunks[i].cause]].push_back(i);
    std::vector<Rewrite> rewrites;
    rewrites.reserve(spots.size());
    for (size_t i = 0; i < spots.size(); ++i) rewrites.push_back(RewriteOf(spots[i], hunks[i]));
    std::ranges::stable_sort(rewrites, std::greater(),
                             [](const Rewrite& each) { return each.changes.size(); });
    return rewrites;
  }

 private:
  std::vector<Spot> Spots() {
    Groups groups(result_.changes.size());
    for (uint32_t i = 0; i < report_.hunks.size(); ++i) {
      for (const uint32_t change : report_.hunks[i].changes) {
        groups.Join(report_.hunks[i].cause, change);
        hunk_of_[change] = i;
      }
    }
    for (uint32_t i = 0; i < restructurings_.size(); ++i) {
      for (const uint32_t change : restructurings_[i].changes) {
        groups.Join(restructurings_[i].changes[0], change);
        restructuring_of_[change] = i;
      }
    }
    std::vector<Spot> spots(result_.changes.size());
    for (uint32_t i = 0; i < spots.size(); ++i) spots[groups.Of(i)].changes.push_back(i);
    std::erase_if(spots, [](const Spot& spot) { return spot.changes.empty(); });
    for (Spot& spot : spots) SetTheme(spot);
    return spots;
  }

  void SetTheme(Spot& spot) const {
    std::vector<Theme> themes;
    std::set<uint32_t> named;
    for (const uint32_t change : spot.changes) {
      const uint32_t index = restructuring_of_[change];
      if (index != kNoIndex && named.insert(index).second)
        themes.push_back(restructurings_[index].theme);
    }
    spot.is_restructuring = !themes.empty();
    std::set<std::string> attributes;
    for (size_t i = 0; !spot.is_restructuring && i < spot.changes.size(); ++i) {
      const uint32_t change = spot.changes[i];
      auto theme = AttributeThemeOf(graph_, result_, result_.changes[change]);
      if (!theme || report_.changes[change].plain.hidden) {
        themes.clear();
        break;
      }
      if (attributes.insert(theme->general).second) themes.push_back(*std::move(theme));
    }
    if (!themes.empty()) {
      spot.theme = Joined(themes);
      // Each nest of a scheduled kernel has a mixture of its own, and would be a rewrite of its
      // own.
      const auto is_other = [&](const Theme& each) { return each.general != themes[0].general; };
      if (spot.is_restructuring && themes[0].kind < RewriteKind::kUnroll &&
          std::ranges::any_of(themes, is_other))
        spot.theme.general = kLoopsRebuilt;
      // With a value to name, that says more than "changed".
      if (themes.size() == 1 && !spot.is_restructuring) AddValues(spot);
      return;
    }
    // Of the changes on one line, a new, lost or moved statement says most.
    const auto chief = std::ranges::find_if(spot.changes, [&](uint32_t change) {
      return result_.changes[change].kind != Change::Kind::kChanged;
    });
    const uint32_t change = chief != spot.changes.end() ? *chief : spot.changes[0];
    const Hunk& hunk = report_.hunks[hunk_of_[change]];
    spot.theme = ThemeOf(result_, report_, change, hunk);
  }

  void AddValues(Spot& spot) const {
    const uint32_t change = spot.changes[0];
    const Hunk& hunk = report_.hunks[hunk_of_[change]];
    if (result_.changes[change].kind == Change::Kind::kChanged &&
        !hunk.instance.replacements.empty())
      spot.theme.particular += ": " + ThemeOf(result_, report_, change, hunk).particular;
    else if (hunk.notes.size() == 1 && hunk.notes[0].starts_with("in "))
      spot.theme.particular += ' ' + hunk.notes[0];
  }

  [[nodiscard]] std::string NameOf(uint32_t function) const {
    const FunctionPair& pair = result_.functions[function];
    return Printable(pair.names[pair.at[kLeft] ? kLeft : kRight]);
  }

  [[nodiscard]] std::string SummaryOf(const std::vector<Spot>& spots,
                                      const Rewrite& rewrite) const {
    std::set<uint32_t> functions;
    for (const uint32_t change : rewrite.places) functions.insert(result_.changes[change].function);
    const Theme& theme = spots[0].theme;
    const bool are_alike = std::ranges::all_of(
        spots, [&](const Spot& spot) { return spot.theme.particular == theme.particular; });
    std::string where = functions.size() == 1 ? NameOf(*functions.begin()) : "";
    const std::string& label = report_.changes[rewrite.places[0]].plain.label;
    if (spots.size() == 1 && theme.kind == RewriteKind::kEdit && !label.empty())
      where += Concat(where.empty() ? "" : " › ", Printable(label));
    std::string summary =
        Concat(where, where.empty() ? "" : ": ", are_alike ? theme.particular : theme.general);
    if (spots.size() > 1) summary += ", " + Count(spots.size(), "place");
    if (functions.size() > 1 && functions.size() < spots.size())
      summary += " in " + Count(functions.size(), "function");
    size_t rewired = 0;
    for (size_t i = 0; !spots[0].is_restructuring && i < rewrite.changes.size(); ++i) {
      rewired += std::ranges::count(result_.changes[rewrite.changes[i]].consequences,
                                    Consequence::Kind::kRewired, &Consequence::kind);
    }
    if (rewired > 0) summary += Concat("; ", Count(rewired, "user"), " rewired");
    size_t exceptions = 0;
    for (const ShownForm& form : rewrite.forms) {
      if (!form.is_exception) continue;
      ++exceptions;
      for (const Fold& fold : form.folds) exceptions += fold.places.size();
    }
    return exceptions > 0 ? Concat(summary, "; ", exceptions, " unlike the rest") : summary;
  }

  Rewrite RewriteOf(const std::vector<Spot>& spots, const std::vector<uint32_t>& hunks) const {
    Rewrite rewrite{spots[0].theme.kind, {}, {}, {}, {}, {}};
    // A restructuring reads best from top to bottom. Otherwise the changes come before their
    // results.
    std::vector<uint32_t> own;
    std::vector<uint32_t> results;
    for (const uint32_t hunk : hunks)
      (spots[0].is_restructuring || !report_.hunks[hunk].changes.empty() ? own : results)
          .push_back(hunk);
    rewrite.forms = FormsOf(own);
    for (ShownForm& form : FormsOf(results))
      rewrite.forms.emplace_back(std::move(form)).is_result = true;
    for (const Spot& spot : spots) {
      rewrite.changes.insert(rewrite.changes.end(), spot.changes.begin(), spot.changes.end());
      // An extraction is placed where its statements were, and not in the new function.
      const auto in_both = std::ranges::find_if(spot.changes, [&](uint32_t change) {
        return !result_.functions[result_.changes[change].function].is_lone();
      });
      rewrite.places.push_back(in_both != spot.changes.end() ? *in_both : spot.changes[0]);
    }
    std::ranges::sort(rewrite.changes);
    std::map<std::string_view, size_t> by_text;
    for (const uint32_t hunk : hunks) {
      for (const std::string& text : report_.hunks[hunk].notes) {
        const size_t index = by_text.try_emplace(text, rewrite.notes.size()).first->second;
        if (index == rewrite.notes.size()) rewrite.notes.push_back({text, {}});
        rewrite.notes[index].hunks.push_back(hunk);
      }
    }
    rewrite.summary = SummaryOf(spots, rewrite);
    return rewrite;
  }

  [[nodiscard]] std::vector<ShownForm> FormsOf(std::vector<uint32_t> hunks) const {
    // One with no lines is listed under its notes.
    std::erase_if(hunks, [&](uint32_t index) {
      const Hunk& hunk = report_.hunks[index];
      return hunk.lines[kLeft].empty() && hunk.lines[kRight].empty() && hunk.whereabouts.empty();
    });
    std::vector<const Instance*> instances;
    instances.reserve(hunks.size());
    for (const uint32_t hunk : hunks) instances.push_back(&report_.hunks[hunk].instance);
    std::vector<ShownForm> shown;
    for (const Form& form : FindForms(instances)) {
      const Hunk& first = report_.hunks[hunks[form.members[0]]];
      ShownForm& next = shown.emplace_back(ShownForm{hunks[form.members[0]], form.is_exception});
      if (!form.holes.empty())
        next.holes = HoleMarks(form, first, report_.TextOf(first, kRight, {0, kNoIndex}));
      for (size_t i = 0; form.is_substitution && i < first.instance.replacements.size(); ++i) {
        Both<std::string>& texts = next.replacements.emplace_back();
        for (const Side side : kSides) {
          const Terms& terms = first.instance.replacements[i][side];
          texts[side] =
              report_.TextOf(first, side, {terms.front().range.begin, terms.back().range.end});
        }
      }
      std::vector<Fold> folds;
      for (const uint32_t member : std::span(form.members).subspan(1)) {
        const Hunk& hunk = report_.hunks[hunks[member]];
        Fold& fold = folds.emplace_back(Fold{{}, {hunks[member]}, {}, hunk.function});
        for (const std::vector<uint32_t>& hole : form.holes)
          fold.values.emplace_back(
              report_.TextOf(hunk, kRight, hunk.instance.terms[kRight][hole[0]].range));
      }
      next.folds = Tabulate(std::move(folds));
    }
    return shown;
  }

  const Graph& graph_;
  const DiffResult& result_;
  const Report& report_;
  std::vector<Restructuring> restructurings_;
  // By change.
  std::vector<uint32_t> restructuring_of_;
  std::vector<uint32_t> hunk_of_;
};

}  // namespace

std::vector<Rewrite> Explain(const Graph& graph, const Families& families, const DiffResult& result,
                             const Report& report) {
  if (result.changes.empty()) return {};
  Outline outline(graph, families, result.roots());
  Shapes shapes(graph, result.options, outline);
  std::vector<Restructuring> found;
  for (const FunctionPair& pair : result.functions) {
    if (pair.last_change > pair.first_change) FindLoopRestructurings(shapes, result, pair, found);
  }
  FindExtractions(shapes, result, found);
  return Explainer(graph, result, report, std::move(found)).Run();
}

}  // namespace irlens
