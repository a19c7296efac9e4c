#include "families/tvm/hash/hash.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "families/tvm/json/stored_dtype.h"
#include "families/tvm/schemas/storage.h"
#include "graph/describe.h"
#include "graph/dtype.h"
#include "graph/module.h"
#include "graph/murmur.h"
#include "graph/node_table.h"
#include "graph/tensor.h"
#include "structural/compared_view.h"
#include "structural/frame_stack.h"
#include "structural/hash_mix.h"
#include "structural/map_keys.h"
#include "structural/scopes.h"

namespace irlens {
namespace {

// The static type indices of tvm-ffi, which start the hash of each scalar.
enum Seed : uint8_t {
  kNoneSeed = 0,
  kIntSeed = 1,
  kBoolSeed = 2,
  kFloatSeed = 3,
  kDataTypeSeed = 5,
  kDeviceSeed = 6,
  kSmallBytesSeed = 12,
  kStringSeed = 65,
  kBytesSeed = 66,
  kBigIntSeed = 78,
};

uint64_t ContainerSeed(Tag tag) {
  static const std::array<uint64_t, 4> seeds = {Murmur64("ffi.Array"), Murmur64("ffi.List"),
                                                Murmur64("ffi.Map"), Murmur64("ffi.Dict")};
  return seeds[static_cast<size_t>(tag) - static_cast<size_t>(Tag::kArray)];
}

uint64_t HashDimensions(std::string_view type_key, std::span<const int64_t> dimensions) {
  uint64_t hash = Mix(Murmur64(type_key), dimensions.size());
  for (const int64_t size : dimensions) hash = Mix(hash, static_cast<uint64_t>(size));
  return hash;
}

uint64_t HashInPlace(Value value) {
  if (value.is_small_int()) return Mix(kIntSeed, static_cast<uint64_t>(int64_t{value.small_int()}));
  return value.is_none() ? Mix(kNoneSeed, 0) : Mix(kBoolSeed, value.is_true() ? 1 : 0);
}

// A data type as the build of `schema` holds it.
uint32_t StoredBits(const Schema* schema, DLDataType dtype) {
  return PackDataType(schema != nullptr ? ToStoredDataType(*schema, dtype) : dtype);
}

uint64_t HashBlob(const ComparedView& view, const Schema* schema, Value blob) {
  const Graph& graph = view.graph();
  const std::string_view bytes = graph.BytesOf(blob);
  switch (graph.TagOf(blob)) {
    case Tag::kInt:
      return Mix(kIntSeed, graph.BlobAs<uint64_t>(blob));
    case Tag::kFloat:
      return Mix(kFloatSeed, graph.BlobAs<uint64_t>(blob));
    case Tag::kDataType:
      return Mix(kDataTypeSeed, StoredBits(schema, graph.BlobAs<DLDataType>(blob)));
    case Tag::kDevice:
      return Mix(kDeviceSeed, graph.BlobAs<uint64_t>(blob));
    case Tag::kString:
      return Mix(kStringSeed, PolynomialHash(bytes));
    case Tag::kBytes:
      return bytes.size() < 8 ? Mix(kSmallBytesSeed, PaddedWord(bytes))
                              : Mix(kBytesSeed, PolynomialHash(bytes));
    case Tag::kBigInt:
      return Mix(kBigIntSeed, PolynomialHash(bytes));
    case Tag::kShape:
      return HashDimensions("ffi.Shape", ShapeOf(graph, blob));
    default: {
      const TensorView tensor = TensorOf(graph, blob);
      const uint64_t hash =
          Mix(HashDimensions("ffi.Tensor", tensor.shape), StoredBits(schema, tensor.dtype));
      return view.options().skip_tensor_content ? hash : Mix(hash, PolynomialHash(tensor.data));
    }
  }
}

class Hasher {
 public:
  Hasher(const Graph& graph, const CompareOptions& options, const Schema* schema)
      : graph_(graph), schema_(schema), view_(graph, options) {}

  uint64_t Run(Value root) {
    std::optional<uint64_t> hash = Enter(root, view_.RootDefMode(), false);
    const bool is_plain = view_.is_plain();
    while (!frames_.empty()) {
      Frame& frame = frames_.back();
      if (hash) frame.hash = Mix(frame.hash, *hash);
      if (frame.mode == Mode::kFields && is_plain) MixKnownFields(frame);
      hash = frame.next < frame.count ? HashNextPart(frame) : Leave();
    }
    return hash.value_or(0);
  }

 private:
  enum class Mode : uint8_t { kFields, kItems, kPlanned };

  struct Frame {
    uint64_t hash;
    Value node;
    const Type* type;
    const Child* children;
    uint32_t next;
    uint32_t count;
    uint32_t epoch;
    DefMode def_mode;
    Mode mode;
    bool remember;
  };

  // One input to the hash of a map, a module or a variant: a value to hash, or a hash already
  // known.
  struct Input {
    std::optional<Value> value;
    DefMode def_mode;
    uint64_t hash;
  };

