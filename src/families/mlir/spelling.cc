#include "families/mlir/spelling.h"

#include <vector>

#include "families/mlir/read/terms.h"
#include "graph/describe.h"
#include "graph/text.h"

namespace irlens::mlir {

std::string Spell(const Graph& graph, const NodeTypes& types, Value item, size_t limit) {
  struct Frame {
    Value container;
    size_t next;
  };
  std::string text;
  const auto write = [&](std::string_view part) {
    if (NeedsSpace(text, part)) text += ' ';
    text += part.substr(0, limit + 1);
  };
  std::vector<Frame> open;
  const auto enter = [&](Value value) {
    const Tag tag = graph.TagOf(value);
    if (graph.FindType(value) == types.distinct) value = graph.FieldOf(value, 0);
    if (tag == Tag::kString) {
      write(graph.BytesOf(value));
    } else if (tag == Tag::kArray || tag == Tag::kMap) {
      if (tag == Tag::kMap) write("{");
      open.push_back({value, 0});
    } else if (const auto name = NameOf(graph, value)) {
      write(graph.FindType(value) == types.symbol ? Concat('@', *name) : std::string(*name));
    } else {
      write(Describe(graph, value));
    }
  };
  enter(item);
  while (!open.empty() && text.size() <= limit) {
    const auto [container, next] = open.back();
    const bool is_map = graph.TagOf(container) == Tag::kMap;
    if (next == graph.ItemsOf(container).size()) {
      if (is_map) write("}");
      open.pop_back();
      continue;
    }
    if (is_map && next > 0) write(next % 2 == 0 ? "," : "=");
    enter(graph.ItemsOf(container)[open.back().next++]);
  }
  if (text.size() <= limit) return text;
  while (limit > 0 && IsUtf8Continuation(text[limit])) --limit;
  text.replace(limit, text.size(), "...");
  return text;
}

}  // namespace irlens::mlir
