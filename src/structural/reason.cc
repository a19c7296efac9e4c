#include "structural/reason.h"

#include <algorithm>
#include <cmath>

#include "graph/describe.h"
#include "graph/tensor.h"
#include "graph/text.h"
#include "structural/cursor.h"
#include "structural/tensor_contrast.h"

namespace irlens {
namespace {

using Cause = Mismatch::Cause;

constexpr size_t kContextBytes = 16;

size_t CommonPrefix(std::string_view lhs, std::string_view rhs) {
  return static_cast<size_t>(std::ranges::mismatch(lhs, rhs).in1 - lhs.begin());
}

std::string Both(const Graph& graph, Value lhs, Value rhs) {
  return Concat(Describe(graph, lhs), " vs ", Describe(graph, rhs));
}

// For two values that are described alike, since the difference lies beyond the cut.
std::string ContrastFarIn(const Graph& graph, Value lhs, Value rhs) {
  const Tag tag = graph.TagOf(lhs);
  std::string both = Both(graph, lhs, rhs);
  if (tag == Tag::kObject) return both + ": two different definitions of that type";
  if (HasChildren(tag)) return both;
  if (tag == Tag::kFloat && std::isnan(graph.FloatOf(lhs))) {
    return both + ": in this release NaN equals nothing";
  }
  const std::string_view left = graph.BytesOf(lhs);
  const std::string_view right = graph.BytesOf(rhs);
  const size_t at = CommonPrefix(left, right);
  if (tag == Tag::kTensor && TensorPreamble(graph, lhs) == TensorPreamble(graph, rhs)) {
    return Concat(both, ": ", ContrastElements(TensorOf(graph, lhs), TensorOf(graph, rhs)));
  }
  if (tag != Tag::kString && tag != Tag::kBytes) return Concat(both, ": they differ at byte ", at);
  size_t from = at - std::min(at, kContextBytes);
  while (from < at && IsUtf8Continuation(left[from])) ++from;
  const std::string_view type = tag == Tag::kString ? "string ..." : "bytes ...";
  return Concat(type, Quote(left.substr(from)), " vs ", type, Quote(right.substr(from)),
                " (from byte ", from, ')');
}

// A constant is known by its type and number together, whichever of the two differs.
Value EnclosingLiteral(const Graph& graph, Value root, const Path& path, Value otherwise) {
  const std::vector<Value> values = ValuesAlong(graph, root, path);
  for (size_t up = 1; up <= 2 && up < values.size(); ++up) {
    const Value outer = values[values.size() - 1 - up];
    const Type* type = graph.FindType(outer);
    if (type != nullptr && type->literal) return outer;
  }
  return otherwise;
}

std::string MissingItem(const Graph& graph, const Mismatch& mismatch) {
  const bool left_has_it = mismatch.lhs_path.back().kind == StepKind::kArrayItem;
  const uint32_t position = mismatch.lhs_path.back().position;
  const Value item = graph.ItemsOf(left_has_it ? mismatch.lhs : mismatch.rhs)[position];
  return Concat(Both(graph, mismatch.lhs, mismatch.rhs), ": only the ",
                left_has_it ? "left" : "right", " has item ", position, ", ",
                Describe(graph, item));
}

std::string MissingKey(const Graph& graph, const Mismatch& mismatch) {
  const bool left_has_it = mismatch.lhs_path.back().kind == StepKind::kMapItem;
  const Value map = left_has_it ? mismatch.lhs : mismatch.rhs;
  const uint32_t entry = (left_has_it ? mismatch.lhs_path : mismatch.rhs_path).back().position;
  const Value key = graph.KeyAt(map, entry);
  const std::string value = Describe(graph, graph.ValueAt(map, entry));
  return Concat(
      left_has_it ? value : "nothing", " vs ", left_has_it ? "nothing" : value, ": only the ",
      left_has_it ? "left" : "right", " has the key ",
      graph.TagOf(key) == Tag::kString ? Quote(graph.BytesOf(key)) : Describe(graph, key));
}

// Where a var or dag node is bound, as in `params[0]`. A dag is bound where it first occurs.
std::optional<std::string> PlaceOfBinding(const Graph& graph, Value root, Value node) {
  const Type& type = graph.TypeOf(node);
  Cursor cursor(graph, root, {{0, {type.key_hash}}}, Cursor::Order::kPre, Cursor::Repeats::kReport);
  std::optional<Cursor::Stop> stop = cursor.Next();
  while (stop && stop->value != node) stop = cursor.Next();
  if (stop && stop->is_early) {
    stop = cursor.Next();
    while (stop && (stop->value != node || stop->def_mode == DefMode::kNone)) stop = cursor.Next();
    // The cursor does not enter a shared list twice.
    if (!stop) return "a later place";
  }
  if (!stop || cursor.depth() == 0 ||
      (stop->def_mode == DefMode::kNone && type.kind == NodeKind::kVar)) {
    return std::nullopt;
  }
  const uint32_t top = cursor.depth() - std::min<uint32_t>(cursor.depth(), kBindingSteps);
  Path path;
  for (uint32_t depth = top + 1; depth <= cursor.depth(); ++depth) {
    path.push_back(StepToSlot(graph, cursor.LevelAt(depth - 1).value, cursor.LevelAt(depth).slot));
  }
  return FormatPathEnd(graph, cursor.LevelAt(top).value, path);
}

// `ir.Var "x" (bound at params[0])`.
std::string WithBinding(const Graph& graph, Value root, Value node) {
  const Type& type = graph.TypeOf(node);
  // A global is defined by its module, and its name says which it is.
  if (type.name_field && type.fields[*type.name_field].role != Role::kIgnore)
    return Describe(graph, node);
  const std::optional<std::string> place = PlaceOfBinding(graph, root, node);
  return Concat(Describe(graph, node), place ? Concat(" (bound at ", *place, ')') : " (unbound)");
}

std::string AlreadyPaired(const Graph& graph, Value lhs_root, Value rhs_root,
                          const Mismatch& mismatch) {
  const bool left = mismatch.partner_of_lhs.has_value();
  const Value partner = left ? *mismatch.partner_of_lhs : mismatch.partner_of_rhs.value_or(Value());
  return Concat(WithBinding(graph, lhs_root, mismatch.lhs), " vs ",
                WithBinding(graph, rhs_root, mismatch.rhs), ": the ", left ? "left" : "right",
                " one is already paired with ", Describe(graph, partner), " on the ",
                left ? "right" : "left");
}

}  // namespace

std::string ContrastValues(const Graph& graph, Value lhs, Value rhs) {
  const bool look_alike =
      graph.TagOf(lhs) == graph.TagOf(rhs) && Describe(graph, lhs) == Describe(graph, rhs);
  return look_alike ? ContrastFarIn(graph, lhs, rhs) : Both(graph, lhs, rhs);
}

std::string ReasonFor(const Graph& graph, Value lhs_root, Value rhs_root,
                      const Mismatch& mismatch) {
  const std::string both = Both(graph, mismatch.lhs, mismatch.rhs);
  switch (mismatch.cause) {
    case Cause::kLength:
      return MissingItem(graph, mismatch);
    case Cause::kMissingKey:
      return MissingKey(graph, mismatch);
    case Cause::kKeys:
      return both + ": these keys were to pair, but differ";
    case Cause::kAlreadyPaired:
      return AlreadyPaired(graph, lhs_root, rhs_root, mismatch);
    case Cause::kFreeVars:
      if (PlaceOfBinding(graph, lhs_root, mismatch.lhs) ||
          PlaceOfBinding(graph, rhs_root, mismatch.rhs)) {
        return Concat(WithBinding(graph, lhs_root, mismatch.lhs), " vs ",
                      WithBinding(graph, rhs_root, mismatch.rhs));
      }
      return both +
             ": both are unbound, and free variables pair only when free variables are mapped";
    case Cause::kInstances:
      return Describe(graph, mismatch.lhs) == Describe(graph, mismatch.rhs)
                 ? both + ": two separate instances of a singleton type"
                 : both;
    case Cause::kValues:
      break;
  }
  const Value lhs = EnclosingLiteral(graph, lhs_root, mismatch.lhs_path, mismatch.lhs);
  const Value rhs = EnclosingLiteral(graph, rhs_root, mismatch.rhs_path, mismatch.rhs);
  if (Describe(graph, lhs) != Describe(graph, rhs)) return Both(graph, lhs, rhs);
  return ContrastValues(graph, mismatch.lhs, mismatch.rhs);
}

}  // namespace irlens
