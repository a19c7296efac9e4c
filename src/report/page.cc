#include "report/page.h"

#include <algorithm>
#include <utility>

#include "graph/text.h"

namespace irlens {
namespace {

constexpr size_t kStretch = 256;
// A longer string is more likely prose or code, and is compared word by word.
constexpr size_t kLongestWholeString = 48;

bool IsDigit(char byte) { return byte >= '0' && byte <= '9'; }

bool IsWordByte(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return code >= 0x80 || byte == '_' || IsDigit(byte) || ((code | 32) >= 'a' && (code | 32) <= 'z');
}

// The length of the dotted name, number, escape or operator that `text` starts with.
size_t WordLength(std::string_view text) {
  const char first = text[0];
  const char second = text.size() > 1 ? text[1] : ' ';
  if (first == '\\' && text.size() > 1 && !IsWordByte(second)) return 2;
  const bool has_sigil = (first == '@' || first == '#' || first == '!') && IsWordByte(second);
  if (!IsWordByte(first) && !has_sigil) {
    constexpr std::string_view kPairs = "// ** << >> <= >= == != -> ";
    const bool may_pair = second == first || second == '=' || second == '>';
    return may_pair && first != ' ' && kPairs.find(text.substr(0, 2)) != std::string_view::npos ? 2
                                                                                                : 1;
  }
  size_t length = 1;
  for (; length < text.size(); ++length) {
    const char byte = text[length];
    const bool is_exponent_sign =
        IsDigit(first) && (byte == '-' || byte == '+') && (text[length - 1] | 32) == 'e';
    if (!IsWordByte(byte) && byte != '.' && !is_exponent_sign) break;
  }
  return length;
}

// 0 unless `text` starts with a short string.
size_t WholeStringLength(std::string_view text) {
  if (text[0] != '"') return 0;
  for (size_t i = 1; i < std::min(text.size(), kLongestWholeString); ++i) {
    if (text[i] == '"') return i + 1;
    if (text[i] == '\\') ++i;
  }
  return 0;
}

uint64_t SpellingOf(std::string_view text) {
  uint64_t digest = 0xCBF29CE484222325;
  for (const char byte : text) digest = (digest ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return digest;
}

}  // namespace

uint32_t Utf16Length(std::string_view text) {
  uint32_t length = 0;
  for (const char byte : text) {
    if (!IsUtf8Continuation(byte)) length += static_cast<unsigned char>(byte) >= 0xF0 ? 2 : 1;
  }
  return length;
}

Page::Page(Document document, const VariableKeys& key_of) : document_(std::move(document)) {
  for (size_t at = 0; at < text().size(); at += kStretch) {
    units_before_.push_back(units_before_.back() + Utf16Length(text().substr(at, kStretch)));
  }
  for (size_t at = text().find('\n'); at != std::string_view::npos;
       at = text().find('\n', at + 1)) {
    line_starts_.push_back(static_cast<uint32_t>(at + 1));
  }
  for (const uint32_t start : line_starts_)
    text_starts_.push_back(std::min(text().find_first_not_of(' ', start), text().size()));
  for (const Span& span : document_.spans()) {
    if (span.is_variable() && span.end > span.begin) {
      names_.push_back({{span.begin, span.end},
                        span.value,
                        key_of(span.value),
                        span.Has(span_flag::kDefinition)});
    }
  }
  const auto begin_of = [](const Name& name) { return name.range.begin; };
  if (!std::ranges::is_sorted(names_, {}, begin_of)) std::ranges::sort(names_, {}, begin_of);
}

uint32_t Page::LineOf(uint32_t offset) const {
  const auto next = std::ranges::upper_bound(line_starts_, offset);
  return static_cast<uint32_t>(next - line_starts_.begin()) - 1;
}

LineRange Page::LinesOf(TextRange range) const {
  return {LineOf(range.begin), LineOf(std::max(range.begin + 1, range.end) - 1)};
}

TextRange Page::Line(uint32_t line) const {
  const size_t end = line + 1 < line_count() ? line_starts_[line + 1] - 1 : text().size();
  return {text_starts_[line], static_cast<uint32_t>(end)};
}

void Page::AppendTerms(TextRange range, Terms& terms) const {
  auto name = std::ranges::lower_bound(names_, range.begin, {},
                                       [](const Name& each) { return each.range.begin; });
  const std::span<const Gloss> glosses = document_.glosses();
  auto gloss = std::ranges::upper_bound(glosses, range.begin, {},
                                        [](const Gloss& each) { return each.range.end; });
  bool in_string = false;
  for (uint32_t at = range.begin; at < range.end;) {
    if (text()[at] == ' ' && !in_string) {
      ++at;
      continue;
    }
    if (gloss != glosses.end() && gloss->range.begin <= at) {
      const TextRange whole{at, std::clamp(gloss->range.end, at + 1, range.end)};
      if (gloss->key != 0)
        terms.push_back({Term::Kind::kFixed, whole, gloss->key, SpellingOf(TextOf(whole))});
      at = whole.end;
      ++gloss;
      continue;
    }
    while (name != names_.end() && name->range.begin < at) ++name;
    const uint32_t next_name = name != names_.end() ? name->range.begin : range.end;
    Term term{Term::Kind::kVariable, {at, at}, 0, 0};
    if (next_name == at) {
      term.range.end = std::min(name->range.end, range.end);
      term.key = name->key;
    } else {
      const std::string_view rest = TextOf({at, std::min(next_name, range.end)});
      const size_t whole = in_string ? 0 : WholeStringLength(rest);
      term.range.end += whole > 0 ? whole : WordLength(rest);
      if (whole == 0 && rest[0] == '"') in_string = !in_string;
      // A string that is called, as in `"stablehlo.add"(%0)`, is the name of an operation.
      const bool is_string =
          whole > 0 ? rest.substr(whole, 1) != "(" : in_string && IsWordByte(rest[0]);
      term.kind = is_string          ? Term::Kind::kString
                  : IsDigit(rest[0]) ? Term::Kind::kNumber
                                     : Term::Kind::kFixed;
    }
    term.spelling = SpellingOf(TextOf(term.range));
    if (term.key == 0) term.key = term.spelling;
    terms.push_back(term);
    at = term.range.end;
  }
}

Terms Page::TermsOf(TextRange range) const {
  Terms terms;
  AppendTerms(range, terms);
  return terms;
}

TextRange Page::WithKey(TextRange value) const {
  std::string_view before =
      TextOf({std::min(Line(LineOf(value.begin)).begin, value.begin), value.begin});
  while (before.ends_with(' ')) before.remove_suffix(1);
  if (!before.ends_with(':') && !before.ends_with('=')) return value;
  before.remove_suffix(1);
  while (before.ends_with(' ')) before.remove_suffix(1);
  size_t start = before.size();
  if (before.size() > 1 && before.ends_with('"')) {
    start = std::min(before.rfind('"', before.size() - 2), start);
  } else {
    while (start > 0 && (IsWordByte(before[start - 1]) || before[start - 1] == '.')) --start;
  }
  return {static_cast<uint32_t>(before.data() + start - text().data()), value.end};
}

uint32_t Page::UnitsBefore(uint32_t offset) const {
  const size_t rest = offset % kStretch;
  return units_before_[offset / kStretch] + Utf16Length(text().substr(offset - rest, rest));
}

Mark Page::MarkOf(TextRange range) const {
  const uint32_t line = LineOf(range.begin);
  const uint32_t start = UnitsBefore(line_starts_[line]);
  return {line, UnitsBefore(range.begin) - start, UnitsBefore(range.end) - start};
}

}  // namespace irlens
