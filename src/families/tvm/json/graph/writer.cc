#include "families/tvm/json/graph/writer.h"

#include <array>
#include <map>
#include <tuple>
#include <vector>

#include "families/tvm/json/graph/builtin_types.h"
#include "families/tvm/json/graph/tensor_bytes.h"
#include "families/tvm/json/legacy/writer.h"
#include "families/tvm/json/stored_dtype.h"
#include "families/tvm/schemas/storage.h"
#include "graph/big_int.h"
#include "graph/error.h"
#include "graph/node_table.h"
#include "graph/tensor.h"
#include "graph/text.h"
#include "json/base64.h"
#include "json/emitter.h"
#include "structural/map_keys.h"

namespace irlens {
namespace {

class Writer {
 public:
  Writer(const Graph& graph, const Schema& schema, const EmbeddedTypes& own_types)
      : graph_(graph), schema_(schema), own_types_(own_types) {}

  std::string Write(Value root) {
    nodes_.Open('[');
    Visit(root);
    while (!frames_.empty()) Advance();
    nodes_.Close(']');

    nodes_.Key("metadata").Open('{').Key("tvm_version").String(schema_.version);
    std::vector<const Type*> own_types;
    for (const auto& [key, type] : types_) {
      if (IsOwnType(*type)) own_types.push_back(type);
    }
    if (!own_types.empty()) own_types_.Emit(nodes_.Key("irlens_types"), own_types);
    // The root's index is known last. Inserting it spares a second copy of the text.
    std::string text = nodes_.Close('}').Close('}').Take();
    text.insert(0, Concat(R"({"root_index":)", indices_.back(), R"(,"nodes":)"));
    return text;
  }

 private:
  struct Frame {
    Value node;
    uint32_t next;
  };

  [[nodiscard]] static bool IsInline(const Type* type, size_t slot) {
    if (type == nullptr) return false;
    return type->known_by_name || StorageOf(type->fields[slot]).is_inline ||
           StorageOf(type->fields[slot]).is_absent;
  }

  // Pushes the index of `value` on indices_, now or when its frame is done.
  void Visit(Value value) {
    if (const uint32_t known = value.is_node() ? written_.Get(value) : 0) {
      indices_.push_back(known - 1);
    } else if (HasChildren(graph_.TagOf(value))) {
      frames_.push_back({value, 0});
    } else {
      indices_.push_back(IndexOfScalar(value));
      if (value.is_node()) written_[value] = indices_.back() + 1;
    }
  }

  void Advance() {
    const auto [node, slot] = frames_.back();
    const std::span<const Value> slots = graph_.SlotsOf(node);
    if (slot < slots.size()) {
      ++frames_.back().next;
      if (IsInline(graph_.FindType(node), slot)) {
        indices_.push_back(0);
      } else {
        Visit(slots[slot]);
      }
      return;
    }
    frames_.pop_back();
    const size_t first = indices_.size() - slots.size();
    WriteParent(node, std::span(indices_).subspan(first));
    indices_.resize(first);
    indices_.push_back(count_++);
    written_[node] = count_;
  }

  void WriteParent(Value node, std::span<const uint32_t> children) {
    const Type* type = graph_.FindType(node);
    if (type != nullptr) NoteType(*type);
    OpenNode(node).Key("data");
    if (type == nullptr) {
      nodes_.Open('[');
      for (const uint32_t index : children) nodes_.Int(index);
      nodes_.Close(']');
    } else if (type->known_by_name) {
      WriteScalarData(graph_.FieldOf(node, 0));
    } else {
      nodes_.Open('{');
      for (size_t i = 0; i < children.size(); ++i) {
        if (StorageOf(type->fields[i]).is_absent) continue;
        nodes_.Key(type->fields[i].name);
        if (StorageOf(type->fields[i]).is_inline) {
          WriteScalarData(graph_.FieldsOf(node)[i]);
        } else {
          nodes_.Int(children[i]);
        }
      }
      nodes_.Close('}');
    }
    nodes_.Close('}');
  }

