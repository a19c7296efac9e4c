#include "script/source_map.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace irlens {
namespace {

bool Has(const Span& span, uint8_t flag) { return (span.flags & flag) != 0; }

// Up to `limit` paths from `root` to `target`, in field order. It enters no node twice, and none
// of `closed`.
std::vector<Path> Search(const Graph& graph, Value root, Value target,
                         std::unordered_set<uint32_t> closed, size_t limit) {
  struct Visit {
    Value value;
    uint32_t next = 0;
  };
  std::vector<Path> found;
  std::vector<Visit> stack{{root}};
  Path path;
  while (!stack.empty() && found.size() < limit) {
    const Value value = stack.back().value;
    const uint32_t slot = stack.back().next++;
    const std::span<const Value> slots = graph.SlotsOf(value);
    if (slot >= slots.size()) {
      stack.pop_back();
      if (!path.empty()) path.pop_back();
      continue;
    }
    const Tag tag = graph.TagOf(value);
    if (IsMapping(tag)) {
      if (slot % 2 == 0) continue;
      path.push_back({StepKind::kMapItem, slot / 2, {}});
    } else {
      path.push_back({tag == Tag::kObject ? StepKind::kAttr : StepKind::kArrayItem, slot, {}});
    }
    const Value child = slots[slot];
    if (child == target) {
      found.push_back(path);
    } else if (HasChildren(graph.TagOf(child)) && closed.insert(child.bits()).second) {
      stack.push_back({child});
      continue;
    }
    path.pop_back();
  }
  return found;
}

}  // namespace

SourceMap::SourceMap(const Graph& graph, const Script& script)
    : graph_(graph), script_(script), after_(script.spans.size()) {
  for (auto span = static_cast<uint32_t>(after_.size()); span-- > 0;) {
    after_[span] = std::max(after_[span], span + 1);
    const uint32_t parent = script.spans[span].parent;
    if (parent != kNoSpan) after_[parent] = std::max(after_[parent], after_[span]);
  }
  for (const uint32_t span : script.shared_definitions) {
    shared_definitions_.emplace(script.spans[span].value.bits(), span);
  }
}

uint32_t SourceMap::SharedDefinitionOf(Value value) const {
  const auto found = shared_definitions_.find(value.bits());
  return found == shared_definitions_.end() ? kNoSpan : found->second;
}

// For each of the values along a path, the spans that may show it, in order.
std::vector<std::vector<uint32_t>> SourceMap::SpansAlong(const std::vector<Value>& values) const {
  std::unordered_map<uint32_t, uint32_t> depth_of;
  std::vector<uint32_t> starts{0};
  for (uint32_t depth = 0; depth < values.size(); ++depth) {
    depth_of[values[depth].bits()] = depth;
    if (const uint32_t span = SharedDefinitionOf(values[depth]); span != kNoSpan) {
      starts.push_back(span);
    }
  }
  // A span that is off the path hides all within it, which are other occurrences, except for the
  // one definition of a shared value.
  std::vector<std::vector<uint32_t>> spans_at(values.size());
  for (const uint32_t start : starts) {
    for (uint32_t span = start; span < after_[start];) {
      const Value value = script_.spans[span].value;
      const auto found = depth_of.find(value.bits());
      const bool is_on_path =
          found != depth_of.end() && (span == start || SharedDefinitionOf(value) != span);
      if (is_on_path) spans_at[found->second].push_back(span);
      span = is_on_path ? span + 1 : after_[span];
    }
  }
  for (std::vector<uint32_t>& spans : spans_at) std::ranges::sort(spans);
  return spans_at;
}

// The nearest spans under `span` with other values than its own, of those that show `value`.
std::vector<uint32_t> SourceMap::ChildrenShowing(uint32_t span, Value value) const {
  std::vector<uint32_t> children;
  for (uint32_t child = span + 1; child < after_[span];) {
    const Value shown = script_.spans[child].value;
    if (shown == value) children.push_back(child);
    child = shown == script_.spans[span].value ? child + 1 : after_[child];
  }
  return children;
}

// The ways from a span's value to `target` that pass nothing else which is shown within the span.
// They pair off in order with the `wanted` spans that show `target`. If there are more ways than
// that, the longest are taken to be hidden.
std::vector<Path> SourceMap::WaysTo(uint32_t span, Value target, size_t wanted) const {
  constexpr size_t kSpareWays = 16;
  const Value root = script_.spans[span].value;
  std::unordered_set<uint32_t> shown;
  for (uint32_t child = span + 1; child < after_[span];) {
    const Value value = script_.spans[child].value;
    shown.insert(value.bits());
    child = value == root ? child + 1 : after_[child];
  }
  std::vector<Path> ways = Search(graph_, root, target, std::move(shown), wanted + kSpareWays);
  if (ways.empty()) return Search(graph_, root, target, {}, 1);
  while (ways.size() > wanted) ways.erase(std::ranges::max_element(ways, {}, &Path::size));
  return ways;
}

