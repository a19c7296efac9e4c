#include "families/mlir/show.h"

#include <algorithm>
#include <ranges>
#include <vector>

#include "families/mlir/layout.h"
#include "families/mlir/spelling.h"
#include "family/safe_text.h"
#include "graph/text.h"
#include "structural/fingerprint.h"

namespace irlens::mlir {
namespace {

// Aliases of debug information share their way to any length.
constexpr size_t kLongestWrittenOut = 1000;

uint32_t NumberIn(const Graph& graph, Value node, FieldIndex field) {
  return static_cast<uint32_t>(graph.IntOf(graph.FieldOf(node, field)));
}

class SpanLister {
 public:
  SpanLister(const Graph& graph, const NodeTypes& types, uint32_t origin, Listing& listing)
      : graph_(graph), types_(types), origin_(origin), listing_(listing), at_(origin) {}

  void Run(Value root) {
    source_ = graph_.FieldOf(root, kSource);
    Enter(root, 0, origin_ + static_cast<uint32_t>(listing_.text.size()));
    while (!frames_.empty()) {
      Frame& frame = frames_.back();
      const std::span<const Value> body = types_.BodyOf(graph_, frame.statement);
      const std::span<const Value> clauses = types_.ClausesOf(graph_, frame.statement);
      const size_t child = frame.next_child++;
      if (child < body.size() + clauses.size()) {
        Enter(child < body.size() ? body[child] : clauses[child - body.size()], frame.span,
              frame.end);
      } else {
        AddHeaderItems(frame);
        at_ = frame.end;
        frames_.pop_back();
      }
    }
  }

 private:
  struct Frame {
    Value statement;
    SpanIndex span;
    uint32_t end;
    LayoutReader layout;
    size_t next_item = 0;
    size_t next_argument = 0;
    size_t next_child = 0;
  };

  // A program may have put nodes together that were never next to each other. Those get no span.
  bool Add(TextRange range, uint32_t limit, SpanIndex parent, Value value, uint8_t flags) {
    if (range.begin < at_ || range.begin >= range.end || range.end > limit) return false;
    listing_.spans.push_back({range.begin - origin_, range.end - origin_, parent, value, flags});
    at_ = (flags & span_flag::kStatement) != 0 ? range.begin : range.end;
    return true;
  }

  void Enter(Value statement, SpanIndex parent, uint32_t limit) {
    if (!types_.IsStatement(graph_, statement) || graph_.FieldOf(statement, kSource) != source_) {
      return;
    }
    const TextRange range{NumberIn(graph_, statement, kBegin), NumberIn(graph_, statement, kEnd)};
    const auto span = static_cast<SpanIndex>(listing_.spans.size());
    if (!Add(range, limit, parent, statement, span_flag::kStatement)) return;
    Frame frame{statement, span, range.end,
                LayoutReader(graph_.BytesOf(graph_.FieldOf(statement, kLayout)), range.begin)};
    const std::span<const Value> results = graph_.ItemsOf(graph_.FieldOf(statement, kResults));
    for (const Value result : results) {
      Add(frame.layout.Next(), range.end, span, result, span_flag::kDefinition);
    }
    const Value name = graph_.FieldOf(statement, kName);
    if (Add(frame.layout.Next(), range.end, span, name, 0) && results.empty()) {
      listing_.labels.push_back({span, Printable(Unquoted(graph_.BytesOf(name)))});
    }
    AddHeaderItems(frame);
    frames_.push_back(frame);
  }

  // Up to the first region, or from there to the end.
  void AddHeaderItems(Frame& frame) {
    const std::span<const Value> header = graph_.ItemsOf(graph_.FieldOf(frame.statement, kHeader));
    const std::span<const Value> arguments =
        graph_.ItemsOf(graph_.FieldOf(frame.statement, kArguments));
    while (frame.next_item < header.size()) {
      const Value item = header[frame.next_item++];
      const TextRange range = frame.layout.Next();
      if (TextOf(graph_, item) == kRegionMark) return;
      const Type* type = graph_.FindType(item);
      uint8_t flags = type == types_.value || type == types_.label ? span_flag::kUse : 0;
      if (frame.next_argument < arguments.size() && arguments[frame.next_argument] == item) {
        ++frame.next_argument;
        flags = span_flag::kDefinition;
      }
      Add(range, frame.end, frame.span, item, flags);
    }
  }

