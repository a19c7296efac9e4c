#include "api/compare.h"

#include <emscripten/bind.h>

#include "graph/module.h"
#include "session.h"
#include "structural/equal.h"
#include "structural/fingerprint.h"
#include "structural/reason.h"
#include "structural/recursive_equal.h"

namespace irlens::bindings {
namespace {

bool Equal(uint32_t lhs, uint32_t rhs, uint32_t flags, uint32_t ignore_attrs) {
  return StructuralEqual(TheSession().graph, Value::FromBits(lhs), Value::FromBits(rhs),
                         OptionsFrom(flags, ignore_attrs));
}

std::string Mismatched(uint32_t lhs_bits, uint32_t rhs_bits, uint32_t flags,
                       uint32_t ignore_attrs) {
  const Graph& graph = TheSession().graph;
  const Value lhs = Value::FromBits(lhs_bits);
  const Value rhs = Value::FromBits(rhs_bits);
  const auto mismatch = FirstMismatch(graph, lhs, rhs, OptionsFrom(flags, ignore_attrs));
  if (!mismatch) return "null";
  Emitter out;
  EmitPath(out.Open('{').Key("lhs"), lhs, mismatch->lhs_path);
  EmitPath(out.Key("rhs"), rhs, mismatch->rhs_path);
  out.Key("reason").String(ReasonFor(graph, lhs, rhs, *mismatch));
  if (const auto name = MemberNameOn(graph, lhs, mismatch->lhs_path))
    out.Key("function").String(*name);
  return out.Close('}').Take();
}

bool EqualFieldByField(uint32_t lhs, uint32_t rhs) {
  return RecursiveEqual(TheSession().graph, Value::FromBits(lhs), Value::FromBits(rhs));
}

// A negative `schema` stands for today's rules.
uint64_t Hash(uint32_t value, uint32_t flags, uint32_t ignore_attrs, int32_t schema, bool libcxx) {
  return NativeHash(TheSession(), Value::FromBits(value),
                    {OptionsFrom(flags, ignore_attrs), SchemaOrNull(schema), libcxx});
}

std::string FingerprintHex(uint32_t value, uint32_t flags, uint32_t ignore_attrs) {
  return Fingerprint(TheSession().graph, Value::FromBits(value), OptionsFrom(flags, ignore_attrs))
      .Hex();
}

}  // namespace

EMSCRIPTEN_BINDINGS(compare) {
  emscripten::function("equal", kGuarded<Equal>);
  emscripten::function("firstMismatch", kGuarded<Mismatched>);
  emscripten::function("recursiveEqual", kGuarded<EqualFieldByField>);
  emscripten::function("hash", kGuarded<Hash>);
  emscripten::function("fingerprint", kGuarded<FingerprintHex>);
}

}  // namespace irlens::bindings
