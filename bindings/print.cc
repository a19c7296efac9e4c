#include "tvm/print/print.h"

#include <emscripten/bind.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "graph/text.h"
#include "session.h"

namespace irlens::bindings {
namespace {

Script PrintBits(uint32_t root_bits, uint32_t name_bits, bool is_explicit) {
  const Graph& graph = TheSession().graph;
  const Value root = Value::FromBits(root_bits);
  const Value name = Value::FromBits(name_bits);
  if (name.is_none()) return Print(graph, root, {is_explicit});
  for (const Member& member : MembersByName(graph, root)) {
    if (graph.BytesOf(member.name) == graph.BytesOf(name)) {
      return PrintMember(graph, root, member, {is_explicit});
    }
  }
  throw Error(errc::kBadValue, Concat("the module has no function ", Quote(graph.BytesOf(name))));
}

void PrintText(uint32_t root, uint32_t name, bool is_explicit) {
  SetOutput(PrintBits(root, name, is_explicit).text);
}

}  // namespace

EMSCRIPTEN_BINDINGS(print) { emscripten::function("print", kGuarded<PrintText>); }

}  // namespace irlens::bindings
