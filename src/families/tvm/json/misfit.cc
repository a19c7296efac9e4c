#include "families/tvm/json/misfit.h"

#include "families/tvm/schemas/storage.h"
#include "graph/error.h"
#include "graph/text.h"

namespace irlens {
namespace {

std::string NotIn(const Schema& schema) {
  return Concat(" is not in the schema of TVM ", Printable(schema.release), "; ",
                WayToASchema(BuildOf(schema).format != GraphFormat::kCurrent));
}

}  // namespace

std::string_view WayToASchema(bool is_legacy) {
  return is_legacy ? "describe your build in a schema whose \"base\" is the nearest release, and "
                     "pass it with --schema"
                   : "export your build's schema and pass it with --schema";
}

void RefuseUnknownType(const Schema& schema, std::string_view key) {
  throw Error(errc::kUnknownType, Concat("type ", Quote(key), NotIn(schema)));
}

void RefuseUnknownField(const Schema& schema, std::string_view name) {
  throw Error(errc::kBadField, Concat("field ", Quote(name), NotIn(schema)));
}

}  // namespace irlens
