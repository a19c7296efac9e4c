#include "diff/changes/wording.h"

#include <deque>
#include <utility>

#include "graph/describe.h"
#include "graph/text.h"
#include "structural/reason.h"
#include "structural/tensor_contrast.h"

namespace irlens {
namespace {

constexpr size_t kMostNodesSearched = 24;
constexpr std::string_view kDataType = "dtype";

std::optional<std::string> ScalarTensor(const Graph& graph, Value value) {
  return graph.TagOf(value) == Tag::kTensor ? DescribeScalar(TensorOf(graph, value)) : std::nullopt;
}

// For a value under a heading that says `dtype` already.
std::string WithoutDataTypeWord(const Graph& graph, Value value) {
  return graph.TagOf(value) == Tag::kDataType ? ShownTypeName(graph.BlobAs<DLDataType>(value))
                                              : Describe(graph, value);
}

}  // namespace

std::string Wording::Values(Both<Place> at) const {
  const Place left = EnclosingLiteral(kLeft, at[kLeft]);
  const Place right = EnclosingLiteral(kRight, at[kRight]);
  if (Describe(graph_, At(kLeft, left)) != Describe(graph_, At(kRight, right))) at = {left, right};
  const Value lhs = At(kLeft, at[kLeft]);
  const Value rhs = At(kRight, at[kRight]);
  const std::array scalars{ScalarTensor(graph_, lhs), ScalarTensor(graph_, rhs)};
  if (scalars[0] && scalars[1] && scalars[0] != scalars[1]) {
    return Concat(*scalars[0], " vs ", *scalars[1]);
  }
  const std::string heading = Heading(kLeft, at[kLeft]);
  const std::array names{Enumerator(kLeft, at[kLeft]), Enumerator(kRight, at[kRight])};
  if (names[0] && names[1]) return Concat(heading, *names[0], " vs ", *names[1]);
  if (heading.ends_with(Concat(kDataType, ": ")) &&
      Describe(graph_, lhs) != Describe(graph_, rhs)) {
    return Concat(heading, WithoutDataTypeWord(graph_, lhs), " vs ",
                  WithoutDataTypeWord(graph_, rhs));
  }
  const std::array phrases{Phrase(lhs), Phrase(rhs)};
  if (phrases[0] != phrases[1] &&
      (phrases[0] != Describe(graph_, lhs) || phrases[1] != Describe(graph_, rhs))) {
    return Concat(heading, phrases[0], " vs ", phrases[1]);
  }
  if (graph_.TagOf(lhs) != Tag::kTensor) return heading + ContrastValues(graph_, lhs, rhs);
  std::string& contrast = constants_.ContrastOf(lhs, rhs);
  if (contrast.empty()) contrast = ContrastValues(graph_, lhs, rhs);
  return heading + contrast;
}

std::string Wording::Phrase(Value value) const {
  std::optional<std::string> phrase = words_.ForValue(value);
  return phrase ? *std::move(phrase) : Describe(graph_, value);
}

std::string Wording::Statements(Both<Place> at) const {
  const std::optional<std::string> lhs = words_.ForStatement(At(kLeft, at[kLeft]));
  const std::optional<std::string> rhs = words_.ForStatement(At(kRight, at[kRight]));
  return lhs && rhs && lhs != rhs ? Concat(*lhs, " vs ", *rhs) : Values(at);
}

std::optional<std::string_view> Wording::Enumerator(Side side, Place place) const {
  const PlaceTree::Entry& entry = result_.places[side][place];
  if (place == Place::kRoot || entry.step.kind != StepKind::kAttr) {
    return std::nullopt;
  }
  return words_.ForEnumerator(At(side, entry.parent), static_cast<FieldIndex>(entry.step.position));
}

std::string Wording::Variables(Both<Place> at, const PlacePair& bound_at) const {
  std::array<std::string, 2> texts;
  for (const Side side : {kLeft, kRight}) {
    const Value value = At(side, at[side]);
    texts[side] = Phrase(value);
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

std::string Wording::Swapped(Both<Value> operands) const {
  return Concat("operands swapped: ", Phrase(operands[0]), " and ", Phrase(operands[1]));
}

std::string Wording::KindsOfVariable(Both<Place> at) const {
  return Concat("kind of variable: ", Printable(graph_.TypeOf(At(kLeft, at[kLeft])).key), " vs ",
                Printable(graph_.TypeOf(At(kRight, at[kRight])).key));
}

std::string Wording::Singletons(Both<Place> at) const {
  const std::string left = Describe(graph_, At(kLeft, at[kLeft]));
  return left == Describe(graph_, At(kRight, at[kRight]))
             ? Concat("two separate instances of the singleton ", left)
             : Values(at);
}

std::string Wording::Repeat(Value lhs) const {
  return Concat("another occurrence of the changed ", Phrase(lhs));
}

std::string Wording::OnlyOn(Side side, Place place) const {
  const std::string value = Phrase(At(side, place));
  return Concat(Heading(side, place), side == kLeft ? value : "nothing", " vs ",
                side == kLeft ? "nothing" : value);
}

std::string Wording::Summary(Value statement, Value defined) const {
  if (auto phrase = words_.ForStatement(statement)) return *std::move(phrase);
  if (auto phrase = words_.ForValue(statement)) return *std::move(phrase);
  std::string text = Describe(graph_, statement);
  const Type* own_type = graph_.FindType(statement);
  if (own_type == nullptr || own_type->is_paired() || own_type->literal) return text;
  if (const auto name = NameOf(graph_, defined)) text += Concat(" of ", Quote(*name));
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
  const PlaceTree& tree = result_.places[side];
  Place from = place;
  for (; steps > 0 && from != roots_[side] && from != Place::kRoot; --steps)
    from = tree[from].parent;
  return FormatPathEnd(graph_, tree[from].value, tree.PathTo(place, from));
}

// A constant is known by its type and number together, whichever of the two differs.
Place Wording::EnclosingLiteral(Side side, Place place) const {
  Place outer = place;
  for (int up = 0; up < 2 && outer != Place::kRoot; ++up) {
    outer = result_.places[side][outer].parent;
    const Type* type = graph_.FindType(At(side, outer));
    if (type != nullptr && type->literal) return outer;
  }
  return place;
}

// The field or key that a value sits under. The one-letter names of operands say nothing.
std::string Wording::Heading(Side side, Place place) const {
  if (place == Place::kRoot) return "";
  const bool is_item = result_.places[side][place].step.kind == StepKind::kArrayItem;
  std::string name = Tail(side, place, is_item ? 2 : 1);
  // A data type may be wrapped in a node, whose own field says more: `out_dtype`.
  if (const Place owner = result_.places[side][place].parent;
      name == kDataType && owner != Place::kRoot) {
    if (std::string outer = Tail(side, owner, 1); outer.ends_with(kDataType))
      name = std::move(outer);
  }
  return name.size() > 1 ? name + ": " : "";
}

}  // namespace irlens
