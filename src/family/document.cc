#include "family/document.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace irlens {
namespace {

// How many slots the linking of one span may look at. Values that the text leaves out, such as
// types, can be large and shared by every statement.
constexpr size_t kSlotsPerSpan = 256;
constexpr size_t kSlotsPerChild = 32;
// These keep each question O(1) however deep the text is nested.
constexpr int kMostAncestorsOfSequel = 8;
constexpr int kMostAncestorsOfLabel = 32;
constexpr uint32_t kMostLeadingSpans = 32;

}  // namespace

Document::Document(const Graph& graph, Listing listing)
    : graph_(&graph),
      listing_(std::move(listing)),
      after_(spans().size()),
      statements_(spans().size()) {
  const auto count = static_cast<SpanIndex>(spans().size());
  for (SpanIndex index = 1; index < count; ++index) {
    const Span& self = span(index);
    statements_[index] = self.is_statement() ? index : statements_[self.parent];
    if (self.Has(span_flag::kNamesShared)) shared_definitions_.emplace(self.value.bits(), index);
  }
  for (SpanIndex index = count; index-- > 0;) {
    after_[index] = std::max(after_[index], index + 1);
    const SpanIndex parent = span(index).parent;
    if (parent != kNoSpan) after_[parent] = std::max(after_[parent], after_[index]);
  }
  for (SpanIndex index = 1; index < count && root_span_ == 0; index = after_[index]) {
    if (span(index).value == span(0).value) root_span_ = index;
  }
}

SpanIndex Document::SharedDefinitionOf(Value value) const {
  const auto found = shared_definitions_.find(value.bits());
  return found == shared_definitions_.end() ? kNoSpan : found->second;
}

Document::Children& Document::ChildrenOf(SpanIndex index) const {
  const auto [found, is_new] = children_of_.try_emplace(index);
  Children& children = found->second;
  if (!is_new) return children;
  children.begin = static_cast<uint32_t>(children_.size());
  for (SpanIndex child = index + 1; child < after_[index];) {
    const bool is_same = span(child).value == span(index).value;
    if (!is_same) children_.push_back({child});
    child = is_same ? child + 1 : after_[child];
  }
  children.end = static_cast<uint32_t>(children_.size());
  const auto listed = std::span(children_).subspan(children.begin);
  const auto bits_of = [&](ChildSpan child) { return span(child.span).value.bits(); };
  std::ranges::sort(listed, {},
                    [&](ChildSpan child) { return std::pair(bits_of(child), child.span); });
  children.has_twins = std::ranges::adjacent_find(listed, {}, bits_of) != listed.end();
  return children;
}

std::span<Document::ChildSpan> Document::Showing(const Children& children, Value value) const {
  const auto listed = std::span(children_).subspan(children.begin, children.end - children.begin);
  return std::ranges::equal_range(listed, value.bits(), {},
                                  [&](ChildSpan child) { return span(child.span).value.bits(); });
}

// Goes down from the span's value, a level at a time, until it has met each child's value as often
// as the text shows it. It does not enter those values, since their own spans account for them.
void Document::LinkChildren(SpanIndex index, Children& children) const {
  if (children.first_link != kNoLink) return;
  children.first_link = static_cast<uint32_t>(links_.size());
  links_.push_back({span(index).value});
  size_t unmet = children.end - children.begin;
  const size_t limit = links_.size() + kSlotsPerSpan + (kSlotsPerChild * unmet);
  // At the first of the children that show a value, how often it has been met.
  std::vector<uint32_t> times_met(unmet);
  std::vector<uint32_t> found;
  size_t needed_end = links_.size();
  size_t level_end = links_.size();
  for (uint32_t at = children.first_link; at < links_.size(); ++at) {
    if (at == level_end && unmet == 0) break;
    if (at == level_end) level_end = links_.size();
    if (links_[at].span != kNoSpan) continue;
    const std::span<const Value> slots = graph_->SlotsOf(links_[at].value);
    const size_t stride = IsMapping(graph_->TagOf(links_[at].value)) ? 2 : 1;
    if (links_.size() + (slots.size() / stride) > limit) {
      children.is_cut_short = true;
      continue;
    }
    links_[at].first_child = static_cast<uint32_t>(links_.size());
    const size_t found_before = found.size();
    for (size_t slot = stride - 1; slot < slots.size(); slot += stride) {
      const std::span<ChildSpan> showing = Showing(children, slots[slot]);
      if (!showing.empty()) {
        found.push_back(static_cast<uint32_t>(links_.size()));
        if (times_met[showing.data() - &children_[children.begin]]++ < showing.size()) --unmet;
      }
      links_.push_back({slots[slot], at, kNoLink, showing.empty() ? kNoSpan : showing[0].span});
    }
    if (found.size() > found_before) needed_end = links_.size();
  }
  if (unmet == 0) children.is_cut_short = false;
  links_.resize(needed_end);
  for (Link& link : std::span(links_).subspan(children.first_link)) {
    if (link.first_child >= needed_end) link.first_child = kNoLink;
  }
  AssignSpans(children, std::move(found));
}

