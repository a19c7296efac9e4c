#include "families/tvm/hash/legacy_hash.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "families/tvm/hash/libcxx_hash.h"
#include "families/tvm/json/stored_dtype.h"
#include "families/tvm/schemas/storage.h"
#include "graph/describe.h"
#include "graph/dtype.h"
#include "graph/error.h"
#include "graph/module.h"
#include "graph/murmur.h"
#include "graph/node_table.h"
#include "graph/tensor.h"
#include "graph/text.h"
#include "structural/compared_view.h"
#include "structural/hash_mix.h"

namespace irlens {
namespace {

// Unlike today's hash, this lists all of a node's parts when it meets the node, hashes them first
// to last, and then mixes them last to first. Every node is hashed once.
class LegacyHasher {
 public:
  LegacyHasher(const Graph& graph, const CompareOptions& options, const Schema& schema,
               StringHash string_hash)
      : graph_(graph), view_(graph, options), schema_(schema), string_hash_(string_hash) {}

  uint64_t Run(Value root) {
    AddNode(root, view_.RootDefMode());
    frames_.push_back({Value::None(), 0, 0, 0});
    while (frames_.size() > 1 || frames_.back().next == 0) {
      Frame& frame = frames_.back();
      if (frame.next == inputs_.size()) {
        Leave();
      } else if (const uint32_t part = frame.next++; inputs_[part].node.is_node()) {
        Enter(part);
      }
    }
    return inputs_[0].hash;
  }

 private:
  using Form = HashTerm::Form;

  // `hash` is final from the start when there is no node.
  struct Input {
    uint64_t hash;
    Value node;
    DefMode def_mode;
  };

  // Its parts run from `first` to the end of inputs_.
  struct Frame {
    Value node;
    uint32_t first;
    uint32_t next;
    uint64_t seed;
  };

  void Add(uint64_t hash) { inputs_.push_back({hash, Value::None(), DefMode::kNone}); }

  void AddNode(Value value, DefMode def_mode) {
    value = view_.Unwrapped(value);
    if (!value.is_node() && !value.is_none()) Refuse(value);
    inputs_.push_back({0, value, def_mode});
  }

  void Enter(uint32_t part) {
    const auto [hash, node, def_mode] = inputs_[part];
    if (const uint64_t* known = hashes_.Find(node)) {
      inputs_[part].hash = *known;
      return;
    }
    const auto first = static_cast<uint32_t>(inputs_.size());
    frames_.push_back({node, first, first, AddInputsOf(node, def_mode)});
  }

  void Leave() {
    const Frame frame = frames_.back();
    frames_.pop_back();
    uint64_t hash = frame.seed;
    for (; inputs_.size() > frame.first; inputs_.pop_back()) hash = Mix(hash, inputs_.back().hash);
    const Type* type = graph_.FindType(frame.node);
    if (type != nullptr && type->kind == NodeKind::kDag && !StorageOf(*type).hashed_as_tree)
      hash = Mix(hash, dags_++);
    const Value parent = frames_.back().node;
    if (view_.MayRecur(graph_.HeaderOf(frame.node)) ||
        (parent.is_node() && view_.PartsMayRecur(graph_.HeaderOf(parent)))) {
      hashes_.Set(frame.node, hash);
    }
    inputs_[frames_.back().next - 1].hash = hash;
  }

  // Returns the hash of the node's type key.
  uint64_t AddInputsOf(Value node, DefMode def_mode) {
    switch (graph_.TagOf(node)) {
      case Tag::kObject:
        AddFields(node, graph_.TypeOf(node), def_mode);
        return HashOfKey(graph_.TypeOf(node));
      case Tag::kArray:
        Add(graph_.ItemsOf(node).size());
        for (const Value item : graph_.ItemsOf(node)) AddNode(item, def_mode);
        return HashOfKey("Array");
      case Tag::kMap:
        AddEntries(node, def_mode);
        return HashOfKey("Map");
      case Tag::kString:
        Add(PolynomialHash(graph_.BytesOf(node)));
        return HashOfKey("runtime.String");
      case Tag::kShape:
        AddDimensions(ShapeOf(graph_, node));
        return HashOfKey("runtime.ShapeTuple");
      case Tag::kTensor: {
        const TensorView tensor = TensorOf(graph_, node);
        AddDataType(tensor.dtype);
        AddDimensions(tensor.shape);
        if (!view_.options().skip_tensor_content) Add(PolynomialHash(tensor.data));
        return HashOfKey("runtime.NDArray");
      }
      default:
        Refuse(node);
    }
  }

  void AddFields(Value object, const Type& type, DefMode def_mode) {
    const std::span<const Child> children = view_.Children(object, type);
    if (StorageOf(type).tree_if_empty && type.kind == NodeKind::kTree) return;
    if (StorageOf(type).hashed.empty() || children.data() != type.children.data()) {
      for (const Child child : children) AddField(object, type, {Form::kField, child}, def_mode);
    } else {
      for (const HashTerm& part : StorageOf(type).hashed) AddField(object, type, part, def_mode);
    }
    if (type.kind != NodeKind::kVar || StorageOf(type).hashed_as_tree) return;
    Add(def_mode != DefMode::kNone
            ? defined_vars_++
            : Mix(Murmur64(NameOf(graph_, object).value_or("")), free_vars_++));
  }

