#include "api/span_columns.h"

#include <algorithm>

#include "graph/node_table.h"
#include "graph/text.h"

namespace irlens {

std::vector<int32_t> SpanColumns(const Document& document) {
  constexpr uint8_t kFlagsForJavaScript =
      span_flag::kStatement | span_flag::kDefinition | span_flag::kUse | span_flag::kNote;
  // Each continuation byte takes no unit, except that a four-byte character takes two in all.
  std::vector<uint32_t> unitless;
  for (uint32_t i = 1; i < document.text().size(); ++i) {
    const bool is_surrogate = static_cast<uint8_t>(document.text()[i - 1]) >= 0xF0;
    if (IsUtf8Continuation(document.text()[i]) && !is_surrogate) unitless.push_back(i);
  }
  const auto units = [&](uint32_t offset) {
    const auto skipped = std::ranges::lower_bound(unitless, offset) - unitless.begin();
    return static_cast<int32_t>(offset - static_cast<uint32_t>(skipped));
  };

  const size_t count = document.spans().size();
  std::vector<int32_t> columns(5 * count, -1);
  NodeTable numbers;
  uint32_t variable_count = 0;
  for (size_t i = 0; i < count; ++i) {
    const Span& span = document.spans()[i];
    columns[i] = units(span.begin);
    columns[count + i] = units(span.end);
    columns[(2 * count) + i] = static_cast<int32_t>(span.parent);
    columns[(3 * count) + i] = span.flags & kFlagsForJavaScript;
    if (!span.is_variable()) continue;
    uint32_t& number = numbers[span.value];
    if (number == 0) number = ++variable_count;
    columns[(4 * count) + i] = static_cast<int32_t>(number - 1);
  }
  return columns;
}

}  // namespace irlens