// The links that lead to one value, in the order of the fields, take its spans in the order of
// the text. If there are more links than spans, the deepest are those that the text leaves out.
void Document::AssignSpans(const Children& children, std::vector<uint32_t> found) const {
  struct Rank {
    uint32_t size = 1;
    uint32_t depth = 0;
    uint32_t in_preorder = 0;
  };
  const uint32_t first = children.first_link;
  std::vector<Rank> ranks(links_.size() - first);
  const auto rank = [&](size_t link) -> Rank& { return ranks[link - first]; };
  for (size_t link = links_.size(); --link > first;)
    rank(links_[link].parent).size += rank(link).size;
  for (size_t link = first + 1; link < links_.size(); ++link) {
    const uint32_t parent = links_[link].parent;
    rank(link).depth = rank(parent).depth + 1;
    rank(link).in_preorder = links_[parent].first_child == link
                                 ? rank(parent).in_preorder + 1
                                 : rank(link - 1).in_preorder + rank(link - 1).size;
  }
  std::ranges::sort(found, {}, [&](uint32_t link) {
    return std::tuple(links_[link].span, rank(link).depth, ~link);
  });
  for (auto group = found.begin(); group != found.end();) {
    const Value value = links_[*group].value;
    const auto end = std::find_if(group, found.end(),
                                  [&](uint32_t link) { return links_[link].value != value; });
    const std::span<ChildSpan> showing = Showing(children, value);
    const std::span kept(group, std::min<size_t>(end - group, showing.size()));
    std::ranges::sort(kept, {}, [&](uint32_t link) { return rank(link).in_preorder; });
    // `shared = ...` beside its uses is a span too many, and no step leads to it.
    const bool skips_definition =
        showing.size() > kept.size() && span(showing[0].span).Has(span_flag::kNamesShared);
    for (size_t i = 0; i < kept.size(); ++i) {
      ChildSpan& child = showing[skips_definition ? i + 1 : i];
      links_[kept[i]].span = child.span;
      child.link = kept[i];
    }
    group = end;
  }
}

// Part of a value may be written after its span and not inside it: the body of a let as the
// statements that follow, the type of a variable as its annotation, or a field in a note.
SpanIndex Document::ShownAfter(SpanIndex index, Value value) const {
  SpanIndex nearest = kNoSpan;
  const auto consider = [&](SpanIndex later) {
    if (later <= index || later >= nearest) return;
    const Span& candidate = span(later);
    const bool is_in_note =
        candidate.Has(span_flag::kNote) && span(candidate.parent).value == span(index).value;
    const bool goes_on = StatementOf(later) == StatementOf(index) &&
                         (span(index).Has(span_flag::kDefinition) || is_in_note);
    if (goes_on || candidate.is_statement()) nearest = later;
  };
  consider(SharedDefinitionOf(value));
  const auto consider_children = [&](SpanIndex parent) {
    const std::span<const ChildSpan> showing = Showing(ChildrenOf(parent), value);
    const auto next = std::ranges::upper_bound(showing, index, {}, &ChildSpan::span);
    if (next != showing.end()) consider(next->span);
  };
  // A note is another span of the value that it is about, at the end of the statement.
  const std::span<const ChildSpan> twins =
      Showing(ChildrenOf(StatementOf(index)), span(index).value);
  const auto note = std::ranges::partition_point(
      twins, [&](ChildSpan twin) { return !span(twin.span).Has(span_flag::kNote); });
  if (note != twins.end()) consider_children(note->span);
  SpanIndex outer = index;
  for (int up = 0; up < kMostAncestorsOfSequel && outer != 0; ++up) {
    outer = span(outer).parent;
    consider_children(outer);
  }
  return nearest;
}

