#include <emscripten/bind.h>

#include <algorithm>
#include <list>

#include "session.h"
#include "structural/key_table.h"

namespace irlens::bindings {
namespace {

constexpr size_t kMostTables = 8;

struct Keys {
  NodeOrigins origins;
  // One for each choice of options, the newest first.
  std::list<KeyTable> tables;
};

Keys& TheKeys() {
  static Keys keys;
  return keys;
}

KeyTable& TableFor(uint32_t flags, uint32_t ignore_attrs) {
  auto& [origins, tables] = TheKeys();
  const CompareOptions options = OptionsFrom(flags, ignore_attrs);
  const auto known = std::ranges::find(tables, options, &KeyTable::options);
  if (known != tables.end()) return *known;
  if (tables.size() == kMostTables) tables.pop_back();
  return tables.emplace_front(TheSession().graph, origins, options);
}

// The graph is as it was at the last call only below the word `intact`. `origins` is None, or an
// array with the word and the serial of each new origin.
void UpdateKeys(uint32_t intact, uint32_t origins) {
  const Graph& graph = TheSession().graph;
  Keys& keys = TheKeys();
  keys.origins.ForgetFrom(intact);
  for (KeyTable& table : keys.tables) table.ForgetFrom(intact);
  const std::span<const Value> notes = graph.SlotsOf(Value::FromBits(origins));
  for (size_t i = 0; i < notes.size(); i += 2) {
    keys.origins.Note(static_cast<uint32_t>(graph.IntOf(notes[i])),
                      static_cast<uint64_t>(graph.IntOf(notes[i + 1])));
  }
}

// As many bits as a JavaScript number holds.
double HashKey(uint32_t key, uint32_t flags, uint32_t ignore_attrs, bool is_fine) {
  KeyTable& table = TableFor(flags, ignore_attrs);
  const Value value = Value::FromBits(key);
  return static_cast<double>((is_fine ? table.FineHash(value) : table.Hash(value)) >> 11);
}

int CompareKeys(uint32_t lhs, uint32_t rhs, uint32_t flags, uint32_t ignore_attrs) {
  return static_cast<int>(
      TableFor(flags, ignore_attrs).Compare(Value::FromBits(lhs), Value::FromBits(rhs)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(keys) {
  emscripten::function("updateKeys", kGuarded<UpdateKeys>);
  emscripten::function("hashKey", kGuarded<HashKey>);
  emscripten::function("compareKeys", kGuarded<CompareKeys>);
}

}  // namespace irlens::bindings
