#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "family/document.h"
#include "report/site.h"

namespace irlens {

struct Token {
  TextRange range;
  // Equal for equal text, and for any two variables.
  uint64_t key;
};

// A document, by line and by token. It may have been printed or read.
class Page {
 public:
  struct Found {
    SpanIndex span = 0;
    bool shown = false;
    bool is_sure = true;
  };

  explicit Page(Document document);
  Page(const Page&) = delete;
  Page& operator=(const Page&) = delete;

  [[nodiscard]] std::string_view text() const { return document_.text(); }
  [[nodiscard]] std::string_view TextOf(TextRange range) const {
    return text().substr(range.begin, range.end - range.begin);
  }
  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] const Span& span(uint32_t index) const { return document_.span(index); }
  [[nodiscard]] TextRange RangeOf(uint32_t index) const {
    return {span(index).begin, span(index).end};
  }

  [[nodiscard]] uint32_t line_count() const { return static_cast<uint32_t>(line_starts_.size()); }
  [[nodiscard]] uint32_t LineOf(uint32_t offset) const;
  // Without the line break.
  [[nodiscard]] TextRange Line(uint32_t line) const;

  Found Find(const Target& target);
  // The same, but for a statement: one that is a name where it is used is found at its definition.
  Found FindWhole(const Target& target);
  // As the document gives them. Valid until the next call.
  const std::vector<TextRange>& OwnLines(uint32_t statement);
  // Whether one change may look at so many bytes. Large amounts are granted only until they add up
  // to a multiple of the text's size.
  bool CanAfford(size_t bytes);
  // Each range lies on one line.
  [[nodiscard]] std::vector<Token> Tokens(std::span<const TextRange> ranges) const;
  // Sorts and joins `ranges`, and splits them at line breaks.
  [[nodiscard]] std::vector<Mark> Marks(std::vector<TextRange> ranges) const;

 private:
  // Nothing if the place is not under the root after all.
  std::optional<Document::Occurrence> DescendTo(const Target::Anchor& anchor);
  [[nodiscard]] uint32_t UnitsBefore(uint32_t offset) const;

  Document document_;
  std::vector<uint32_t> line_starts_{0};
  // The names of variables, in order.
  std::vector<TextRange> variables_;
  // The UTF-16 length of the text before each stretch of kStretch bytes.
  std::vector<uint32_t> units_before_{0};
  int64_t allowance_;
  std::unordered_map<Place, Document::Occurrence> descents_;
  std::unordered_map<uint32_t, std::vector<TextRange>> own_lines_;
};

}  // namespace irlens