  struct Memo {
    uint64_t hash;
    uint32_t epoch;
  };
  static constexpr uint32_t kAnyEpoch = ~0U;

  // The hash, or nothing when a frame was opened for it.
  [[gnu::always_inline]] std::optional<uint64_t> Enter(Value value, DefMode def_mode,
                                                       bool parent_may_be_redone) {
    value = view_.Unwrapped(value);
    if (!value.is_node()) return HashInPlace(value);
    const Header header = graph_.HeaderOf(value);
    const Tag tag = header.tag();
    const bool remember = view_.MayRecur(header) || parent_may_be_redone;
    if (!HasChildren(tag) && !header.shared() &&
        graph_.BytesOf(value).size() < ComparedView::kLongBlob) {
      return HashBlob(view_, schema_, value);
    }
    if (const Memo* memo = remember ? memos_.Find(value) : nullptr;
        memo != nullptr && memo->epoch >= epoch_) {
      return memo->hash;
    }
    if (!HasChildren(tag)) {
      const uint64_t hash = HashBlob(view_, schema_, value);
      memos_.Set(value, {hash, kAnyEpoch});
      return hash;
    }

    Frame& frame = frames_.Push();
    frame = {0, value, nullptr, nullptr, 0, 0, epoch_, def_mode, Mode::kItems, remember};
    if (tag == Tag::kObject) {
      OpenObject(frame, graph_.types()[header.type()]);
    } else if (IsSequence(tag)) {
      frame.count = static_cast<uint32_t>(graph_.ItemsOf(value).size());
      frame.hash = Mix(ContainerSeed(tag), frame.count);
    } else {
      frame.hash = Mix(ContainerSeed(tag), view_.KeptEntryCount(value));
      Plan(frame, InputsOfMap(value, def_mode));
    }
    return std::nullopt;
  }

  // Most fields are scalars, or types and variables that were met before. This takes a run of them
  // in one tight loop.
  [[gnu::always_inline]] void MixKnownFields(Frame& frame) {
    const Value* const fields = graph_.FieldsOf(frame.node).data();
    uint64_t hash = frame.hash;
    uint32_t next = frame.next;
    for (; next < frame.count; ++next) {
      const Value value = fields[frame.children[next].field];
      if (!value.is_node()) {
        hash = Mix(hash, HashInPlace(value));
        continue;
      }
      const Memo* memo = graph_.HeaderOf(value).shared() ? memos_.Find(value) : nullptr;
      if (memo == nullptr || memo->epoch < epoch_) break;
      hash = Mix(hash, memo->hash);
    }
    frame.hash = hash;
    frame.next = next;
  }

  [[gnu::always_inline]] void OpenObject(Frame& frame, const Type& type) {
    const std::span<const Child> children = view_.Children(frame.node, type);
    if (type.is_scope) scopes_.Open(frame.node);
    if (type.kind == NodeKind::kVar)
      frame.def_mode = scopes_.ModeAtFirst(frame.node, frame.def_mode);
    frame.hash = SeedOf(type);
    frame.type = &type;
    frame.children = children.data();
    frame.count = static_cast<uint32_t>(children.size());
    frame.mode = Mode::kFields;
    if (type.module || type.complete != nullptr) PlanObject(frame, children);
  }

  [[gnu::noinline]] void PlanObject(Frame& frame, std::span<const Child> children) {
    Plan(frame, InputsOfObject(frame, children));
  }

  static uint64_t SeedOf(const Type& type) {
    uint64_t hash = type.key_hash;
    for (const std::string& key : StorageOf(type).hash_prefix) hash = Mix(hash, Murmur64(key));
    return hash;
  }

  // The inputs wait on a stack, so they are pushed in reverse.
  void Plan(Frame& frame, const std::vector<Input>& parts) {
    frame.mode = Mode::kPlanned;
    frame.count = static_cast<uint32_t>(parts.size());
    planned_.insert(planned_.end(), parts.rbegin(), parts.rend());
  }

  std::optional<uint64_t> HashNextPart(Frame& frame) {
    const uint32_t i = frame.next++;
    if (frame.mode == Mode::kFields) {
      const Child child = frame.children[i];
      const Value value = graph_.FieldOf(frame.node, child.field);
      if (const auto widened = view_.WidenedType(*frame.type, child.field, value)) {
        return Mix(kDataTypeSeed, *widened);
      }
      return Enter(value, DefModeOfChild(*frame.type, child.role, frame.def_mode), false);
    }
    // A container is hashed again in a later epoch, but the objects in it keep their hashes.
    const bool may_be_redone = frame.remember && frame.type == nullptr;
    if (frame.mode == Mode::kItems) {
      return Enter(graph_.ItemsOf(frame.node)[i], frame.def_mode, may_be_redone);
    }
    const Input part = planned_.back();
    planned_.pop_back();
    if (!part.value) return part.hash;
    return Enter(*part.value, part.def_mode,
                 may_be_redone || view_.PartsMayRecur(graph_.HeaderOf(frame.node)));
  }

