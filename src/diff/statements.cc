#include "diff/statements.h"

#include <algorithm>
#include <unordered_set>

namespace irlens {
namespace {

constexpr int kMostNodesRead = 128;

}  // namespace

Place StatementReader::Enter(Place parent, StepKind kind, uint32_t position) {
  const Value owner = places_[parent].value;
  Value value = kind == StepKind::kMapItem ? graph_.ValueAt(owner, position)
                                           : graph_.SlotsOf(owner)[position];
  Place place = places_.Add(parent, {kind, position, {}}, value);
  while (const auto body = shapes_.view().IgnoredAnnotationBody(value)) {
    value = graph_.FieldOf(value, *body);
    place = places_.Add(place, {StepKind::kAttr, *body, {}}, value);
  }
  return place;
}

std::vector<Statement> StatementReader::Flatten(Place place) {
  struct Pending {
    Place place;
    // An item of a list is a statement even if it is None, or a list itself.
    bool is_item;
  };
  std::vector<Statement> statements;
  std::vector<Pending> pending{{place, false}};
  std::unordered_set<uint32_t> expanded;
  std::vector<Place> sequels;
  while (!pending.empty()) {
    const Pending next = pending.back();
    pending.pop_back();
    const Value value = places_[next.place].value;
    if (!next.is_item && value.is_none()) continue;
    if (!next.is_item && IsSequence(graph_.TagOf(value))) {
      for (auto i = static_cast<uint32_t>(graph_.ItemsOf(value).size()); i-- > 0;) {
        pending.push_back({Enter(next.place, StepKind::kArrayItem, i), true});
      }
      continue;
    }
    sequels.clear();
    AddPlacesIn(next.place, Section::kSequel, sequels);
    // Expanding a shared list each time could take for ever.
    if (!sequels.empty() && shapes_.view().MayRecur(graph_.HeaderOf(value)) &&
        !expanded.insert(value.bits()).second) {
      statements.push_back({value, next.place, false, true});
      continue;
    }
    if (sequels.empty() || !shapes_.outline().Of(graph_.TypeOf(value)).is_transparent)
      statements.push_back({value, next.place});
    for (auto sequel = sequels.rbegin(); sequel != sequels.rend(); ++sequel)
      pending.push_back({*sequel, false});
  }
  return statements;
}

std::vector<Statement> StatementReader::Nested(const Statement& statement) {
  std::vector<Place> blocks;
  AddPlacesIn(statement.place, Section::kBlock, blocks);
  std::vector<Statement> nested;
  for (const Place block : blocks) {
    const std::vector<Statement> more = Flatten(block);
    nested.insert(nested.end(), more.begin(), more.end());
  }
  return nested;
}

void StatementReader::AddPlacesIn(Place place, Section section, std::vector<Place>& places) {
  const Type* type = graph_.FindType(places_[place].value);
  if (type == nullptr || !shapes_.outline().Of(*type).is_compound) return;
  for (const Child child : type->children) {
    if (shapes_.outline().Of(*type).sections[child.field] == section)
      places.push_back(Enter(place, StepKind::kAttr, child.field));
  }
}

void StatementReader::ReadMentions(Value value, Region region, Mentions& mentions) {
  mentions.used.clear();
  mentions.defined.clear();
  pending_.assign(1, {value, region});
  for (int read = 0; !pending_.empty() && read < kMostNodesRead; ++read) {
    const auto [node, outer] = pending_.back();
    pending_.pop_back();
    if (shapes_.outline().IsVariable(node)) {
      (outer == Region::kNone ? mentions.used : mentions.defined).push_back(node);
      continue;
    }
    // The order of a map's entries must not count, and a long list would cost its length.
    const Tag tag = graph_.TagOf(node);
    if (IsMapping(tag) || graph_.SlotsOf(node).size() > kMostNodesRead) continue;
    const size_t first = pending_.size();
    const Region inherited = outer;
    shapes_.ForEachPart(node, [&](const Shapes::Part& part) {
      const bool defines = part.role != Role::kUse;
      const bool counts =
          part.section == Section::kHeader || (part.section == Section::kDerived && defines);
      if (counts && HasChildren(graph_.TagOf(part.value)))
        pending_.emplace_back(part.value, defines ? Region::kRecursive : inherited);
    });
    // What is defined comes first, so that a huge value does not hide it.
    const std::span added = std::span(pending_).subspan(first);
    std::ranges::reverse(added);
    for (auto& entry : added) {
      if (entry.second != inherited) std::swap(entry, added.back());
    }
  }
}

}  // namespace irlens
