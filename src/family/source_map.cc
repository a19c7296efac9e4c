#include "family/source_map.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace irlens {
namespace {

constexpr size_t kMostChildrenRelisted = 32;
constexpr size_t kMostUnshownSteps = 32;
constexpr int kMostAncestorsSearched = 8;
// Against one for passing over a span.
constexpr size_t kEffortOfHashing = 16;
// What a choice between two like children may take after all else is spent.
constexpr int64_t kLeastEffort = 2048;

bool Has(const Span& span, uint8_t flag) { return (span.flags & flag) != 0; }

// Up to `limit` paths from `root` to `target`, in field order. It enters no node twice, and none
// of `closed`.
std::vector<Path> Search(const Graph& graph, Value root, Value target,
                         std::unordered_set<uint32_t> closed, size_t limit, Effort& effort) {
  struct Visit {
    Value value;
    uint32_t next = 0;
  };
  std::vector<Path> found;
  std::vector<Visit> stack{{root}};
  Path path;
  while (!stack.empty() && found.size() < limit && !effort.is_spent()) {
    effort.Spend(kEffortOfHashing);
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
      effort.Spend(path.size());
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
    : graph_(graph),
      script_(script),
      after_(script.spans.size()),
      statements_(script.spans.size()) {
  for (uint32_t span = 1; span < statements_.size(); ++span) {
    const Span& self = script.spans[span];
    statements_[span] = self.is_statement() ? span : statements_[self.parent];
  }
  for (auto span = static_cast<uint32_t>(after_.size()); span-- > 0;) {
    after_[span] = std::max(after_[span], span + 1);
    const uint32_t parent = script.spans[span].parent;
    if (parent != kNoSpan) after_[parent] = std::max(after_[parent], after_[span]);
  }
  for (uint32_t span = 1; span < after_.size() && root_span_ == 0; span = after_[span]) {
    if (script.spans[span].value == script.spans[0].value) root_span_ = span;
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
std::vector<std::vector<uint32_t>> SourceMap::SpansAlong(const std::vector<Value>& values,
                                                         Effort& effort) const {
  effort.Spend(kEffortOfHashing * values.size());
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
      effort.Spend(1);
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

std::span<const uint32_t> SourceMap::Children::Showing(const Script& script, Value value) const {
  return std::ranges::equal_range(by_value, value.bits(), {},
                                  [&](uint32_t span) { return script.spans[span].value.bits(); });
}

const SourceMap::Children& SourceMap::ChildrenOf(uint32_t span) const {
  if (const auto kept = many_children_.find(span); kept != many_children_.end())
    return kept->second;
  auto& [in_order, by_value] = few_children_;
  in_order.clear();
  size_t passed = 0;
  for (uint32_t child = span + 1; child < after_[span]; ++passed) {
    const bool is_same = script_.spans[child].value == script_.spans[span].value;
    if (!is_same) in_order.push_back(child);
    child = is_same ? child + 1 : after_[child];
  }
  by_value = in_order;
  std::ranges::sort(by_value, {}, [&](uint32_t child) {
    return std::pair(script_.spans[child].value.bits(), child);
  });
  if (passed <= kMostChildrenRelisted) return few_children_;
  return many_children_[span] = std::exchange(few_children_, {});
}

// The next span of `value` beside `current`, and beside each of its nearest ancestors.
std::vector<uint32_t> SourceMap::SpansAfter(uint32_t current, Value value) const {
  std::vector<uint32_t> found;
  uint32_t outer = current;
  for (int up = 0; up < kMostAncestorsSearched && outer != 0; ++up) {
    outer = script_.spans[outer].parent;
    const std::span<const uint32_t> showing = ChildrenOf(outer).Showing(script_, value);
    const auto next = std::ranges::upper_bound(showing, current);
    if (next != showing.end()) found.push_back(*next);
  }
  if (const uint32_t span = SharedDefinitionOf(value); span != kNoSpan) found.push_back(span);
  std::ranges::sort(found);
  return found;
}

// The ways from a span's value to `target` that pass nothing else which is shown within the span.
// They pair off in order with the `wanted` spans that show `target`. If there are more ways than
// that, the longest are taken to be hidden.
std::vector<Path> SourceMap::WaysTo(uint32_t span, Value target, size_t wanted,
                                    Effort& effort) const {
  constexpr size_t kSpareWays = 16;
  const Value root = script_.spans[span].value;
  const std::vector<uint32_t>& children = ChildrenOf(span).in_order;
  effort.Spend(kEffortOfHashing * children.size());
  if (effort.is_spent()) return {};
  std::unordered_set<uint32_t> shown;
  for (const uint32_t child : children) shown.insert(script_.spans[child].value.bits());
  std::vector<Path> ways =
      Search(graph_, root, target, std::move(shown), wanted + kSpareWays, effort);
  if (ways.empty()) return Search(graph_, root, target, {}, 1, effort);
  while (ways.size() > wanted) ways.erase(std::ranges::max_element(ways, {}, &Path::size));
  return ways;
}

// The variable that `span` annotates, as in `x: type`, or kNoSpan.
uint32_t SourceMap::DefinitionBefore(uint32_t span) const {
  const Span& self = script_.spans[span];
  const Span& previous = script_.spans[span - 1];
  const bool annotates = Has(previous, span_flag::kDefinition) && previous.end <= self.begin &&
                         script_.text[previous.end] == ':' && self.begin == previous.end + 2;
  return annotates ? span - 1 : kNoSpan;
}

// Which of the children of `current` that show `target` is reached by `way`. kNoSpan if none does.
NearestSpan SourceMap::ChooseChild(uint32_t current, Value target, std::span<const Step> way,
                                   Effort& effort) const {
  const Children& all = ChildrenOf(current);
  const std::span<const uint32_t> showing = all.Showing(script_, target);
  if (showing.size() <= 1) return {showing.empty() ? kNoSpan : showing[0], true};
  if (way.size() == 1 && way[0].kind == StepKind::kArrayItem &&
      graph_.SlotsOf(script_.spans[current].value).size() == all.in_order.size()) {
    const uint32_t item = all.in_order[way[0].position];
    if (script_.spans[item].value == target) return {item, true};
  }
  Effort least{kLeastEffort};
  Effort& allowed = effort.left > least.left ? effort : least;
  const std::vector<Path> ways = WaysTo(current, target, showing.size(), allowed);
  const std::span<const uint32_t> twins = ChildrenOf(current).Showing(script_, target);
  if (allowed.is_spent()) return {twins[0], true, false};
  for (size_t i = 0; i < ways.size(); ++i) {
    if (std::ranges::equal(ways[i], way)) return {twins[i], true};
  }
  return {twins[0], true};
}

// Which of the spans that show one value goes on from `current` without being its child, or
// kNoSpan.
uint32_t SourceMap::ChooseLater(uint32_t current, const std::vector<uint32_t>& candidates) const {
  const std::vector<Span>& spans = script_.spans;
  const auto later = std::ranges::upper_bound(candidates, current);
  const uint32_t statement = StatementOf(current);
  const bool defines = Has(spans[current], span_flag::kDefinition);
  for (auto candidate = later; candidate != candidates.end(); ++candidate) {
    const Span& span = spans[*candidate];
    // A nested body may be printed as the statements that follow.
    if (*candidate < after_[current] || span.is_statement()) return *candidate;
    if (StatementOf(*candidate) != statement) continue;
    if (defines) return *candidate;
    if (Has(span, span_flag::kNote) && spans[span.parent].value == spans[current].value) {
      return *candidate;
    }
  }
  return kNoSpan;
}

// An item's span takes in its keyword; the value alone is the closer fit.
uint32_t SourceMap::ClosestFit(uint32_t span) const {
  const std::vector<Span>& spans = script_.spans;
  while (span + 1 < after_[span] && spans[span + 1].value == spans[span].value &&
         spans[span + 1].end == spans[span].end && !spans[span + 1].is_statement() &&
         !Has(spans[span + 1], span_flag::kNote)) {
    ++span;
  }
  return span;
}

NearestSpan SourceMap::Find(const Path& path) const {
  Effort unlimited;
  return Find(path, unlimited);
}

NearestSpan SourceMap::Find(const Path& path, Effort& effort) const {
  const std::vector<Value> values = ValuesAlong(graph_, script_.spans[0].value, path);
  const std::vector<std::vector<uint32_t>> spans_at = SpansAlong(values, effort);

  uint32_t current = 0;
  size_t reached = 0;
  bool is_sure = true;
  for (size_t depth = 1; depth < values.size(); ++depth) {
    if (spans_at[depth].empty()) continue;
    NearestSpan next{depth < path.size() ? SharedDefinitionOf(values[depth]) : kNoSpan};
    if (next.span == kNoSpan) {
      const auto way = std::span(path).subspan(reached, depth - reached);
      next = ChooseChild(current, values[depth], way, effort);
    }
    if (next.span == kNoSpan) next.span = ChooseLater(current, spans_at[depth]);
    if (next.span == kNoSpan) continue;
    current = next.span;
    reached = depth;
    is_sure = is_sure && next.is_sure;
  }
  if (reached == 0 && spans_at[0].size() > 1) current = spans_at[0][1];
  return {ClosestFit(current), reached == path.size(), is_sure};
}

void SourceMap::Descend(Descent& descent, const Step& step, bool is_last, Effort& effort) const {
  const bool is_way_known = descent.unshown.size() < kMostUnshownSteps;
  if (is_way_known) descent.unshown.push_back(step);
  if (step.kind == StepKind::kArrayItemMissing || step.kind == StepKind::kMapItemMissing) return;
  const Value value = descent.value = step.kind == StepKind::kMapItem
                                          ? graph_.ValueAt(descent.value, step.position)
                                          : graph_.SlotsOf(descent.value)[step.position];
  NearestSpan next{is_last ? kNoSpan : SharedDefinitionOf(value)};
  if (next.span == kNoSpan) {
    next = ChooseChild(descent.span, value, descent.unshown, effort);
    if (!is_way_known && ChildrenOf(descent.span).Showing(script_, value).size() > 1)
      next.is_sure = false;
  }
  if (next.span == kNoSpan) next.span = ChooseLater(descent.span, SpansAfter(descent.span, value));
  if (next.span == kNoSpan) return;
  descent.span = next.span;
  descent.unshown.clear();
  descent.is_sure = descent.is_sure && next.is_sure;
}

NearestSpan SourceMap::Finish(const Descent& descent) const {
  return {ClosestFit(descent.span == 0 ? root_span_ : descent.span), descent.unshown.empty(),
          descent.is_sure};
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
    const std::span<const uint32_t> twins = ChildrenOf(current).Showing(script_, target);
    const auto rank = static_cast<size_t>(std::ranges::find(twins, *next) - twins.begin());
    Effort unlimited;
    const std::vector<Path> ways =
        WaysTo(current, target, std::max<size_t>(twins.size(), 1), unlimited);
    if (ways.empty()) continue;
    const Path& way = ways[std::min(rank, ways.size() - 1)];
    path.insert(path.end(), way.begin(), way.end());
    current = *next;
  }
  return path;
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
