#include <emscripten/bind.h>

#include <memory>
#include <vector>

#include "graph/murmur.h"
#include "graph/text.h"
#include "session.h"
#include "structural/cursor.h"

namespace irlens::bindings {
namespace {

// A callback may start a traversal of its own; the calls below act on the innermost.
std::vector<std::unique_ptr<Cursor>>& OpenCursors() {
  static std::vector<std::unique_ptr<Cursor>> cursors;
  return cursors;
}

// Without a dot it is more likely a misspelt word than a type that has yet to be loaded.
void CheckTypeKey(std::string_view key) {
  if (key.find('.') != std::string_view::npos) return;
  const TypeTable& types = TheSession().types;
  for (size_t id = 0; id < types.size(); ++id) {
    if (types[static_cast<TypeId>(id)].key == key) return;
  }
  throw Error(errc::kBadArgument, Concat("the selector ", Quote(key),
                                         " is neither a kind of value nor the key of a type"));
}

// `selectors` is an array with one array for each: its tag bits, then its type keys.
void OpenCursor(uint32_t root, uint32_t selectors, bool pre_order, int repeats) {
  const Graph& graph = TheSession().graph;
  std::vector<Selector> parsed;
  for (const Value list : graph.ItemsOf(Value::FromBits(selectors))) {
    Selector& selector = parsed.emplace_back();
    selector.tags = static_cast<uint32_t>(graph.ItemsOf(list)[0].small_int());
    for (const Value key : graph.ItemsOf(list).subspan(1)) {
      CheckTypeKey(graph.BytesOf(key));
      selector.type_keys.push_back(Murmur64(graph.BytesOf(key)));
    }
  }
  OpenCursors().push_back(
      std::make_unique<Cursor>(graph, Value::FromBits(root), std::move(parsed),
                               pre_order ? Cursor::Order::kPre : Cursor::Order::kPost,
                               static_cast<Cursor::Repeats>(repeats)));
}

// 0 at the end. Otherwise the address of these ints: the selector or -1, the tag, the region, the
// levels kept, the depth, then for each new level twice its slot, plus 1 if it is shared.
uint32_t AdvanceCursor() {
  static std::vector<int32_t> report;
  const Graph& graph = TheSession().graph;
  Cursor& cursor = *OpenCursors().back();
  const std::optional<Cursor::Stop> stop = cursor.Next();
  if (!stop) return 0;
  report = {stop->selector ? static_cast<int32_t>(*stop->selector) : -1,
            static_cast<int32_t>(graph.TagOf(stop->value)), static_cast<int32_t>(stop->def_mode),
            static_cast<int32_t>(stop->levels_kept), static_cast<int32_t>(cursor.depth())};
  for (uint32_t depth = stop->levels_kept + 1; depth <= cursor.depth(); ++depth) {
    const Cursor::Level level = cursor.LevelAt(depth);
    const bool shared = level.value.is_node() && graph.HeaderOf(level.value).shared();
    report.push_back(static_cast<int32_t>((2 * level.slot) + (shared ? 1 : 0)));
  }
  return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(report.data()));
}

void SkipChildren() { OpenCursors().back()->SkipChildren(); }
void ReplaceCurrent(uint32_t value) { OpenCursors().back()->Replace(Value::FromBits(value)); }
void CloseCursor() { OpenCursors().pop_back(); }

}  // namespace

EMSCRIPTEN_BINDINGS(traversal) {
  emscripten::function("openCursor", kGuarded<OpenCursor>);
  emscripten::function("advanceCursor", kGuarded<AdvanceCursor>);
  emscripten::function("skipChildren", &SkipChildren);
  emscripten::function("replaceCurrent", &ReplaceCurrent);
  emscripten::function("closeCursor", &CloseCursor);
}

}  // namespace irlens::bindings