Document::Occurrence Document::Descend(Occurrence from, const Step& step) const {
  const SpanIndex definition = SharedDefinitionOf(from.value);
  if (definition != kNoSpan && from.value != span(0).value) {
    from.span = definition;
    from.link = kAtSpan;
  }
  const std::optional<Value> value = ValueAfter(*graph_, from.value, step);
  if (!value) return {from.value, from.span, false, from.is_sure, kNoLink};

  Children& children = ChildrenOf(from.span);
  uint32_t link = kNoLink;
  if (children.has_twins && from.link != kNoLink) {
    LinkChildren(from.span, children);
    link = links_[from.link == kAtSpan ? children.first_link : from.link].first_child;
    if (link != kNoLink) link += step.position;
  }
  if (link != kNoLink && links_[link].span != kNoSpan) {
    return {*value, links_[link].span, true, from.is_sure};
  }
  if (const std::span<const ChildSpan> showing = Showing(children, *value); !showing.empty()) {
    const bool is_guess =
        children.is_cut_short && showing.size() > 1 && showing.back().link == kNoLink;
    return {*value, showing[0].span, true, from.is_sure && !is_guess};
  }
  const SpanIndex later = ShownAfter(from.span, *value);
  if (const SpanIndex shown = later != kNoSpan ? later : SharedDefinitionOf(*value);
      shown != kNoSpan)
    return {*value, shown, true, from.is_sure};
  return {*value, from.span, false, from.is_sure, link};
}

Document::Occurrence Document::Find(const Path& path) const {
  Occurrence at = Root();
  for (const Step& step : path) at = Descend(at, step);
  return at;
}

SpanIndex Document::SpanOf(const Occurrence& occurrence) const {
  SpanIndex index = occurrence.span == 0 ? root_span_ : occurrence.span;
  while (index + 1 < after_[index] && span(index + 1).value == span(index).value &&
         span(index + 1).end == span(index).end &&
         !span(index + 1).Has(span_flag::kStatement | span_flag::kNote)) {
    ++index;
  }
  return index;
}

// Adds the steps from the value of one span to that of a later one. False if there are none.
bool Document::AppendSteps(SpanIndex from, SpanIndex to, Path& path) const {
  Children& children = ChildrenOf(from);
  LinkChildren(from, children);
  const std::span<const ChildSpan> showing = Showing(children, span(to).value);
  const auto child = std::ranges::find(showing, to, &ChildSpan::span);
  if (child != showing.end() && child->link != kNoLink) {
    const auto start = std::ssize(path);
    for (uint32_t link = child->link; link != children.first_link; link = links_[link].parent) {
      const Link& parent = links_[links_[link].parent];
      path.push_back({StepToSlot(*graph_, parent.value, 0).kind, link - parent.first_child, {}});
    }
    std::reverse(path.begin() + start, path.end());
    return true;
  }
  // It lies within another child's value, as the statements after a let do.
  Value value = span(from).value;
  const auto route = FindRoute(*graph_, value, span(to).value, /*enters_keys=*/false);
  if (!route) return false;
  for (const uint32_t slot : *route) {
    path.push_back(StepToSlot(*graph_, value, slot));
    value = graph_->SlotsOf(value)[slot];
  }
  return true;
}

Path Document::PathOf(SpanIndex index) const {
  std::vector<SpanIndex> chain;
  for (; index != 0;
       index = span(index).Has(span_flag::kAnnotation) ? index - 1 : span(index).parent) {
    chain.push_back(index);
  }
  Path path;
  for (SpanIndex reached = 0; !chain.empty(); chain.pop_back()) {
    const SpanIndex next = chain.back();
    if (span(next).value != span(reached).value && AppendSteps(reached, next, path)) reached = next;
  }
  return path;
}

// By offset, since one statement may have several spans that start together.
const Label* Document::LabelAt(uint32_t offset) const {
  const auto begin_of = [&](const Label& label) { return span(label.statement).begin; };
  const auto found = std::ranges::lower_bound(listing_.labels, offset, {}, begin_of);
  return found != listing_.labels.end() && begin_of(*found) == offset ? &*found : nullptr;
}

std::string_view Document::LabelOf(SpanIndex statement) const {
  SpanIndex outer = statement;
  for (int up = 0; up < kMostAncestorsOfLabel && outer != kNoSpan;
       ++up, outer = span(outer).parent) {
    const Label* label = LabelAt(span(outer).begin);
    if (label != nullptr && (up == 0 || label->is_inherited)) return label->text;
  }
  const uint32_t begin = span(statement).begin;
  const SpanIndex end = std::min(After(statement), statement + kMostLeadingSpans);
  for (SpanIndex i = statement; i < end && span(i).begin == begin; ++i) {
    if (span(i).Has(span_flag::kDefinition)) return text().substr(begin, span(i).end - begin);
  }
  return {};
}

std::vector<TextRange> Document::OwnLines(SpanIndex statement) const {
  const std::string_view text = listing_.text;
  const Span& self = listing_.spans[statement];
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
    const Span& nested = listing_.spans[child];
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
