#include "families/tvm/script/print/print.h"

#include <emscripten/bind.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "family/span_columns.h"
#include "graph/text.h"
#include "session.h"
#include "structural/digest.h"

namespace irlens::bindings {
namespace {

// A script, with the way from the value that was asked for to the script's own root.
struct Printout {
  Script script;
  Path prefix;
};

Printout PrintBits(uint32_t root_bits, uint32_t name_bits, const PrintOptions& options) {
  const Graph& graph = TheSession().graph;
  const Value root = Value::FromBits(root_bits);
  const Value name = Value::FromBits(name_bits);
  if (name.is_none()) return {Print(graph, root, options), {}};
  for (const Member& member : MembersByName(graph, root)) {
    if (graph.BytesOf(member.name) != graph.BytesOf(name)) continue;
    const ModuleRule rule = graph.TypeOf(root).module.value_or(ModuleRule{});
    return {PrintMember(graph, root, member, options),
            {{StepKind::kAttr, rule.members, {}}, {StepKind::kMapItem, member.position, {}}}};
  }
  throw Error(errc::kBadArgument,
              Concat("the module has no function ", Quote(graph.BytesOf(name))));
}

struct Mapped {
  Mapped(std::string request_key, Printout printed)
      : key(std::move(request_key)),
        printout(std::move(printed)),
        map(TheSession().graph, printout.script) {}

  std::string key;
  Printout printout;
  SourceMap map;
};

// Spans hold addresses, which last only as long as the graph is not evicted or refilled. So the
// last script is kept under a digest of the words up to its root's end, and printed again if they
// have changed.
const Mapped& MappedFor(uint32_t root_bits, uint32_t name_bits, bool is_explicit) {
  static std::unique_ptr<Mapped> last;
  Graph& graph = TheSession().graph;
  const Value root = Value::FromBits(root_bits);
  const Value name = Value::FromBits(name_bits);
  std::string key = Concat(root_bits, is_explicit ? '+' : '-');
  if (!name.is_none()) key += Concat('"', graph.BytesOf(name));
  if (root.is_node()) {
    const std::span<const Value> slots = graph.SlotsOf(root);
    const char* first = reinterpret_cast<const char*>(graph.storage().words);
    const char* end = HasChildren(graph.TagOf(root))
                          ? reinterpret_cast<const char*>(slots.data() + slots.size())
                          : graph.BytesOf(root).data() + graph.BytesOf(root).size();
    key += DigestOfBytes({first, end}, 0).Hex();
  }
  if (!last || last->key != key) {
    last.reset();
    last = std::make_unique<Mapped>(std::move(key), PrintBits(root_bits, name_bits, {is_explicit}));
  }
  return *last;
}

void PrintText(uint32_t root, uint32_t name, bool is_explicit) {
  SetOutput(PrintBits(root, name, {.is_explicit = is_explicit, .with_spans = false}).script.text);
}

// The output is the columns of the spans, then the text. Returns the number of spans.
uint32_t PrintMapped(uint32_t root, uint32_t name, bool is_explicit) {
  const Script& script = MappedFor(root, name, is_explicit).printout.script;
  const std::vector<int32_t> columns = SpanColumns(script);
  const std::string_view bytes(reinterpret_cast<const char*>(columns.data()),
                               columns.size() * sizeof(int32_t));
  SetOutput(Concat(bytes, script.text));
  return static_cast<uint32_t>(script.spans.size());
}

std::string PathOfSpan(uint32_t root, uint32_t name, bool is_explicit, uint32_t span) {
  const Mapped& mapped = MappedFor(root, name, is_explicit);
  if (span >= mapped.printout.script.spans.size()) {
    throw Error(errc::kBadArgument, Concat("there is no span ", span));
  }
  Path path = mapped.printout.prefix;
  const Path rest = mapped.map.PathOf(span);
  path.insert(path.end(), rest.begin(), rest.end());
  Emitter out;
  EmitPath(out, Value::FromBits(root), path);
  return out.Take();
}

// `positions` is an array of ints, one a step. Returns twice the span, plus one if the path's end
// is shown; or -1 for a path outside the function that was printed.
int32_t SpanOfPath(uint32_t root, uint32_t name, bool is_explicit, uint32_t positions) {
  const Graph& graph = TheSession().graph;
  const Mapped& mapped = MappedFor(root, name, is_explicit);
  Path path;
  Value at = Value::FromBits(root);
  for (const Value item : graph.ItemsOf(Value::FromBits(positions))) {
    const Tag tag = graph.TagOf(at);
    const auto position = static_cast<uint32_t>(item.small_int());
    const size_t slot = IsMapping(tag) ? (size_t{position} * 2) + 1 : position;
    if (slot >= graph.SlotsOf(at).size()) throw Error(errc::kBadArgument, "the path leads nowhere");
    const StepKind item_kind = IsMapping(tag) ? StepKind::kMapItem : StepKind::kArrayItem;
    path.push_back({tag == Tag::kObject ? StepKind::kAttr : item_kind, position, {}});
    at = graph.SlotsOf(at)[slot];
  }
  const auto [prefix_end, rest] = std::ranges::mismatch(mapped.printout.prefix, path);
  if (prefix_end != mapped.printout.prefix.end()) return -1;
  const NearestSpan place = mapped.map.Find(Path(rest, path.end()));
  return static_cast<int32_t>((place.span * 2) + (place.shown ? 1 : 0));
}

}  // namespace

EMSCRIPTEN_BINDINGS(print) {
  emscripten::function("print", kGuarded<PrintText>);
  emscripten::function("printMapped", kGuarded<PrintMapped>);
  emscripten::function("pathOfSpan", kGuarded<PathOfSpan>);
  emscripten::function("spanOfPath", kGuarded<SpanOfPath>);
}

}  // namespace irlens::bindings
