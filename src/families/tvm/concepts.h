#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "families/tvm/schemas/storage.h"
#include "graph/graph.h"
#include "graph/schema.h"

// TVM renames its types and fields in every release. Code that must know what a node means asks
// here, by concept. Each concept lists all its spellings, so forks and new releases that keep one
// of them work too. Keys of releases before 0.25 are first respelled, by CurrentKey.

namespace irlens {

enum class Concept : uint8_t {
  kUnknown,
  kModule,
  kGlobalVar,
  kVar,  // Also what is not a dataflow variable in Relax.
  kDataflowVar,
  kOp,
  kCall,
  kTuple,
  kTupleGetItem,
  kTupleType,
  kRelaxFunction,
  kExternFunc,
  kPrimFunc,
  kSeqExpr,
  kBindingBlock,
  kDataflowBlock,
  kVarBinding,
  kMatchCast,
  kRelayFunction,
  kRelayLet,
  // In TVMScript that was read as text: a function of any dialect, and a use of a variable.
  kScriptFunction,
  kMention,
};

// A field, by what it holds.
enum class Part : uint8_t {
  kTypeOf,
  kAttrs,
  kCallee,
  kArguments,
  kFields,
  kTuple,
  kIndex,
  kParams,
  kBody,
  kVar,
  kValue,
  kLoopKind,
  kDialect,
  kMentioned,
  kCount,  // Not a part.
};

// A type's key as 0.25 would spell it: "ir.IntImm" for "IntImm", "tirx.SBlock" for "tir.Block".
std::string CurrentKey(std::string_view key);

// A node of Relay's dataflow graph. It has an identity but no name, and its users point at it.
inline bool IsRelayOperation(const Type& type) {
  return type.kind == NodeKind::kDag && IsTvmSchema(type.schema) &&
         type.key.starts_with("relay.") && type.key != "relay.Var";
}

// Answers are worked out once a type, and are then O(1).
class Concepts {
 public:
  explicit Concepts(const Graph& graph) : graph_(graph) {}

  // kUnknown for anything but a node of a TVM type.
  Concept Of(Value value) {
    const Type* type = graph_.FindType(value);
    return type == nullptr ? Concept::kUnknown : Of(*type);
  }
  Concept Of(const Type& type) { return EntryOf(type).meaning; }

  // Its CurrentKey, or empty unless it is a TVM type. The view lasts as long as this object.
  std::string_view KeyOf(const Type& type) { return EntryOf(type).key; }

  std::optional<FieldIndex> FieldFor(const Type& type, Part part) {
    return EntryOf(type).fields[static_cast<size_t>(part)];
  }

  // None when `value` has no such part.
  Value Get(Value value, Part part);
  // Empty unless that part is a sequence.
  std::span<const Value> List(Value value, Part part);

  // The type that stands for `meaning` in `schema`, or null.
  static const Type* TypeFor(const Schema& schema, Concept meaning);

 private:
  struct Entry {
    std::string key;
    Concept meaning = Concept::kUnknown;
    std::array<std::optional<FieldIndex>, static_cast<size_t>(Part::kCount)> fields;
  };

  const Entry& EntryOf(const Type& type) {
    const auto id = static_cast<size_t>(type.id);
    return id < entries_.size() && entries_[id] ? *entries_[id] : Resolve(type);
  }
  const Entry& Resolve(const Type& type);

  const Graph& graph_;
  std::vector<std::unique_ptr<Entry>> entries_;
};

}  // namespace irlens