  void AddField(Value object, const Type& type, HashTerm part, DefMode outer) {
    if (part.form == Form::kConstant) return Add(part.constant);
    const Field& field = type.fields[part.child.field];
    if (StorageOf(field).is_absent) return;
    const Value value = graph_.FieldOf(object, part.child.field);
    const DefMode def_mode = DefModeOfChild(type, part.child.role, outer);
    if (const auto widened = view_.WidenedType(type, part.child.field, value)) {
      Add(*widened);
    } else if (part.form == Form::kSpread && graph_.TagOf(value) == Tag::kShape) {
      for (const int64_t size : ShapeOf(graph_, value)) Add(static_cast<uint64_t>(size));
    } else if (part.form == Form::kByName && type.module) {
      AddMembers(MembersByName(graph_, value, type.module->name_field), outer);
    } else if (StorageOf(field).is_inline && graph_.TagOf(value) != Tag::kTensor) {
      AddInline(field, value);
    } else {
      AddNode(value, def_mode);
    }
  }

  void AddInline(const Field& field, Value value) {
    switch (graph_.TagOf(value)) {
      case Tag::kInt: {
        const auto bits = static_cast<uint64_t>(graph_.IntOf(value));
        return Add(StorageOf(field).is_narrow ? static_cast<uint32_t>(bits) : bits);
      }
      case Tag::kBool:
        return Add(value.is_true() ? 1 : 0);
      case Tag::kFloat:
        return Add(graph_.BlobAs<uint64_t>(value));
      case Tag::kDataType:
        return AddDataType(graph_.BlobAs<DLDataType>(value));
      case Tag::kString:
        return Add(PolynomialHash(graph_.BytesOf(value)));
      default:
        Refuse(value);
    }
  }

  void AddDataType(DLDataType dtype) { Add(PackDataType(ToStoredDataType(schema_, dtype))); }

  void AddDimensions(const std::vector<int64_t>& dimensions) {
    Add(dimensions.size());
    for (const int64_t size : dimensions) Add(static_cast<uint64_t>(size));
  }

  void AddMembers(const std::vector<Member>& members, DefMode def_mode) {
    Add(members.size());
    for (const Member& member : members) AddNode(member.global, DefMode::kRecursive);
    for (const Member& member : members) {
      Add(PolynomialHash(graph_.BytesOf(member.name)));
      AddNode(member.function, def_mode);
    }
  }

  void AddEntries(Value map, DefMode def_mode) {
    std::vector<std::pair<Value, Value>> entries;
    for (uint32_t i = 0; i < graph_.EntryCount(map); ++i) {
      const Value key = graph_.KeyAt(map, i);
      if (!view_.IgnoresKey(key)) entries.emplace_back(key, graph_.ValueAt(map, i));
    }
    Add(entries.size());
    const auto has_string_key = [&](const auto& entry) {
      return graph_.TagOf(entry.first) == Tag::kString;
    };
    if (!std::ranges::all_of(entries, has_string_key))
      return AddEntriesByKeyHash(entries, def_mode);
    std::ranges::sort(entries, {}, [&](const auto& entry) { return graph_.BytesOf(entry.first); });
    for (const auto& [key, value] : entries) {
      AddNode(key, def_mode);
      AddNode(value, def_mode);
    }
  }

  // An entry is left out when its key has no hash yet, or the same one as another key.
  void AddEntriesByKeyHash(const std::vector<std::pair<Value, Value>>& entries, DefMode def_mode) {
    std::vector<std::pair<uint64_t, Value>> known;
    for (const auto& [key, value] : entries) {
      if (const uint64_t* hash = key.is_node() ? hashes_.Find(key) : nullptr)
        known.emplace_back(*hash, value);
    }
    std::ranges::sort(known, {}, &std::pair<uint64_t, Value>::first);
    for (size_t i = 0; i < known.size(); ++i) {
      const auto [hash, value] = known[i];
      if ((i > 0 && known[i - 1].first == hash) ||
          (i + 1 < known.size() && known[i + 1].first == hash))
        continue;
      Add(hash);
      AddNode(value, def_mode);
    }
  }

  [[nodiscard]] uint64_t HashOfKey(const Type& type) const {
    return string_hash_ == StringHash::kLibcxx ? LibcxxStringHash(type.key) : type.key_hash;
  }
  [[nodiscard]] uint64_t HashOfKey(std::string_view key) const {
    return string_hash_ == StringHash::kLibcxx ? LibcxxStringHash(key) : Murmur64(key);
  }

  [[noreturn]] void Refuse(Value value) const {
    throw Error(errc::kUnknownHash,
                Concat("TVM ", Printable(schema_.release), " has no such value as ",
                       Describe(graph_, value), ", and so no hash of it; use the fingerprint"));
  }

  const Graph& graph_;
  ComparedView view_;
  const Schema& schema_;
  StringHash string_hash_;
  std::vector<Frame> frames_;
  std::vector<Input> inputs_;
  NodeMap<uint64_t> hashes_;
  uint32_t dags_ = 0;
  uint32_t defined_vars_ = 0;
  uint32_t free_vars_ = 0;
};

}  // namespace

uint64_t LegacyHash(const Graph& graph, Value value, const CompareOptions& options,
                    const Schema& schema, StringHash string_hash) {
  return LegacyHasher(graph, options, schema, string_hash).Run(value);
}

}  // namespace irlens