  const Graph& graph_;
  const NodeTypes& types_;
  uint32_t origin_;
  Listing& listing_;
  Value source_;
  // No span may start before this offset.
  uint32_t at_;
  std::vector<Frame> frames_;
};

struct Meaning {
  TextRange range;
  // None for a location.
  Value term;
};

// The glosses within a range of a source, counted from its begin.
std::vector<Meaning> MeaningsIn(const Graph& graph, Value source, TextRange range) {
  const std::span<const Value> all = graph.ItemsOf(graph.FieldOf(source, kGlosses));
  const auto offset = [&](size_t i) { return static_cast<uint32_t>(all[i].small_int()); };
  const auto indices = std::views::iota(size_t{0}, all.size() / 3);
  std::vector<Meaning> meanings;
  uint32_t at = range.begin;
  for (auto i = std::ranges::lower_bound(indices, at, {}, [&](size_t n) { return offset(3 * n); });
       i != indices.end(); ++i) {
    const TextRange place{offset(3 * *i), offset((3 * *i) + 1)};
    if (place.begin < at || place.begin >= place.end || place.end > range.end) break;
    meanings.push_back({{place.begin - range.begin, place.end - range.begin}, all[(3 * *i) + 2]});
    at = place.end;
  }
  return meanings;
}

// Puts what each alias stands for in its place. Lines keep their numbers.
void WriteOutAliases(const Graph& graph, const NodeTypes& types, std::span<const Meaning> meanings,
                     Listing& listing) {
  std::string text;
  // Where each replaced part ended, and where it ends now.
  std::vector<std::pair<uint32_t, uint32_t>> ends = {{0, 0}};
  for (const auto& [range, term] : meanings) {
    if (term.is_none()) continue;
    text.append(listing.text, ends.back().first, range.begin - ends.back().first);
    text += SafeToShow(Spell(graph, types, term, kLongestWrittenOut));
    ends.emplace_back(range.end, text.size());
  }
  listing.text = text.append(listing.text, ends.back().first);
  const auto shift = [&](uint32_t& offset) {
    const auto [was, is] = *--std::ranges::upper_bound(ends, std::pair(offset, UINT32_MAX));
    offset = std::min<uint32_t>(offset - was + is, listing.text.size());
  };
  for (Span& span : listing.spans) {
    shift(span.begin);
    shift(span.end);
  }
  for (Gloss& gloss : listing.glosses) {
    shift(gloss.range.begin);
    shift(gloss.range.end);
  }
  // What is written out whole can now be compared word by word.
  std::erase_if(listing.glosses, [&](const Gloss& gloss) {
    return gloss.key != 0 &&
           !std::string_view(listing.text).substr(0, gloss.range.end).ends_with("...");
  });
}

}  // namespace

std::optional<Listing> OwnText(const Graph& graph, const NodeTypes& types, Value statement,
                               const ShowOptions& options) {
  if (!types.IsStatement(graph, statement)) return std::nullopt;
  const Value source = graph.FieldOf(statement, kSource);
  if (source.is_none()) return std::nullopt;
  const std::string_view text = graph.BytesOf(graph.FieldOf(source, kText));
  size_t begin = NumberIn(graph, statement, kBegin);
  size_t end = NumberIn(graph, statement, kEnd);
  if (begin > end || end > text.size()) return std::nullopt;
  Listing listing;
  if (Has(graph, statement, kIsRoot)) {
    begin = 0;
    end = text.size();
    listing.first_line = NumberIn(graph, source, kFirstLine);
  } else {
    while (begin > 0 && (text[begin - 1] == ' ' || text[begin - 1] == '\t')) --begin;
    listing.first_line = NumberIn(graph, statement, kLine);
  }
  listing.text = SafeToShow(text.substr(begin, end - begin));
  listing.spans.push_back({0, static_cast<uint32_t>(listing.text.size()), kNoSpan, statement, 0});
  const TextRange range{static_cast<uint32_t>(begin), static_cast<uint32_t>(end)};
  if (options.with_spans) SpanLister(graph, types, range.begin, listing).Run(statement);
  const std::vector<Meaning> meanings = MeaningsIn(graph, source, range);
  Outlines digests(graph);
  for (const auto& [place, term] : meanings) {
    listing.glosses.push_back({place, term.is_none() ? 0 : digests.Of(term).low | 1});
  }
  if (options.is_explicit) WriteOutAliases(graph, types, meanings, listing);
  return listing;
}

}  // namespace irlens::mlir
