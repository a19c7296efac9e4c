#include "report/page.h"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <utility>

#include "graph/text.h"
#include "structural/digest.h"

namespace irlens {
namespace {

constexpr uint64_t kVariableKey = 0;
constexpr size_t kStepsBetweenDescentsKept = 8;
constexpr size_t kMostStatementsKept = 4096;
constexpr size_t kStretch = 256;
constexpr size_t kBytesAlwaysAffordable = 2048;
constexpr int64_t kLeastAllowance = int64_t{1} << 25;
constexpr int64_t kAllowancePerSpan = 16;

bool IsWordByte(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return code >= 0x80 || byte == '_' || std::isalnum(code) != 0;
}

// The length of the word, number, escape or single sign that `text` starts with.
uint32_t TokenLength(std::string_view text) {
  if (text[0] == '\\' && text.size() > 1 && !IsWordByte(text[1])) return 2;
  if (!IsWordByte(text[0])) return 1;
  const bool is_number = text[0] >= '0' && text[0] <= '9';
  uint32_t length = 1;
  for (; length < text.size(); ++length) {
    const char byte = text[length];
    const bool is_exponent_sign = (byte == '-' || byte == '+') && text[length - 1] == 'e';
    if (!IsWordByte(byte) && !(is_number && (byte == '.' || is_exponent_sign))) break;
  }
  return length;
}

bool IsEntry(const Target& target) {
  return !target.path.empty() && target.path.back().kind == StepKind::kMapItem;
}

uint32_t Utf16Length(std::string_view text) {
  uint32_t length = 0;
  for (const char byte : text) {
    if (!IsUtf8Continuation(byte)) length += static_cast<unsigned char>(byte) >= 0xF0 ? 2 : 1;
  }
  return length;
}

}  // namespace

Page::Page(Document document)
    : document_(std::move(document)),
      allowance_(kLeastAllowance + (kAllowancePerSpan * std::ssize(document_.spans()))) {
  for (size_t at = 0; at < text().size(); at += kStretch) {
    units_before_.push_back(units_before_.back() + Utf16Length(text().substr(at, kStretch)));
  }
  for (size_t at = text().find('\n'); at != std::string_view::npos;
       at = text().find('\n', at + 1)) {
    line_starts_.push_back(static_cast<uint32_t>(at + 1));
  }
  for (const Span& span : document_.spans()) {
    if (span.is_variable() && span.end > span.begin) variables_.push_back({span.begin, span.end});
  }
  std::ranges::sort(variables_, {}, &TextRange::begin);
}

uint32_t Page::LineOf(uint32_t offset) const {
  const auto next = std::ranges::upper_bound(line_starts_, offset);
  return static_cast<uint32_t>(next - line_starts_.begin()) - 1;
}

TextRange Page::Line(uint32_t line) const {
  const size_t end = line + 1 < line_count() ? line_starts_[line + 1] - 1 : text().size();
  return {line_starts_[line], static_cast<uint32_t>(end)};
}

uint32_t Page::UnitsBefore(uint32_t offset) const {
  const size_t rest = offset % kStretch;
  return units_before_[offset / kStretch] + Utf16Length(text().substr(offset - rest, rest));
}

std::optional<Document::Occurrence> Page::DescendTo(const Target::Anchor& anchor) {
  const PlaceTree& tree = *anchor.tree;
  std::vector<Place> way;
  Place known = anchor.place;
  for (; known > anchor.root && !descents_.contains(known); known = tree[known].parent) {
    way.push_back(known);
  }
  if (known < anchor.root) return std::nullopt;
  Document::Occurrence descent = known == anchor.root ? document_.Root() : descents_.at(known);
  for (size_t taken = 1; !way.empty(); way.pop_back(), ++taken) {
    descent = document_.Descend(descent, tree[way.back()].step);
    if (taken % kStepsBetweenDescentsKept == 0) descents_.emplace(way.back(), descent);
  }
  return descent;
}

Page::Found Page::Find(const Target& target) {
  std::optional<Document::Occurrence> at =
      target.anchor ? DescendTo(*target.anchor) : document_.Root();
  if (!at) return {document_.SpanOf(document_.Root()), true, true};
  for (const Step& step : target.path) at = document_.Descend(*at, step);
  return {document_.SpanOf(*at), at->is_shown, at->is_sure};
}

const std::vector<TextRange>& Page::OwnLines(uint32_t statement) {
  if (const auto kept = own_lines_.find(statement); kept != own_lines_.end()) return kept->second;
  if (own_lines_.size() == kMostStatementsKept) own_lines_.clear();
  return own_lines_[statement] = document_.OwnLines(statement);
}

bool Page::CanAfford(size_t bytes) {
  if (bytes <= kBytesAlwaysAffordable) return true;
  if (allowance_ <= 0) return false;
  allowance_ -= static_cast<int64_t>(bytes);
  return true;
}

Page::Found Page::FindWhole(const Target& target) {
  Found found = Find(target);
  const uint32_t definition = document_.SharedDefinitionOf(span(found.span).value);
  if (found.shown && definition != kNoSpan && !IsEntry(target)) found.span = definition;
  return found;
}

std::vector<Token> Page::Tokens(std::span<const TextRange> ranges) const {
  std::vector<Token> tokens;
  for (const auto [begin, end] : ranges) {
    auto variable = std::ranges::lower_bound(variables_, begin, {}, &TextRange::begin);
    bool in_string = false;
    for (uint32_t at = begin; at < end;) {
      while (variable != variables_.end() && variable->begin < at) ++variable;
      const bool is_variable = variable != variables_.end() && variable->begin == at;
      const TextRange range{
          at, is_variable ? std::min(variable->end, end) : at + TokenLength(TextOf({at, end}))};
      const std::string_view spelling = TextOf(range);
      if (spelling == "\"") in_string = !in_string;
      if (spelling != " " || in_string) {
        tokens.push_back({range, is_variable ? kVariableKey : DigestOfBytes(spelling, 0).low});
      }
      at = range.end;
    }
  }
  return tokens;
}

std::vector<Mark> Page::Marks(std::vector<TextRange> ranges) const {
  std::ranges::sort(ranges, {}, &TextRange::begin);
  std::vector<Mark> marks;
  uint32_t done = 0;
  for (const auto [begin, end] : ranges) {
    for (uint32_t at = std::max(begin, done); at < end;) {
      const uint32_t line = LineOf(at);
      const TextRange whole = Line(line);
      const uint32_t stop = std::min(end, whole.end);
      while (at < stop && at + 1 < end && text()[at] == ' ') ++at;
      if (at < stop) {
        const bool continues = !marks.empty() && marks.back().line == line;
        const uint32_t line_start = UnitsBefore(whole.begin);
        const uint32_t start = UnitsBefore(at) - line_start;
        const bool joins = continues && (at == done || TextOf({done, at}) == " ");
        if (!joins) marks.push_back({line, start, start});
        marks.back().end = UnitsBefore(stop) - line_start;
        done = stop;
      }
      at = stop + 1;
    }
  }
  return marks;
}

}  // namespace irlens
