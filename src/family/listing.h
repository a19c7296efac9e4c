#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "graph/text_range.h"
#include "graph/value.h"

// What a family writes in order to show a value. A Document answers questions about it.

namespace irlens {

// An index into Listing::spans.
using SpanIndex = uint32_t;
inline constexpr SpanIndex kNoSpan = UINT32_MAX;

namespace span_flag {
// JavaScript sees these four, as SpanFlag.
inline constexpr uint8_t kStatement = 1;
inline constexpr uint8_t kDefinition = 2;
inline constexpr uint8_t kUse = 4;
// It lies in a comment that the explicit form added.
inline constexpr uint8_t kNote = 8;
// It describes the variable that the span before it defines, as the type in `x: int32` does.
inline constexpr uint8_t kAnnotation = 16;
// A statement that writes out a shared value, as `shared_1 = ...`. Elsewhere the value is a name.
inline constexpr uint8_t kNamesShared = 32;
}  // namespace span_flag

// One occurrence of a value in the text: `x + x` has two spans for x. Every statement has a span.
// One that stands for no value of its own has its parent's.
struct Span {
  // A statement starts after its indentation and ends before its last line break.
  uint32_t begin = 0;
  uint32_t end = 0;
  SpanIndex parent = kNoSpan;
  // For a definition or a use, the variable.
  Value value;
  uint8_t flags = 0;

  [[nodiscard]] bool Has(uint8_t flag) const { return (flags & flag) != 0; }
  [[nodiscard]] bool is_statement() const { return Has(span_flag::kStatement); }
  [[nodiscard]] bool is_variable() const { return Has(span_flag::kDefinition | span_flag::kUse); }
};

// What a reader knows a statement by, such as "loop i, j" or "block matmul".
struct Label {
  SpanIndex statement;
  std::string text;
  // It also serves for the statements inside that have no label, as a block's name does.
  bool is_inherited = false;
};

// Text whose spelling is not what counts: an alias such as `#map`, or a source location.
struct Gloss {
  TextRange range;
  // Equal for two that stand for equal things. 0 if it stands for nothing that is compared.
  uint64_t key = 0;
};

struct Listing {
  // Valid UTF-8, with no control character but line breaks.
  std::string text;
  // In pre-order. The first covers all the text, and its value is the root.
  std::vector<Span> spans;
  // In the order of their statements.
  std::vector<Label> labels;
  // The number of the text's first line in the file that it was read from, or else 1.
  uint32_t first_line = 1;
  // In order.
  std::vector<Gloss> glosses = {};
};

}  // namespace irlens