  uint64_t Leave() {
    const Frame& frame = frames_.Pop();
    uint64_t hash = frame.hash;
    if (frame.type == nullptr) {
      if (frame.remember) memos_.Set(frame.node, {hash, frame.epoch});
      return hash;
    }
    if (frame.type->kind == NodeKind::kDag) {
      hash = Mix(hash, dags_++);
    } else if (frame.type->kind == NodeKind::kVar && frame.def_mode != DefMode::kNone) {
      hash = Mix(hash, defined_vars_++);
    } else if (frame.type->kind == NodeKind::kVar) {
      hash = Mix(Mix(hash, Murmur64(NameOf(graph_, frame.node).value_or(""))), free_vars_++);
    } else if (frame.type->known_by_name) {
      const auto [entry, is_new] = name_is_hashed_.try_emplace(hash, true);
      if (!is_new && !std::exchange(entry->second, true)) ++epoch_;
    }
    if (frame.remember) {
      memos_.Set(frame.node, {hash, kAnyEpoch});
      if (keys_left_out_.Contains(frame.node)) ++epoch_;
    }
    return hash;
  }

  // Nothing for a key whose hash would depend on the order of the entries.
  std::optional<uint64_t> HashOfKey(Value key) {
    const Type* type = graph_.FindType(key);
    if (type == nullptr) {
      if (IsIdentityKey(graph_, key)) return std::nullopt;
      return key.is_node() ? HashBlob(view_, schema_, key) : HashInPlace(key);
    }
    if (type->known_by_name) {
      // TVM has one object for an operator such as "relax.add", while each load here makes its own
      // node.
      const Value name = graph_.FieldOf(key, 0);
      const uint64_t hash =
          Mix(SeedOf(*type), name.is_node() ? HashBlob(view_, schema_, name) : HashInPlace(name));
      return name_is_hashed_[hash] ? std::optional(hash) : std::nullopt;
    }
    if (const Memo* memo = memos_.Find(key)) return memo->hash;
    keys_left_out_.Insert(key);
    return std::nullopt;
  }

  [[gnu::noinline]] std::vector<Input> InputsOfMap(Value map, DefMode def_mode) {
    std::vector<std::pair<uint64_t, Value>> entries;
    for (uint32_t i = 0; i < graph_.EntryCount(map); ++i) {
      const Value key = graph_.KeyAt(map, i);
      if (view_.IgnoresKey(key)) continue;
      if (const auto hash = HashOfKey(key)) entries.emplace_back(*hash, graph_.ValueAt(map, i));
    }
    std::ranges::sort(entries, {}, &std::pair<uint64_t, Value>::first);
    std::vector<Input> parts;
    for (size_t i = 0; i < entries.size(); ++i) {
      const auto [hash, value] = entries[i];
      if (i > 0 && entries[i - 1].first == hash) continue;
      parts.push_back({std::nullopt, def_mode, hash});
      // TVM sorts entries by the hash of the key. Two keys with one hash have no order, so it
      // leaves their values out.
      const bool tied = i + 1 < entries.size() && entries[i + 1].first == hash;
      if (!tied) parts.push_back({value, def_mode, 0});
    }
    return parts;
  }

  [[nodiscard]] std::vector<Input> InputsOfObject(const Frame& frame,
                                                  std::span<const Child> children) const {
    std::vector<Input> parts;
    for (const Child child : children) {
      if (StorageOf(frame.type->fields[child.field]).is_absent) continue;
      parts.push_back({graph_.FieldOf(frame.node, child.field),
                       DefModeOfChild(*frame.type, child.role, frame.def_mode), 0});
    }
    if (!frame.type->module) return parts;
    const std::vector<Member> members = MembersByName(graph_, frame.node);
    parts.push_back({std::nullopt, frame.def_mode, Mix(kIntSeed, members.size())});
    for (const Member& member : members) parts.push_back({member.global, DefMode::kRecursive, 0});
    for (const Member& member : members) {
      parts.push_back({member.name, frame.def_mode, 0});
      parts.push_back({member.function, frame.def_mode, 0});
    }
    return parts;
  }

  const Graph& graph_;
  const Schema* schema_;
  ComparedView view_;
  ScopeDefinitions scopes_{view_};
  FrameStack<Frame> frames_;
  std::vector<Input> planned_;
  uint32_t dags_ = 0;
  uint32_t defined_vars_ = 0;
  uint32_t free_vars_ = 0;

  // A map's hash leaves out the entries whose keys have no hash yet, such as a variable that is
  // defined later. When such a key gets one the epoch advances, and containers are hashed again.
  // Objects are not.
  NodeMap<Memo> memos_;
  NodeSet keys_left_out_;
  std::map<uint64_t, bool> name_is_hashed_;
  uint32_t epoch_ = 0;
};

}  // namespace

uint64_t StructuralHash(const Graph& graph, Value value, const CompareOptions& options,
                        const Schema* schema) {
  return Hasher(graph, options, schema).Run(value);
}

}  // namespace irlens
