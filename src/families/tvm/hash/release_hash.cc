#include "families/tvm/hash/release_hash.h"

#include "families/tvm/hash/hash.h"
#include "families/tvm/schemas/storage.h"
#include "graph/error.h"
#include "graph/text.h"

namespace irlens {

uint64_t HashAsRelease(const Graph& graph, Value value, const CompareOptions& options,
                       const Schema* schema, StringHash string_hash) {
  const HashRules rules = schema != nullptr ? BuildOf(*schema).hash : HashRules::kCurrent;
  if (rules == HashRules::kLegacy) return LegacyHash(graph, value, options, *schema, string_hash);
  if (rules == HashRules::kUnknown) {
    throw Error(errc::kUnknownHash,
                Concat("irlens cannot reproduce the hash of TVM ", Printable(schema->release),
                       "; the fingerprint works for every release"));
  }
  if (string_hash != StringHash::kLibstdcxx) {
    throw Error(errc::kUnknownHash,
                "the hash of builds with libc++ is known only for TVM 0.12 to 0.20");
  }
  return StructuralHash(graph, value, options, schema);
}

}  // namespace irlens
