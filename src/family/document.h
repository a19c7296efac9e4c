#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "family/listing.h"
#include "graph/graph.h"
#include "graph/path.h"

namespace irlens {

// A text that knows which occurrence of which value each of its spans shows. In `x + x`, the step
// to the second operand leads to the second `x`, although both are one node.
//
// A family only says which value a span shows. The document links a span's children to their
// steps when it first needs to, by looking at a number of slots proportional to those children.
// Making one is O(spans). The graph must outlive it, and keep the values that it shows.
class Document {
 public:
  // Where a path from the root has led. It is small, and stays valid as long as the document.
  struct Occurrence {
    Value value;
    // The deepest span that the path has passed.
    SpanIndex span = 0;
    // That span shows `value` itself. False where the text leaves it out, and after a missing step.
    bool is_shown = true;
    // False if the span is a guess among several that show one value.
    bool is_sure = true;
    // The document's own record of the steps taken since `span`.
    uint32_t link = kAtSpan;
  };

  Document(const Graph& graph, Listing listing);

  [[nodiscard]] std::string_view text() const { return listing_.text; }
  [[nodiscard]] std::string TakeText() && { return std::move(listing_.text); }
  [[nodiscard]] uint32_t first_line() const { return listing_.first_line; }
  [[nodiscard]] std::span<const Gloss> glosses() const { return listing_.glosses; }
  [[nodiscard]] std::span<const Span> spans() const { return listing_.spans; }
  [[nodiscard]] const Span& span(SpanIndex index) const { return listing_.spans[index]; }

  [[nodiscard]] Occurrence Root() const { return {span(0).value}; }
  // Amortised O(log spans). A path that goes on into a value that is only a name here, such as
  // `shared_1`, is followed into the statement that writes it out.
  [[nodiscard]] Occurrence Descend(Occurrence from, const Step& step) const;
  [[nodiscard]] Occurrence Find(const Path& path) const;
  // The span that fits an occurrence most closely: `1` and not `axis=1`.
  [[nodiscard]] SpanIndex SpanOf(const Occurrence& occurrence) const;
  // The path to a span's value. No path enters a map's key, so there it ends at what encloses it.
  [[nodiscard]] Path PathOf(SpanIndex index) const;

  // The innermost statement at or around a span, or else span 0.
  [[nodiscard]] SpanIndex StatementOf(SpanIndex index) const { return statements_[index]; }
  // One past the last span within this one, which is its next sibling if it has one.
  [[nodiscard]] SpanIndex After(SpanIndex index) const { return after_[index]; }
  // The whole lines of a statement, without those of the statements nested in it: the header of
  // a loop, or the `if` and the `else`. One range a line, with indentation and no line break.
  [[nodiscard]] std::vector<TextRange> OwnLines(SpanIndex statement) const;
  // Its own label, or an inherited one, or the variable that it starts by defining. May be empty.
  [[nodiscard]] std::string_view LabelOf(SpanIndex statement) const;
  // The statement that gives `value` a name such as `shared_1`, or kNoSpan.
  [[nodiscard]] SpanIndex SharedDefinitionOf(Value value) const;

 private:
  static constexpr uint32_t kNoLink = UINT32_MAX;
  static constexpr uint32_t kAtSpan = kNoLink - 1;

  // A value some steps below that of a span. The links for one value's slots lie side by side, so
  // that a step is an addition.
  struct Link {
    Value value;
    uint32_t parent = kNoLink;
    uint32_t first_child = kNoLink;
    SpanIndex span = kNoSpan;
  };
  struct ChildSpan {
    SpanIndex span;
    uint32_t link = kNoLink;
  };
  // The nearest spans under one span that show other values than its own.
  struct Children {
    // A range of children_, sorted by value and then by position.
    uint32_t begin = 0;
    uint32_t end = 0;
    // The link for the span's own value, once it is linked.
    uint32_t first_link = kNoLink;
    // Some value is shown twice, so only the links can tell which is meant.
    bool has_twins = false;
    // Linking stopped at its limit.
    bool is_cut_short = false;
  };

  Children& ChildrenOf(SpanIndex index) const;
  // Valid until ChildrenOf is next called.
  [[nodiscard]] std::span<ChildSpan> Showing(const Children& children, Value value) const;
  void LinkChildren(SpanIndex index, Children& children) const;
  void AssignSpans(const Children& children, std::vector<uint32_t> found) const;
  [[nodiscard]] SpanIndex ShownAfter(SpanIndex index, Value value) const;
  [[nodiscard]] const Label* LabelAt(uint32_t offset) const;
  bool AppendSteps(SpanIndex from, SpanIndex to, Path& path) const;

  const Graph* graph_;
  Listing listing_;
  std::vector<SpanIndex> after_;
  std::vector<SpanIndex> statements_;
  // Span 0 is all the text. This is the root's own, if it has one.
  SpanIndex root_span_ = 0;
  // By the bits of the value.
  std::unordered_map<uint32_t, SpanIndex> shared_definitions_;
  // Filled on demand.
  mutable std::unordered_map<SpanIndex, Children> children_of_;
  mutable std::vector<ChildSpan> children_;
  mutable std::vector<Link> links_;
};

}  // namespace irlens
