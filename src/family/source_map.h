#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "family/listing.h"
#include "graph/graph.h"
#include "graph/path.h"

namespace irlens {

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
  // False when it is a guess among several spans of one value.
  bool is_sure = true;
};

// How many more spans or nodes the searches in one text may look at. It keeps them linear in all.
struct Effort {
  int64_t left = INT64_MAX;

  void Spend(size_t amount) { left -= static_cast<int64_t>(amount); }
  [[nodiscard]] bool is_spent() const { return left <= 0; }
};

// Goes between the spans of a script and paths from its root. Both must outlive it.
// Making one is O(spans), so keep it for several questions.
class SourceMap {
 public:
  // Part of the way down a path.
  struct Descent {
    Value value;
    // The last span that was passed, and the steps since then, up to a limit.
    uint32_t span = 0;
    Path unshown;
    bool is_sure = true;
  };

  SourceMap(const Graph& graph, const Script& script);

  // The deepest span on `path`. Of a shared value's spans, it is the one for this occurrence.
  // A path that goes on into a value named `shared_N` is followed into its definition.
  // It looks at every child of the spans on the way.
  [[nodiscard]] NearestSpan Find(const Path& path, Effort& effort) const;
  [[nodiscard]] NearestSpan Find(const Path& path) const;
  // The same a step at a time, each O(log spans), for paths that are long or have a common start.
  [[nodiscard]] Descent Start() const { return {script_.spans[0].value, 0, {}}; }
  void Descend(Descent& descent, const Step& step, bool is_last, Effort& effort) const;
  [[nodiscard]] NearestSpan Finish(const Descent& descent) const;

  // The path to a span's value, or to the nearest enclosing one that a path can reach.
  [[nodiscard]] Path PathOf(uint32_t span) const;

  // The statement that gives `value` a name like `shared_1`, or kNoSpan.
  [[nodiscard]] uint32_t SharedDefinitionOf(Value value) const;

  // The innermost statement at or around `span`, or else the first span.
  [[nodiscard]] uint32_t StatementOf(uint32_t span) const { return statements_[span]; }
  // The whole lines of a statement, without those of the statements nested in it: the header of
  // a loop, or the `if` and the `else`. One range a line, with indentation and no line break.
  [[nodiscard]] std::vector<TextRange> OwnLines(uint32_t statement) const;
  // One past the last span within `span`, which is its next sibling if it has one.
  [[nodiscard]] uint32_t After(uint32_t span) const { return after_[span]; }

 private:
  // The nearest spans under one span that have other values than its own.
  struct Children {
    std::vector<uint32_t> in_order;
    std::vector<uint32_t> by_value;

    [[nodiscard]] std::span<const uint32_t> Showing(const Script& script, Value value) const;
  };

  [[nodiscard]] std::vector<std::vector<uint32_t>> SpansAlong(const std::vector<Value>& values,
                                                              Effort& effort) const;
  // Valid until the next call.
  [[nodiscard]] const Children& ChildrenOf(uint32_t span) const;
  [[nodiscard]] std::vector<uint32_t> SpansAfter(uint32_t current, Value value) const;
  [[nodiscard]] std::vector<Path> WaysTo(uint32_t span, Value target, size_t wanted,
                                         Effort& effort) const;
  [[nodiscard]] uint32_t DefinitionBefore(uint32_t span) const;
  [[nodiscard]] NearestSpan ChooseChild(uint32_t current, Value target, std::span<const Step> way,
                                        Effort& effort) const;
  [[nodiscard]] uint32_t ChooseLater(uint32_t current,
                                     const std::vector<uint32_t>& candidates) const;
  [[nodiscard]] uint32_t ClosestFit(uint32_t span) const;

  const Graph& graph_;
  const Script& script_;
  std::vector<uint32_t> after_;
  std::vector<uint32_t> statements_;
  // The first span is all the text. This is the root's own, if it has one.
  uint32_t root_span_ = 0;
  // Those of a span with many are kept once they have been listed.
  mutable std::unordered_map<uint32_t, Children> many_children_;
  mutable Children few_children_;
  // By the bits of the value.
  std::unordered_map<uint32_t, uint32_t> shared_definitions_;
};

}  // namespace irlens
