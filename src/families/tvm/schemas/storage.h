#pragma once

#include <bitset>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graph/graph.h"
#include "graph/schema.h"

namespace irlens {

// How TVM saves and hashes its nodes. Schema files say it (docs/reference/schemas.md), and it rides
// on the core's schemas, types and fields as their FamilyData.

inline constexpr std::string_view kTvmFamily = "tvm";
inline constexpr std::string_view kScriptFamily = "tvmscript";

struct TvmData : FamilyData {
  TvmData() { owner = &kTvmFamily; }
};

// How a build saves a graph: with "root_index", or with "root" as up to 0.20 and in 0.21.
enum class GraphFormat : uint8_t { kCurrent, kLegacy, kLegacyFfi };

// Which of TVM's hashes a build computes.
enum class HashRules : uint8_t { kCurrent, kLegacy, kUnknown };

struct Build : TvmData {
  GraphFormat format = GraphFormat::kCurrent;
  HashRules hash = HashRules::kCurrent;
  // Graphs hold today's data types, whatever a build calls them; see json/stored_dtype.h.
  bool bool_is_uint1 = false;
  bool old_float8_names = false;
  // A tensor of uint1 takes a byte an element, not a bit.
  bool unpacked_uint1 = false;
};

struct FieldStorage : TvmData {
  // A dump holds the value itself, not a node index.
  bool is_inline = false;
  // An int of 32 bits, which the legacy hash does not sign-extend.
  bool is_narrow = false;
  // Only some builds of the release have it.
  bool is_optional = false;
  // This variant of the type stands for a build without it. It holds its default.
  bool is_absent = false;
  // What an empty string is read as.
  std::string empty_means;
  // As a dump would spell it.
  std::optional<std::string> default_json;
};

// One thing that the legacy hash takes from a node: a field, in one of these ways, or a constant.
struct HashTerm {
  enum class Form : uint8_t { kField, kByName, kSpread, kConstant };

  Form form;
  Child child;
  uint64_t constant = 0;
};

struct TypeStorage : TvmData {
  // Empty when the legacy hash visits the children.
  std::vector<HashTerm> hashed;
  // Type keys that today's hash mixes in first.
  std::vector<std::string> hash_prefix;
  // A dag that the legacy hash does not count as one.
  bool hashed_as_tree = false;
  // A dag that is a tree while this field is empty, as Relay's empty tuple is.
  std::optional<FieldIndex> tree_if_empty;
  // Indexed by a bit for each of VariantFields. Empty if there are none.
  std::vector<const Type*> variants;
};

// The defaults, for anything that TVM does not own.
template <typename Data>
const Data& TvmDataOr(const std::shared_ptr<FamilyData>& data) {
  if (data && data->owner == &kTvmFamily) [[likely]]
    return static_cast<const Data&>(*data);
  // NOLINTNEXTLINE(bugprone-dynamic-static-initializers): the core has one thread.
  static const Data kDefaults;
  return kDefaults;
}
inline const Build& BuildOf(const Schema& schema) { return TvmDataOr<Build>(schema.family_data); }
inline const TypeStorage& StorageOf(const Type& type) {
  return TvmDataOr<TypeStorage>(type.family_data);
}
inline const FieldStorage& StorageOf(const Field& field) {
  return TvmDataOr<FieldStorage>(field.family_data);
}

// Only these get TVM's rules. Another IR's `scf.For` must not be taken for a loop of TIR.
inline bool IsTvmSchema(const Schema* schema) {
  return schema != nullptr && schema->family_data && schema->family_data->owner == &kTvmFamily;
}

std::shared_ptr<FieldStorage> MakeFieldStorage(bool is_inline);

// The fields that choose among a type's variants: the optional ones, then `tree_if_empty`.
std::vector<FieldIndex> VariantFields(const Type& type);

// Adds a type for each choice of those fields, once the rest of `type` is final.
std::vector<const Type*> AddVariants(TypeTable& table, const Type& type);

using FieldSet = std::bitset<Header::kMaxFields>;

// The variant of `type` for a node with these fields, whose dump lacked those in `missing`.
const Type& VariantFor(const Graph& graph, const Type& type, std::span<const Value> fields,
                       const FieldSet& missing);

}  // namespace irlens
