#include "families/tvm/json/legacy/writer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <vector>

#include "families/tvm/json/graph/tensor_bytes.h"
#include "families/tvm/json/legacy/builtin_types.h"
#include "families/tvm/json/stored_dtype.h"
#include "families/tvm/schemas/storage.h"
#include "graph/describe.h"
#include "graph/error.h"
#include "graph/node_table.h"
#include "graph/text.h"
#include "json/base64.h"
#include "json/emitter.h"

namespace irlens {
namespace {

std::string Base64WithCount(std::string_view bytes, size_t item_size) {
  const uint64_t count = bytes.size() / item_size;
  return EncodeBase64(
      Concat(std::string_view(reinterpret_cast<const char*>(&count), sizeof(count)), bytes));
}

std::string FloatText(double number) {
  if (std::isnan(number)) return "nan";
  if (std::isinf(number)) return number < 0 ? "-inf" : "inf";
  return FormatFloat(number);
}

// Nodes are numbered as they are first referred to, and written in that order.
class Writer {
 public:
  Writer(const Graph& graph, const Schema& schema) : graph_(graph), schema_(schema) {}

  std::string Write(Value root) {
    out_.Open('{').Key("root").Int(IndexOf(root)).Key("nodes").Open('[');
    out_.Open('{').Key("type_key").String("").Close('}');
    // NOLINTNEXTLINE(modernize-loop-convert): writing a node adds to the list.
    for (size_t next = 0; next < nodes_.size(); ++next) WriteNode(nodes_[next]);
    out_.Close(']').Key("b64ndarrays").Open('[');
    for (const Value tensor : tensors_) out_.String(TensorText(tensor));
    out_.Close(']').Key("attrs").Open('{').Key("tvm_version").String(schema_.version);
    return out_.Close('}').Close('}').Take();
  }

 private:
  uint32_t IndexOf(Value value) {
    if (value.is_none()) return 0;
    uint32_t& index = value.is_node() ? indices_[value] : in_place_indices_[value.bits()];
    if (index != 0) return index;
    nodes_.push_back(value);
    return index = static_cast<uint32_t>(nodes_.size());
  }

  void WriteNode(Value value) {
    out_.Open('{').Key("type_key");
    if (const Type* type = graph_.FindType(value); type != nullptr && IsTvmSchema(type->schema)) {
      out_.String(type->key);
      WriteObject(value, *type);
    } else {
      const auto builtin =
          std::ranges::find(kLegacyBuiltins, graph_.TagOf(value), &LegacyBuiltin::tag);
      if (builtin == kLegacyBuiltins.end() || builtin->KeyIn(BuildOf(schema_).format).empty())
        Refuse(value);
      out_.String(builtin->KeyIn(BuildOf(schema_).format));
      WriteBuiltin(value, *builtin);
    }
    out_.Close('}');
  }

  void WriteObject(Value object, const Type& type) {
    if (type.known_by_name) {
      const Value name = graph_.FieldOf(object, 0);
      const bool is_bool = graph_.TagOf(name) == Tag::kBool;
      WriteRepr(is_bool ? (name.is_true() ? "true" : "false") : InlineText(name));
      return;
    }
    out_.Key("attrs").Open('{');
    for (size_t i = 0; i < type.fields.size(); ++i) {
      const Field& field = type.fields[i];
      const Value value = graph_.FieldsOf(object)[i];
      if (StorageOf(field).is_absent) continue;
      out_.Key(field.name);
      if (value.is_none() && BuildOf(schema_).format == GraphFormat::kLegacyFfi) {
        out_.String("null");
      } else {
        out_.String(StorageOf(field).is_inline ? InlineText(value)
                                               : std::to_string(IndexOf(value)));
      }
    }
    out_.Close('}');
  }

  void WriteBuiltin(Value value, const LegacyBuiltin& builtin) {
    switch (builtin.tag) {
      case Tag::kArray:
      case Tag::kMap:
        WriteContainer(graph_.ItemsOf(value), builtin.tag == Tag::kMap);
        break;
      case Tag::kString:
        WriteRepr(graph_.BytesOf(value));
        break;
      case Tag::kTensor:
        WriteRepr(TensorText(value));
        break;
      case Tag::kShape:
        WriteRepr(Base64WithCount(graph_.BytesOf(value), sizeof(int64_t)));
        break;
      case Tag::kDevice: {
        const auto [type, id] = graph_.BlobAs<std::array<int32_t, 2>>(value);
        out_.Key("attrs").Open('{').Key("v_device_type").String(std::to_string(type));
        out_.Key("v_device_id").String(std::to_string(id)).Close('}');
        break;
      }
      default:
        out_.Key("attrs").Open('{').Key(builtin.attr).String(InlineText(value)).Close('}');
    }
  }

  void WriteContainer(std::span<const Value> items, bool is_map) {
    if (items.empty()) return;
    bool has_string_keys = is_map;
    for (size_t i = 0; has_string_keys && i < items.size(); i += 2) {
      has_string_keys = graph_.TagOf(items[i]) == Tag::kString;
    }
    if (has_string_keys) {
      out_.Key("keys").Open('[');
      for (size_t i = 0; i < items.size(); i += 2) out_.String(graph_.BytesOf(items[i]));
      out_.Close(']');
    }
    const size_t step = has_string_keys ? 2 : 1;
    out_.Key("data").Open('[');
    for (size_t i = step - 1; i < items.size(); i += step) out_.Int(IndexOf(items[i]));
    out_.Close(']');
  }

  void WriteRepr(std::string_view bytes) {
    if (bytes.empty()) return;
    const bool is_printable =
        std::ranges::all_of(bytes, [](char c) { return c >= ' ' && c <= '~'; });
    out_.Key(is_printable ? "repr_str" : "repr_b64");
    out_.String(is_printable ? std::string(bytes) : Base64WithCount(bytes, 1));
  }

  std::string InlineText(Value value) {
    switch (graph_.TagOf(value)) {
      case Tag::kBool:
        return value.is_true() ? "1" : "0";
      case Tag::kInt:
        return std::to_string(graph_.IntOf(value));
      case Tag::kFloat:
        return FloatText(graph_.FloatOf(value));
      case Tag::kDataType:
        return StoredDataTypeName(schema_, graph_.BlobAs<DLDataType>(value));
      case Tag::kString:
        return std::string(graph_.BytesOf(value));
      case Tag::kTensor: {
        uint32_t& count = tensor_counts_[value];
        if (count == 0) {
          tensors_.push_back(value);
          count = static_cast<uint32_t>(tensors_.size());
        }
        return std::to_string(count - 1);
      }
      default:
        Refuse(value);
    }
  }

  [[nodiscard]] std::string TensorText(Value tensor) const {
    return EncodeBase64(WriteTensorBytes(graph_, tensor, schema_));
  }

  [[noreturn]] void Refuse(Value value) const {
    throw Error(errc::kBadValue, Concat("the files of TVM ", Printable(schema_.release),
                                        " cannot hold ", Describe(graph_, value)));
  }

  const Graph& graph_;
  const Schema& schema_;
  Emitter out_;
  // Node i + 1 of the file; node 0 is null.
  std::vector<Value> nodes_;
  NodeTable indices_;
  std::map<uint32_t, uint32_t> in_place_indices_;
  std::vector<Value> tensors_;
  // One more than each listed tensor's index.
  NodeTable tensor_counts_;
};

}  // namespace

std::string WriteLegacyGraph(const Graph& graph, Value root, const Schema& schema) {
  return Writer(graph, schema).Write(root);
}

}  // namespace irlens
