#include "report/themes.h"

#include <algorithm>
#include <set>

#include "graph/text.h"

namespace irlens {
namespace {

// So that a summary fits on a line with its function's name.
constexpr size_t kLongestQuote = 60;
constexpr size_t kMostReplacementsNamed = 2;
// A longer replacement is seldom made twice, and would be a rewrite of its own each time.
constexpr size_t kMostTermsInPattern = 8;
// From a difference up to its statement. An attribute lies nearer than this.
constexpr int kMostStepsToKey = 8;

std::string Quoted(std::string_view text) {
  text = text.substr(0, text.find('\n'));
  size_t length = std::min(text.size(), kLongestQuote);
  while (length < text.size() && IsUtf8Continuation(text[length])) --length;
  const bool goes_on = length < text.size() || text.ends_with('(');
  return Concat('`', text.substr(0, length), goes_on ? "…`" : "`");
}

class Speaker {
 public:
  Speaker(const Report& report, const Hunk& hunk, const FunctionPair& pair)
      : report_(report), hunk_(hunk) {
    for (const Side side : kSides)
      own_names_[side] = pair.subjects[side]->symbol.value_or(Symbol()).name;
  }

  [[nodiscard]] std::string_view TextOf(Side side, const Term& term) const {
    return report_.TextOf(hunk_, side, term.range);
  }

  [[nodiscard]] std::string Quote(Side side, std::span<const Term> terms) const {
    return Quoted(report_.TextOf(hunk_, side, {terms.front().range.begin, terms.back().range.end}));
  }

  // The hunk's lines, but for decorators, which say less than what follows them.
  [[nodiscard]] std::vector<std::span<const Term>> Lines(Side side) const {
    std::vector<std::span<const Term>> lines;
    const auto is_break = [](const Term& term) { return term.range.begin == term.range.end; };
    for (std::span<const Term> rest = hunk_.instance.terms[side]; !rest.empty();) {
      const size_t length = std::ranges::find_if(rest, is_break) - rest.begin();
      if (length == rest.size() || !TextOf(side, rest[0]).starts_with('@'))
        lines.push_back(rest.first(length));
      rest = rest.subspan(std::min(length + 1, rest.size()));
    }
    return lines;
  }

  // What kind of statement a line is, by its first words: `x = R.add(…)`, `x[…] = …`, `for …`.
  [[nodiscard]] std::string Gist(Side side, std::span<const Term> terms) const {
    const auto is = [&](size_t i, std::string_view text) {
      return i < terms.size() && TextOf(side, terms[i]) == text;
    };
    if (is(1, "[")) return "`x[…] = …`";
    std::string gist;
    const bool may_assign = terms[0].kind != Term::Kind::kFixed || is(1, "=");
    for (size_t i = 0, depth = 0; may_assign && i + 1 < terms.size() && gist.empty(); ++i) {
      depth += static_cast<size_t>(is(i, "(") || is(i, "[") || is(i, "{"));
      depth -= static_cast<size_t>(is(i, ")") || is(i, "]") || is(i, "}"));
      if (depth > 0 || !is(i, "=")) continue;
      gist = "x = ";
      terms = terms.subspan(i + 1);
    }
    if (terms[0].kind == Term::Kind::kVariable) {
      if (terms.size() == 1) return Quoted(gist + "y");
      if (is(1, "(")) return Quoted(gist + "f(…)");
      if (is(1, ".") && is(3, "("))
        return Quoted(Concat(gist, "y.", TextOf(side, terms[2]), "(…)"));
    }
    for (size_t i = 0; i < terms.size(); ++i) {
      const std::string_view text = TextOf(side, terms[i]);
      const bool is_word = terms[i].kind == Term::Kind::kFixed && text.size() > 1 &&
                           text != own_names_[side] && text != '@' + own_names_[side];
      gist +=
          Concat(i > 0 ? " " : "", is_word ? text : "…", is_word && is(i + 1, "(") ? "(…)" : "");
      if (!is_word || is(i + 1, "(")) break;
    }
    return Quoted(gist);
  }

  // The gist of the first line that the other side has nothing like.
  [[nodiscard]] std::optional<std::string> GistOnlyOn(Side side) const {
    std::set<std::string> others;
    for (const auto line : Lines(Other(side))) others.insert(Gist(Other(side), line));
    for (const auto line : Lines(side)) {
      if (!others.contains(Gist(side, line))) return Gist(side, line);
    }
    return std::nullopt;
  }

