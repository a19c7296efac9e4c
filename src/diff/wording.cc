#include "diff/wording.h"

#include <deque>

#include "graph/describe.h"
#include "graph/text.h"
#include "structural/reason.h"

namespace irlens {
namespace {

constexpr size_t kMostNodesSearched = 24;

}  // namespace

std::string Wording::Values(std::array<Place, 2> at) const {
  const Place left = EnclosingLiteral(kLeft, at[kLeft]);
  const Place right = EnclosingLiteral(kRight, at[kRight]);
  if (Describe(graph_, At(kLeft, left)) != Describe(graph_, At(kRight, right))) at = {left, right};
  return Heading(kLeft, at[kLeft]) +
         ContrastValues(graph_, At(kLeft, at[kLeft]), At(kRight, at[kRight]));
}

std::string Wording::Variables(std::array<Place, 2> at,
                               std::array<std::optional<Place>, 2> bound_at) const {
  std::array<std::string, 2> texts;
  for (const Side side : {kLeft, kRight}) {
    const Value value = At(side, at[side]);
    texts[side] = Describe(graph_, value);
    const Type* type = graph_.FindType(value);
    if (type == nullptr || !type->is_paired()) continue;
    // A global's name is compared, and says it all.
    if (type->name_field && type->fields[*type->name_field].role != Role::kIgnore) continue;
    texts[side] += bound_at[side]
                       ? Concat(" (bound at ", Tail(side, *bound_at[side], kBindingSteps), ')')
                       : " (unbound)";
  }
  return Concat(texts[kLeft], " vs ", texts[kRight]);
}

std::string Wording::Swapped(std::array<Value, 2> operands) const {
  return Concat("operands swapped: ", Describe(graph_, operands[0]), " and ",
                Describe(graph_, operands[1]));
}

std::string Wording::OnlyOn(Side side, Place place) const {
  const std::string value = Describe(graph_, At(side, place));
  return Concat(Heading(side, place), side == kLeft ? value : "nothing", " vs ",
                side == kLeft ? "nothing" : value);
}

std::string Wording::Summary(Value statement, const Mentions& mentions) const {
  std::string text = Describe(graph_, statement);
  const Type* own_type = graph_.FindType(statement);
  if (own_type == nullptr || own_type->is_paired() || own_type->literal) return text;
  if (!mentions.defined.empty()) {
    if (const auto name = NameOf(graph_, mentions.defined[0])) text += Concat(" of ", Quote(*name));
  }
  std::deque<Value> pending{statement};
  for (size_t searched = 0; !pending.empty() && searched < kMostNodesSearched; ++searched) {
    const Value node = pending.front();
    pending.pop_front();
    const Type* type = graph_.FindType(node);
    if (type == nullptr || type->is_paired()) continue;
    if (type->kind == NodeKind::kSingleton && node != statement)
      return Concat(text, ", using ", Describe(graph_, node));
    for (const Child child : type->children) pending.push_back(graph_.FieldOf(node, child.field));
  }
  return text;
}

std::string Wording::Tail(Side side, Place place, size_t steps) const {
  const PlaceTree& tree = *trees_[side];
  Place from = place;
  for (; steps > 0 && from != roots_[side] && from != Place::kRoot; --steps)
    from = tree[from].parent;
  return FormatPathEnd(graph_, tree[from].value, tree.PathTo(place, from));
}

// A constant is known by its type and number together, whichever of the two differs.
Place Wording::EnclosingLiteral(Side side, Place place) const {
  Place outer = place;
  for (int up = 0; up < 2 && outer != Place::kRoot; ++up) {
    outer = (*trees_[side])[outer].parent;
    const Type* type = graph_.FindType(At(side, outer));
    if (type != nullptr && type->literal) return outer;
  }
  return place;
}

// The field or key that a value sits under. The one-letter names of operands say nothing.
std::string Wording::Heading(Side side, Place place) const {
  if (place == Place::kRoot) return "";
  const bool is_item = (*trees_[side])[place].step.kind == StepKind::kArrayItem;
  // A data type is described by that word already.
  const bool needs_owner = is_item || graph_.TagOf(At(side, place)) == Tag::kDataType;
  const std::string name = Tail(side, place, needs_owner ? 2 : 1);
  return name.size() > 1 ? name + ": " : "";
}

}  // namespace irlens
