#include "families/tvm/script/read/own_text.h"

#include <algorithm>

#include "families/tvm/script/read/script_nodes.h"
#include "family/safe_text.h"
#include "graph/text.h"

namespace irlens {
namespace {

// Nothing for a variable, or for a node that stands for no text of its own.
std::optional<TextRange> RangeOf(const Graph& graph, Value value) {
  const Type* type = graph.FindType(value);
  if (type == nullptr || !IsScriptType(*type) || type->kind == NodeKind::kVar) return std::nullopt;
  const Value source = graph.FieldOf(value, kSourceField);
  if (graph.TagOf(source) != Tag::kString) return std::nullopt;
  const int64_t begin = graph.IntOf(graph.FieldOf(value, kBeginField));
  const int64_t end = graph.IntOf(graph.FieldOf(value, kEndField));
  if (begin < 0 || begin >= end || end > static_cast<int64_t>(graph.BytesOf(source).size()))
    return std::nullopt;
  return TextRange{static_cast<uint32_t>(begin), static_cast<uint32_t>(end)};
}

bool IsStatement(const Type& type) {
  return type.parent != nullptr && type.parent->key == "script.Statement";
}

struct Piece {
  Value value;
  TextRange range;
};

// The root, and what it takes from the text around it: its slice, and the values of constants. In
// the order of the text, and with none inside another.
std::vector<Piece> PiecesOf(const Graph& graph, Value root, TextRange range) {
  std::vector<Piece> pieces{{root, range}};
  VisitChildrenFirst(graph, root, [&](Value node) {
    const std::optional<TextRange> own = RangeOf(graph, node);
    if (own && (own->end <= range.begin || own->begin >= range.end) &&
        graph.FieldOf(node, kSourceField) == graph.FieldOf(root, kSourceField)) {
      pieces.push_back({node, *own});
    }
  });
  // Of two with the same text, the parent was visited later.
  std::ranges::reverse(pieces);
  std::ranges::stable_sort(pieces, {}, [](const Piece& piece) {
    return std::pair(piece.range.begin, ~piece.range.end);
  });
  const auto inner = std::ranges::unique(
      pieces, [](const Piece& a, const Piece& b) { return b.range.begin < a.range.end; });
  pieces.erase(inner.begin(), inner.end());
  return pieces;
}

class SpanLister {
 public:
  SpanLister(const Graph& graph, uint32_t origin, Listing& listing)
      : graph_(graph), origin_(origin), listing_(listing) {}

  void Run(Value root, std::span<const Piece> pieces) {
    listing_.spans.push_back({0, static_cast<uint32_t>(listing_.text.size()), kNoSpan, root, 0});
    for (const auto& [value, range] : pieces) {
      const size_t first = listing_.spans.size();
      pending_.push_back({value, range, 0, false});
      while (!pending_.empty()) {
        const Pending node = pending_.back();
        pending_.pop_back();
        AddChildren(node, AddSpans(node));
      }
      if (value != root)
        listing_.spans[first].flags = span_flag::kStatement | span_flag::kNamesShared;
    }
  }

 private:
  struct Pending {
    Value value;
    TextRange range;
    uint32_t parent;
    bool is_defined;
  };

  uint32_t AddSpans(const Pending& node) {
    const Type& type = graph_.TypeOf(node.value);
    Span span{node.range.begin - origin_, node.range.end - origin_, node.parent, node.value, 0};
    if (IsStatement(type)) span.flags = span_flag::kStatement;
    const auto index = static_cast<uint32_t>(listing_.spans.size());
    listing_.spans.push_back(span);
    if (type.key == "script.For") LabelLoop(index, node);
    if (type.key == "script.With") LabelBlock(index, ScriptField(graph_, node.value, "name"));
    if (const auto variable = type.FindField("variable")) {
      listing_.spans.push_back({span.begin, span.end, index, graph_.FieldOf(node.value, *variable),
                                node.is_defined ? span_flag::kDefinition : span_flag::kUse});
    }
    return index;
  }

  // A T.grid is read as one loop a variable, each with the text of the whole.
  void LabelLoop(SpanIndex span, const Pending& loop) {
    std::optional<TextRange> variables;
    for (Value inner = loop.value; !inner.is_none();) {
      const std::optional<TextRange> whole = RangeOf(graph_, inner);
      const std::optional<TextRange> target = RangeOf(graph_, ScriptField(graph_, inner, "target"));
      if (!whole || !target || whole->begin != loop.range.begin) break;
      variables = {variables.value_or(*target).begin, target->end};
      const std::span<const Value> body = graph_.SlotsOf(ScriptField(graph_, inner, "body"));
      inner = body.size() == 1 ? body[0] : Value::None();
    }
    if (!variables || variables->begin < loop.range.begin || variables->end > loop.range.end)
      return;
    const std::string names =
        listing_.text.substr(variables->begin - origin_, variables->end - variables->begin);
    if (names.find('\n') == std::string::npos) listing_.labels.push_back({span, "loop " + names});
  }

