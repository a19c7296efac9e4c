#include "api/print.h"

#include <emscripten/bind.h>

#include <optional>
#include <utility>

#include "api/span_columns.h"
#include "graph/text.h"
#include "session.h"
#include "structural/digest.h"

namespace irlens::bindings {
namespace {

// `name` is a string or None.
Printout PrintBits(uint32_t root, uint32_t name_bits, const ShowOptions& options) {
  const Value name = Value::FromBits(name_bits);
  const auto function =
      name.is_none() ? std::nullopt : std::optional(TheSession().graph.BytesOf(name));
  return {TheSession(), Value::FromBits(root), function, options};
}

// Spans hold addresses, which last only as long as the graph is not evicted or refilled. So the
// last script is kept under a digest of the words up to its root's end, and printed again if they
// have changed.
const Printout& MappedFor(uint32_t root_bits, uint32_t name_bits, bool is_explicit) {
  static std::optional<Printout> last;
  static std::string last_key;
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
  if (!last || last_key != key) {
    last.reset();
    last.emplace(PrintBits(root_bits, name_bits, {is_explicit}));
    last_key = std::move(key);
  }
  return *last;
}

void PrintText(uint32_t root, uint32_t name, bool is_explicit) {
  SetOutput(PrintBits(root, name, {.is_explicit = is_explicit, .with_spans = false}).TakeText());
}

// The output is the columns of the spans, then the text. Returns the number of spans.
uint32_t PrintMapped(uint32_t root, uint32_t name, bool is_explicit) {
  const Document& document = MappedFor(root, name, is_explicit).document();
  const std::vector<int32_t> columns = SpanColumns(document);
  const std::string_view bytes(reinterpret_cast<const char*>(columns.data()),
                               columns.size() * sizeof(int32_t));
  SetOutput(Concat(bytes, document.text()));
  return static_cast<uint32_t>(document.spans().size());
}

std::string PathOfSpan(uint32_t root, uint32_t name, bool is_explicit, uint32_t span) {
  Emitter out;
  EmitPath(out, Value::FromBits(root), MappedFor(root, name, is_explicit).PathOf(span));
  return out.Take();
}

// `array` holds ints, one a step. Returns twice the span, plus one if the path's end is shown; or
// -1 for a path outside the function that was printed.
int32_t SpanOfPath(uint32_t root, uint32_t name, bool is_explicit, uint32_t array) {
  const Printout& printout = MappedFor(root, name, is_explicit);
  std::vector<uint32_t> positions;
  for (const Value item : TheSession().graph.ItemsOf(Value::FromBits(array))) {
    positions.push_back(static_cast<uint32_t>(item.small_int()));
  }
  const std::optional<Document::Occurrence> found = printout.Follow(positions);
  if (!found) return -1;
  return static_cast<int32_t>((printout.document().SpanOf(*found) * 2) + (found->is_shown ? 1 : 0));
}

}  // namespace

EMSCRIPTEN_BINDINGS(print) {
  emscripten::function("print", kGuarded<PrintText>);
  emscripten::function("printMapped", kGuarded<PrintMapped>);
  emscripten::function("pathOfSpan", kGuarded<PathOfSpan>);
  emscripten::function("spanOfPath", kGuarded<SpanOfPath>);
}

}  // namespace irlens::bindings
