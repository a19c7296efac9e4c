#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "graph/graph.h"
#include "graph/path.h"
#include "script/syntax.h"

namespace irlens {

inline constexpr uint32_t kNoSpan = UINT32_MAX;

// A stretch of text that shows one IR value. Every statement has one, and so has each item of a
// generic form that takes several lines; with no value of its own, it has its parent's.
struct Span {
  // In bytes. A statement starts after its indentation and ends before its last line break.
  uint32_t begin = 0;
  uint32_t end = 0;
  uint32_t parent = kNoSpan;
  Value value;
  uint8_t flags = 0;  // See syntax_flag. For a definition or use, `value` is the variable.

  [[nodiscard]] bool is_statement() const { return (flags & syntax_flag::kStatement) != 0; }
};

// Text, which is valid UTF-8 with no control character but line breaks, and its source map.
struct Script {
  std::string text;
  // In pre-order. The first covers all the text, and its value is the root.
  std::vector<Span> spans;
  // The statements that write out a shared value, as in `shared_1 = ...`.
  std::vector<uint32_t> shared_definitions;
};

struct NearestSpan {
  uint32_t span = 0;
  // False when the path goes on into something that the text does not show.
  bool shown = false;
};

// Goes between the spans of a script and paths from its root. Both must outlive it.
// Making one is O(spans), so keep it for several questions.
class SourceMap {
 public:
  SourceMap(const Graph& graph, const Script& script);

  // The deepest span on `path`. Of a shared value's spans, it is the one for this occurrence.
  // A path that goes on into a value named `shared_N` is followed into its definition.
  [[nodiscard]] NearestSpan Find(const Path& path) const;
  // The path to a span's value, or to the nearest enclosing one that a path can reach.
  [[nodiscard]] Path PathOf(uint32_t span) const;

  // The statement that gives `value` a name like `shared_1`, or kNoSpan.
  [[nodiscard]] uint32_t SharedDefinitionOf(Value value) const;

  // The innermost statement at or around `span`, or else the first span.
  [[nodiscard]] uint32_t StatementOf(uint32_t span) const;
  // The whole lines of a statement, without those of the statements nested in it: the header of
  // a loop, or the `if` and the `else`. One range a line, with indentation and no line break.
  [[nodiscard]] std::vector<TextRange> OwnLines(uint32_t statement) const;
  // One past the last span within `span`, which is its next sibling if it has one.
  [[nodiscard]] uint32_t After(uint32_t span) const { return after_[span]; }

 private:
  [[nodiscard]] std::vector<std::vector<uint32_t>> SpansAlong(
      const std::vector<Value>& values) const;
  [[nodiscard]] std::vector<uint32_t> ChildrenShowing(uint32_t span, Value value) const;
  [[nodiscard]] std::vector<Path> WaysTo(uint32_t span, Value target, size_t wanted) const;
  [[nodiscard]] uint32_t DefinitionBefore(uint32_t span) const;
  [[nodiscard]] uint32_t Choose(uint32_t current, const std::vector<uint32_t>& candidates,
                                std::span<const Step> way) const;

  const Graph& graph_;
  const Script& script_;
  std::vector<uint32_t> after_;
  // By the bits of the value.
  std::unordered_map<uint32_t, uint32_t> shared_definitions_;
};

}  // namespace irlens