  // A file names types by key, so it cannot hold two different types with one key.
  void NoteType(const Type& type) {
    const auto id = static_cast<size_t>(type.id);
    if (id < noted_.size() && noted_[id]) return;
    noted_.resize(graph_.types().size());
    noted_[id] = true;
    const Type& first = *types_.emplace(type.key, &type).first->second;
    if (first.layout == type.layout && IsOwnType(first) == IsOwnType(type)) return;
    throw Error(errc::kBadDefinition,
                Concat("the value uses two different definitions of ", Quote(type.key)));
  }

  uint32_t IndexOfScalar(Value value) {
    if (!IsIdentityKey(graph_, value)) {
      const Tag tag = graph_.TagOf(value);
      const ScalarKey key = value.is_node() ? ScalarKey(tag, 0, graph_.BytesOf(value))
                                            : ScalarKey(tag, value.bits(), {});
      const auto [entry, is_new] = scalars_.try_emplace(key, count_);
      if (!is_new) return entry->second;
    }
    OpenNode(value);
    if (!value.is_none()) {
      nodes_.Key("data");
      WriteScalarData(value);
    }
    nodes_.Close('}');
    return count_++;
  }

  Emitter& OpenNode(Value value) {
    const Type* type = graph_.FindType(value);
    return nodes_.Open('{').Key("type").String(
        type != nullptr ? type->key : kBuiltinTypeKeys[static_cast<size_t>(graph_.TagOf(value))]);
  }

  void WriteScalarData(Value value) {
    switch (graph_.TagOf(value)) {
      case Tag::kBool:
        nodes_.Bool(value.is_true());
        break;
      case Tag::kInt:
        nodes_.Int(graph_.IntOf(value));
        break;
      case Tag::kFloat:
        nodes_.Raw(FormatFloat(graph_.FloatOf(value)));
        break;
      case Tag::kBigInt:
        nodes_.String(DecimalOf(graph_, value));
        break;
      case Tag::kString:
        nodes_.String(graph_.BytesOf(value));
        break;
      case Tag::kBytes:
        nodes_.String(EncodeBase64(graph_.BytesOf(value)));
        break;
      case Tag::kTensor:
        nodes_.String(EncodeBase64(WriteTensorBytes(graph_, value, schema_)));
        break;
      case Tag::kDataType:
        nodes_.String(StoredDataTypeName(schema_, graph_.BlobAs<DLDataType>(value)));
        break;
      case Tag::kDevice: {
        const auto device = graph_.BlobAs<std::array<int32_t, 2>>(value);
        nodes_.Open('[').Int(device[0]).Int(device[1]).Close(']');
        break;
      }
      case Tag::kShape:
        nodes_.Open('[');
        for (const int64_t size : ShapeOf(graph_, value)) nodes_.Int(size);
        nodes_.Close(']');
        break;
      default:
        nodes_.Null();
    }
  }

  // The tag, then the bits of a value held in place or the bytes of a blob.
  using ScalarKey = std::tuple<Tag, uint32_t, std::string_view>;

  const Graph& graph_;
  const Schema& schema_;
  const EmbeddedTypes& own_types_;
  Emitter nodes_;
  uint32_t count_ = 0;
  std::vector<Frame> frames_;
  // The indices of the children visited so far, for every open frame.
  std::vector<uint32_t> indices_;
  // One more than each written node's index.
  NodeTable written_;
  std::map<ScalarKey, uint32_t> scalars_;
  TypesByKey types_;
  std::vector<bool> noted_;
};

}  // namespace

std::string WriteJsonGraph(const Graph& graph, Value root, const Schema& schema,
                           const EmbeddedTypes& own_types) {
  if (BuildOf(schema).format != GraphFormat::kCurrent) return WriteLegacyGraph(graph, root, schema);
  return Writer(graph, schema, own_types).Write(root);
}

}  // namespace irlens