  void LabelBlock(SpanIndex span, Value name) {
    if (graph_.TagOf(name) != Tag::kString || graph_.BytesOf(name).empty()) return;
    listing_.labels.push_back({span, "block " + Printable(graph_.BytesOf(name)), true});
  }

  // Queues the nearest descendants whose text lies within the node's own.
  void AddChildren(const Pending& node, uint32_t span) {
    const size_t first = pending_.size();
    std::vector<std::pair<Value, bool>> open{{node.value, node.is_defined}};
    while (!open.empty()) {
      const auto [value, is_defined] = open.back();
      open.pop_back();
      const Type* type = graph_.FindType(value);
      const std::span<const Value> slots = graph_.SlotsOf(value);
      for (size_t i = 0; i < slots.size(); ++i) {
        const Type* child_type = graph_.FindType(slots[i]);
        if (!HasChildren(graph_.TagOf(slots[i])) ||
            (child_type != nullptr && child_type->is_paired()))
          continue;
        bool defines = is_defined;
        if (type != nullptr && type->key != "script.Tuple") {
          const Field& field = type->fields[i];
          defines = field.role == Role::kDef && field.name != "annotation";
        }
        const std::optional<TextRange> range = RangeOf(graph_, slots[i]);
        if (range && (range->begin < node.range.begin || range->end > node.range.end)) continue;
        if (graph_.HeaderOf(slots[i]).shared() && !seen_.Insert(slots[i])) continue;
        // The inner loops of a T.grid have the outer one's text, and so need no span.
        if (range && !(IsStatement(*child_type) && range->begin == node.range.begin &&
                       range->end == node.range.end && node.parent != 0)) {
          pending_.push_back({slots[i], *range, span, defines});
        } else {
          open.emplace_back(slots[i], defines);
        }
      }
    }
    const std::span children = std::span(pending_).subspan(first);
    std::ranges::stable_sort(children, {}, [](const Pending& child) { return child.range.begin; });
    // Spans must follow each other in the text, though `a += b` mentions its target twice.
    const auto repeats = std::ranges::unique(
        children, [](const Pending& a, const Pending& b) { return b.range.begin < a.range.end; });
    pending_.resize(pending_.size() - repeats.size());
    std::ranges::reverse(std::span(pending_).subspan(first));
  }

  const Graph& graph_;
  uint32_t origin_;
  Listing& listing_;
  std::vector<Pending> pending_;
  NodeSet seen_;
};

}  // namespace

std::string_view SourceOf(const Graph& graph, Value value) {
  const std::optional<TextRange> range = RangeOf(graph, value);
  if (!range) return {};
  return graph.BytesOf(graph.FieldOf(value, kSourceField))
      .substr(range->begin, range->end - range->begin);
}

std::optional<Listing> OwnText(const Graph& graph, Value root, bool with_surroundings) {
  const std::optional<TextRange> range = RangeOf(graph, root);
  if (!range) return std::nullopt;
  const std::vector<Piece> pieces =
      with_surroundings ? PiecesOf(graph, root, *range) : std::vector<Piece>{{root, *range}};
  const std::string_view source = graph.BytesOf(graph.FieldOf(root, kSourceField));
  // The root comes with its indentation, if it starts a line, and any other piece with whole lines.
  const Piece& first = pieces.front();
  const std::string_view above = source.substr(0, first.range.begin);
  const size_t before =
      (first.value == root ? above.find_last_not_of(" \t") : above.rfind('\n')) + 1;
  const auto origin =
      static_cast<uint32_t>(before == 0 || source[before - 1] == '\n' ? before : first.range.begin);
  const size_t end =
      pieces.back().value == root ? range->end : source.find('\n', pieces.back().range.end);
  Listing listing;
  listing.text = SafeToShow(source.substr(origin, end - origin));
  listing.first_line = static_cast<uint32_t>(
      std::max<int64_t>(graph.IntOf(graph.FieldOf(first.value, kLineField)), 1));
  SpanLister(graph, origin, listing).Run(root, pieces);
  return listing;
}

}  // namespace irlens