// The variable that `span` annotates, as in `x: type`, or kNoSpan.
uint32_t SourceMap::DefinitionBefore(uint32_t span) const {
  const Span& self = script_.spans[span];
  const Span& previous = script_.spans[span - 1];
  const bool annotates = Has(previous, syntax_flag::kDefinition) && previous.end <= self.begin &&
                         script_.text[previous.end] == ':' && self.begin == previous.end + 2;
  return annotates ? span - 1 : kNoSpan;
}

// Which of the spans that show one value is reached from `current` by `way`, or kNoSpan.
uint32_t SourceMap::Choose(uint32_t current, const std::vector<uint32_t>& candidates,
                           std::span<const Step> way) const {
  const std::vector<Span>& spans = script_.spans;
  const Value target = spans[candidates[0]].value;
  const std::vector<uint32_t> children = ChildrenShowing(current, target);
  if (children.size() == 1) return children[0];
  if (!children.empty()) {
    const std::vector<Path> ways = WaysTo(current, target, children.size());
    for (size_t i = 0; i < ways.size(); ++i) {
      if (std::ranges::equal(ways[i], way)) return children[i];
    }
    return children[0];
  }
  const auto later = std::ranges::upper_bound(candidates, current);
  const uint32_t statement = StatementOf(current);
  const bool defines = Has(spans[current], syntax_flag::kDefinition);
  for (auto candidate = later; candidate != candidates.end(); ++candidate) {
    const Span& span = spans[*candidate];
    // A nested body may be printed as the statements that follow.
    if (*candidate < after_[current] || span.is_statement()) return *candidate;
    if (StatementOf(*candidate) != statement) continue;
    if (defines) return *candidate;
    if (Has(span, syntax_flag::kNote) && spans[span.parent].value == spans[current].value) {
      return *candidate;
    }
  }
  return kNoSpan;
}

NearestSpan SourceMap::Find(const Path& path) const {
  const std::vector<Span>& spans = script_.spans;
  const std::vector<Value> values = ValuesAlong(graph_, spans[0].value, path);
  const std::vector<std::vector<uint32_t>> spans_at = SpansAlong(values);

  uint32_t current = 0;
  size_t reached = 0;
  for (size_t depth = 1; depth < values.size(); ++depth) {
    if (spans_at[depth].empty()) continue;
    uint32_t next = depth < path.size() ? SharedDefinitionOf(values[depth]) : kNoSpan;
    if (next == kNoSpan) {
      next = Choose(current, spans_at[depth], std::span(path).subspan(reached, depth - reached));
    }
    if (next == kNoSpan) continue;
    current = next;
    reached = depth;
  }
  if (reached == 0 && spans_at[0].size() > 1) current = spans_at[0][1];
  // An item's span takes in its keyword; the value alone is the closer fit.
  while (current + 1 < after_[current] && spans[current + 1].value == spans[current].value &&
         spans[current + 1].end == spans[current].end && !spans[current + 1].is_statement() &&
         !Has(spans[current + 1], syntax_flag::kNote)) {
    ++current;
  }
  return {current, reached == path.size()};
}

Path SourceMap::PathOf(uint32_t span) const {
  const std::vector<Span>& spans = script_.spans;
  std::vector<uint32_t> chain;
  for (uint32_t at = span; at != 0;) {
    chain.push_back(at);
    const uint32_t variable = DefinitionBefore(at);
    at = variable != kNoSpan ? variable : spans[at].parent;
  }
  Path path;
  uint32_t current = 0;
  for (auto next = chain.rbegin(); next != chain.rend(); ++next) {
    const Value target = spans[*next].value;
    if (target == spans[current].value) continue;
    const std::vector<uint32_t> twins = ChildrenShowing(current, target);
    const std::vector<Path> ways = WaysTo(current, target, std::max<size_t>(twins.size(), 1));
    if (ways.empty()) continue;
    const auto rank = static_cast<size_t>(std::ranges::find(twins, *next) - twins.begin());
    const Path& way = ways[std::min(rank, ways.size() - 1)];
    path.insert(path.end(), way.begin(), way.end());
    current = *next;
  }
  return path;
}

uint32_t SourceMap::StatementOf(uint32_t span) const {
  while (span != 0 && !script_.spans[span].is_statement()) span = script_.spans[span].parent;
  return span;
}

std::vector<TextRange> SourceMap::OwnLines(uint32_t statement) const {
  const std::string_view text = script_.text;
  const Span& self = script_.spans[statement];
  const auto line_start = [&](size_t at) { return at == 0 ? 0 : text.rfind('\n', at - 1) + 1; };
  const auto line_end = [&](size_t at) { return std::min(text.find('\n', at), text.size()); };
  std::vector<TextRange> lines;
  size_t at = line_start(self.begin);
  const auto take_until = [&](size_t limit) {
    for (; at < limit; at = line_end(at) + 1) {
      if (text[at] == '\n') continue;
      lines.push_back({static_cast<uint32_t>(at), static_cast<uint32_t>(line_end(at))});
    }
  };
  for (uint32_t child = statement + 1; child < after_[statement];) {
    const Span& nested = script_.spans[child];
    if (!nested.is_statement() || nested.begin == self.begin) {
      ++child;
      continue;
    }
    take_until(line_start(nested.begin));
    at = line_end(nested.end) + 1;
    child = after_[child];
  }
  take_until(self.end);
  return lines;
}

}  // namespace irlens
