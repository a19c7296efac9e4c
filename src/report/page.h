#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "family/source_map.h"
#include "report/site.h"

namespace irlens {

struct Token {
  TextRange range;
  // Equal for equal text, and for any two variables.
  uint64_t key;
};

// A text with its source map, by line and by token. It may have been printed or read.
class Page {
 public:
  using Found = NearestSpan;

  Page(const Graph& graph, Script script);
  Page(const Page&) = delete;
  Page& operator=(const Page&) = delete;

  [[nodiscard]] std::string_view text() const { return script_.text; }
  [[nodiscard]] std::string_view TextOf(TextRange range) const {
    return text().substr(range.begin, range.end - range.begin);
  }
  [[nodiscard]] const SourceMap& map() const { return map_; }
  [[nodiscard]] const Span& span(uint32_t index) const { return script_.spans[index]; }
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
  // As the map gives them. Valid until the next call.
  const std::vector<TextRange>& OwnLines(uint32_t statement);
  // Whether one change may look at so many bytes. Large amounts are granted only until they add up
  // to a multiple of the text's size.
  bool CanAfford(size_t bytes);
  // Each range lies on one line.
  [[nodiscard]] std::vector<Token> Tokens(std::span<const TextRange> ranges) const;
  // Sorts and joins `ranges`, and splits them at line breaks.
  [[nodiscard]] std::vector<Mark> Marks(std::vector<TextRange> ranges) const;

 private:
  [[nodiscard]] std::optional<Path> ShortPathTo(const Target& target) const;
  // Nothing if the place is not under the root after all.
  std::optional<SourceMap::Descent> DescendTo(const Target::Anchor& anchor);
  [[nodiscard]] uint32_t UnitsBefore(uint32_t offset) const;

  Script script_;
  SourceMap map_;
  std::vector<uint32_t> line_starts_{0};
  // The names of variables, in order.
  std::vector<TextRange> variables_;
  // The UTF-16 length of the text before each stretch of kStretch bytes.
  std::vector<uint32_t> units_before_{0};
  Effort effort_;
  std::unordered_map<Place, SourceMap::Descent> descents_;
  std::unordered_map<uint32_t, std::vector<TextRange>> own_lines_;
};

}  // namespace irlens
