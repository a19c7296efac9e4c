#include "report/label.h"

#include <algorithm>

#include "graph/text.h"

namespace irlens {
namespace {

constexpr int kMostAncestors = 32;
constexpr uint32_t kMostLeadingSpans = 32;
constexpr uint32_t kLongestHead = 200;

std::string_view HeadOf(const Page& page, uint32_t statement) {
  const auto [begin, end] = page.RangeOf(statement);
  const std::string_view head = page.TextOf({begin, std::min(end, begin + kLongestHead)});
  return head.substr(0, head.find('\n'));
}

std::string_view Between(std::string_view text, std::string_view opener, std::string_view closer) {
  const size_t start = text.find(opener);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + opener.size());
  const size_t stop = text.find(closer);
  return stop == std::string_view::npos ? std::string_view() : text.substr(0, stop);
}

std::string_view BlockAround(const Page& page, uint32_t span) {
  for (int i = 0; i < kMostAncestors && span != kNoSpan; ++i, span = page.span(span).parent) {
    const std::string_view head = HeadOf(page, span);
    if (!head.starts_with("with ")) continue;
    if (const std::string_view name = Between(head, "block(\"", "\""); !name.empty()) return name;
  }
  return {};
}

}  // namespace

std::string LabelOf(const Page& page, uint32_t statement) {
  const std::string_view head = HeadOf(page, statement);
  if (head.starts_with("for ")) {
    const std::string_view variables = Between(head, "for ", " in ");
    if (!variables.empty()) return Concat("loop ", variables);
  }
  if (const std::string_view block = BlockAround(page, statement); !block.empty()) {
    return Concat("block ", block);
  }
  const uint32_t begin = page.span(statement).begin;
  const uint32_t end = std::min(page.map().After(statement), statement + kMostLeadingSpans);
  for (uint32_t i = statement; i < end && page.span(i).begin == begin; ++i) {
    if ((page.span(i).flags & span_flag::kDefinition) != 0) {
      return std::string(page.TextOf(page.RangeOf(i)));
    }
  }
  return {};
}

}  // namespace irlens
