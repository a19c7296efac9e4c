#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "diff/rewrites/patterns.h"
#include "family/document.h"
#include "report/site.h"

namespace irlens {

uint32_t Utf16Length(std::string_view text);

// Some consecutive lines, with `last` included.
struct LineRange {
  uint32_t first = kNoIndex;
  uint32_t last = 0;

  [[nodiscard]] bool empty() const { return first == kNoIndex; }
};

// A document, by line and by term. It may have been printed or read.
class Page {
 public:
  // A variable's key, or 0 for one that is to be known by its name.
  using VariableKeys = std::function<uint64_t(Value)>;

  struct Name {
    TextRange range;
    Value variable;
    uint64_t key;
    bool is_definition;
  };

  Page(Document document, const VariableKeys& key_of);
  Page(const Page&) = delete;
  Page& operator=(const Page&) = delete;

  [[nodiscard]] std::string_view text() const { return document_.text(); }
  [[nodiscard]] std::string_view TextOf(TextRange range) const {
    return text().substr(range.begin, range.end - range.begin);
  }
  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] TextRange RangeOf(SpanIndex index) const {
    return {document_.span(index).begin, document_.span(index).end};
  }
  // The names of variables, in order.
  [[nodiscard]] const std::vector<Name>& names() const { return names_; }

  [[nodiscard]] uint32_t line_count() const { return static_cast<uint32_t>(line_starts_.size()); }
  [[nodiscard]] uint32_t LineOf(uint32_t offset) const;
  [[nodiscard]] LineRange LinesOf(TextRange range) const;
  // Without its indentation and its line break.
  [[nodiscard]] TextRange Line(uint32_t line) const;
  [[nodiscard]] uint32_t IndentOf(uint32_t line) const {
    return Line(line).begin - line_starts_[line];
  }
  [[nodiscard]] bool IsBlank(uint32_t line) const { return Line(line).begin == Line(line).end; }

  // `range` lies on one line.
  void AppendTerms(TextRange range, Terms& terms) const;
  [[nodiscard]] Terms TermsOf(TextRange range) const;
  // The range of a map entry's value, with the `"key": ` or `key=` before it.
  [[nodiscard]] TextRange WithKey(TextRange value) const;
  // `range` lies on one line.
  [[nodiscard]] Mark MarkOf(TextRange range) const;

 private:
  [[nodiscard]] uint32_t UnitsBefore(uint32_t offset) const;

  Document document_;
  std::vector<uint32_t> line_starts_{0};
  // Where each line's indentation ends.
  std::vector<uint32_t> text_starts_;
  std::vector<Name> names_;
  // The UTF-16 length of the text before each stretch of kStretch bytes.
  std::vector<uint32_t> units_before_{0};
};

}  // namespace irlens