  // With a letter for each number, string and name: `T.int64(N)`.
  [[nodiscard]] std::string Pattern(Side side, const Terms& terms) const {
    std::string text;
    for (size_t i = 0; i < terms.size(); ++i) {
      if (i > 0 && terms[i].range.begin > terms[i - 1].range.end) text += ' ';
      const std::string_view spelling = TextOf(side, terms[i]);
      const bool is_whole = spelling.find_first_not_of("0123456789") == std::string_view::npos;
      text += terms[i].kind == Term::Kind::kFixed    ? spelling
              : terms[i].kind == Term::Kind::kString ? "\"…\""
              : terms[i].kind != Term::Kind::kNumber ? "x"
              : is_whole                             ? "N"
                                                     : "N.N";
    }
    return Quoted(text);
  }

 private:
  const Report& report_;
  const Hunk& hunk_;
  Both<std::string> own_names_;
};

std::string Replaced(const std::string& from, const std::string& to) {
  if (from != to) return Concat(from, " → ", to);
  if (from == "`x`") return "another variable is used";
  if (from == "`N`") return "an integer changed";
  return from == "`N.N`" ? "a float changed" : from + " changed";
}

Theme EditTheme(const Speaker& speaker, const Hunk& hunk, const Change& change) {
  const std::optional<std::string> lost = speaker.GistOnlyOn(kLeft);
  const std::optional<std::string> gained = speaker.GistOnlyOn(kRight);
  if (lost || gained) {
    const std::string text = lost && gained ? Concat(*lost, " → ", *gained)
                             : lost         ? *lost + " removed"
                                            : *gained + " added";
    return {RewriteKind::kEdit, text, text};
  }
  const std::string edited = speaker.Gist(kLeft, speaker.Lines(kLeft)[0]) + " edited";
  Theme theme{RewriteKind::kEdit, edited,
              change.differences.size() <= 2 && change.reason.size() <= 2 * kLongestQuote
                  ? change.reason
                  : edited};
  const std::vector<Both<Terms>>& replacements = hunk.instance.replacements;
  if (replacements.empty()) return theme;
  std::set<std::string> patterns;
  bool are_short = true;
  theme.particular.clear();
  for (size_t i = 0; i < replacements.size(); ++i) {
    const auto& [from, to] = replacements[i];
    are_short = are_short && std::max(from.size(), to.size()) <= kMostTermsInPattern;
    patterns.insert(Replaced(speaker.Pattern(kLeft, from), speaker.Pattern(kRight, to)));
    if (i >= kMostReplacementsNamed) continue;
    theme.particular +=
        Concat(i > 0 ? ", " : "", speaker.Quote(kLeft, from), " → ", speaker.Quote(kRight, to));
  }
  if (replacements.size() > kMostReplacementsNamed)
    theme.particular += Concat(" and ", replacements.size() - kMostReplacementsNamed, " more");
  if (are_short && patterns.size() == 1) theme.general = *patterns.begin();
  return theme;
}

// A reason with its names and numbers left out.
std::string Blanked(std::string_view reason) {
  std::string text;
  bool in_quotes = false;
  for (size_t i = 0; i < reason.size(); ++i) {
    const char byte = reason[i];
    const bool starts_number = byte >= '0' && byte <= '9' &&
                               (text.ends_with(' ') || text.ends_with('[') || text.ends_with('N'));
    if (byte == '"') in_quotes = !in_quotes;
    if (byte == '"') {
      text += in_quotes ? "\"…" : "\"";
    } else if (in_quotes) {
      i += static_cast<size_t>(byte == '\\');
    } else if (!starts_number || !text.ends_with('N')) {
      text += starts_number ? 'N' : byte;
    }
  }
  return text;
}

// The outermost string key on the way from a statement to a difference.
std::optional<std::string_view> KeyAbove(const Graph& graph, const DiffResult& result,
                                         const Change& change, const Difference& difference) {
  const bool is_new =
      result.places[kLeft][difference.at[kLeft]].step.kind == StepKind::kMapItemMissing;
  const Side side = is_new ? kRight : kLeft;
  const PlaceTree& places = result.places[side];
  const Place statement =
      result.functions[change.function].matching.trees[side][change.statement[side]].place;
  std::optional<std::string_view> found;
  Place place = difference.at[side];
  for (int up = 0; up < kMostStepsToKey && place > statement; ++up, place = places[place].parent) {
    const auto [parent, step, value] = places[place];
    const Value key = step.kind == StepKind::kMapItem
                          ? graph.KeyAt(places[parent].value, step.position)
                          : Value();
    if (graph.TagOf(key) == Tag::kString) found = graph.BytesOf(key);
  }
  return found;
}

}  // namespace

std::optional<Theme> AttributeThemeOf(const Graph& graph, const DiffResult& result,
                                      const Change& change) {
  std::optional<std::string_view> key;
  for (const Difference& difference : change.differences) {
    if (difference.is_derived && key) continue;
    const auto found = difference.kind == Difference::Kind::kUnwritten
                           ? std::nullopt
                           : KeyAbove(graph, result, change, difference);
    if (!found || (key && key != found)) return std::nullopt;
    key = found;
  }
  if (!key || change.kind == Change::Kind::kMoved) return std::nullopt;
  const auto is_missing = [&](Side side) {
    const PlaceTree::Entry& entry = result.places[side][change.differences[0].at[side]];
    return entry.step.kind == StepKind::kMapItemMissing &&
           graph.TagOf(entry.step.missing_key) == Tag::kString &&
           graph.BytesOf(entry.step.missing_key) == key;
  };
  const bool is_plain_data = graph.FindType(result.roots()[kLeft]) == nullptr;
  const std::string text = Concat(is_plain_data ? "entry " : "attribute ", Quote(*key),
                                  is_missing(kLeft)    ? " added"
                                  : is_missing(kRight) ? " removed"
                                                       : " changed");
  const RewriteKind kind = change.kind == Change::Kind::kAdded     ? RewriteKind::kAdd
                           : change.kind == Change::Kind::kRemoved ? RewriteKind::kRemove
                                                                   : RewriteKind::kEdit;
  return Theme{kind, text, text};
}

Theme ThemeOf(const DiffResult& result, const Report& report, uint32_t index, const Hunk& hunk) {
  const Change& change = result.changes[index];
  const FunctionPair& pair = result.functions[change.function];
  if (change.kind == Change::Kind::kRenamed)
    return {RewriteKind::kRename, "function renamed",
            "renamed to " + Printable(pair.names[kRight])};
  const Side side = change.kind == Change::Kind::kAdded ? kRight : kLeft;
  const bool is_lone = change.kind == Change::Kind::kAdded || change.kind == Change::Kind::kRemoved;
  const std::string verb = !is_lone ? " moved" : side == kRight ? " added" : " removed";
  RewriteKind kind = change.kind == Change::Kind::kChanged ? RewriteKind::kEdit
                     : !is_lone                            ? RewriteKind::kMove
                     : side == kRight                      ? RewriteKind::kAdd
                                                           : RewriteKind::kRemove;
  if (pair.is_lone()) return {kind, "function" + verb, "function" + verb};
  const bool is_wrapper = pair.matching.trees[side][change.statement[side]].is_wrapper;
  if (is_wrapper) kind = side == kRight ? RewriteKind::kWrap : RewriteKind::kUnwrap;
  const bool has_lines =
      !hunk.lines[side].empty() || (kind == RewriteKind::kEdit && !hunk.lines[kRight].empty());
  if (report.changes[index].plain.hidden || !has_lines) {
    constexpr std::string_view kHidden = " (hidden)";
    const std::string_view suffix = report.changes[index].plain.hidden ? kHidden : "";
    return {kind, Concat(Blanked(change.reason), suffix), Concat(change.reason, suffix)};
  }
  const Speaker speaker(report, hunk, pair);
  if (kind == RewriteKind::kEdit) return EditTheme(speaker, hunk, change);
  const std::span<const Term> line = speaker.Lines(side)[0];
  // A parameter, say, is only a part of its line.
  if (is_lone && !is_wrapper && !hunk.lines[Other(side)].empty()) {
    const std::string edited = speaker.Gist(side, line) + " edited";
    if (hunk.changes.size() > 1) return {RewriteKind::kEdit, edited, edited};
    return {kind, Concat("a part of ", speaker.Gist(side, line), verb), change.reason};
  }
  const std::string how = !is_wrapper      ? verb
                          : side == kRight ? " put around statements"
                                           : " taken from around statements";
  return {kind, speaker.Gist(side, line) + how, speaker.Quote(side, line) + how};
}

}  // namespace irlens
