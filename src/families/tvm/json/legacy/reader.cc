#include "families/tvm/json/legacy/reader.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "families/tvm/json/graph/tensor_bytes.h"
#include "families/tvm/json/legacy/builtin_types.h"
#include "families/tvm/json/misfit.h"
#include "families/tvm/json/stored_dtype.h"
#include "families/tvm/schemas/storage.h"
#include "graph/text.h"
#include "graph/whole_number.h"
#include "json/base64.h"
#include "json/expected.h"
#include "json/scanner.h"
#include "structural/map_keys.h"

namespace irlens {
namespace {

[[noreturn]] void RefuseText(std::string_view expected, std::string_view text) {
  throw Error(errc::kBadField, Concat("expected ", expected, ", but found ", Quote(text, 40)));
}

template <typename Number>
Number ParseInteger(std::string_view text, std::string_view expected) {
  const std::optional<Number> number = WholeNumber<Number>(text);
  if (!number) RefuseText(expected, text);
  return *number;
}

double ParseFloat(std::string_view text) {
  double number = 0;
  const char* const begin = text.data();
  const char* const end = begin + text.size();
  if (text.empty() || fast_float::from_chars(begin, end, number).ptr != end) {
    RefuseText("a number", text);
  }
  return number;
}

// What follows a count of `item_size`-byte items.
std::string_view AfterCount(std::string_view bytes, size_t item_size) {
  if (bytes.size() < 8 || bytes.size() % item_size != 0 ||
      LoadUnaligned<uint64_t>(bytes.data()) != (bytes.size() - 8) / item_size) {
    throw Error(errc::kBadValue, "its base64 data does not have the length that it declares");
  }
  return bytes.substr(8);
}

class Reader {
 public:
  Reader(Graph& graph, const LegacyFile& file, const Schema& schema)
      : graph_(graph),
        file_(file),
        schema_(schema),
        in_(file.text),
        checker_(graph),
        defaults_(graph, schema, in_, UnknownFields::kRefuse, no_own_types_),
        tensors_(file.tensors.size()) {}

  GraphReading Read() {
    const Value root =
        links_.DecodeFrom("root", file_.root, file_.nodes.size(), [&](uint32_t index) {
          links_.Begin(index);
          return links_.End(ReadNode(file_.nodes[index]));
        });
    // Nothing need refer to the root, or to the null that every file starts with.
    const size_t unreferenced = links_.Decoded(0) && file_.root != 0 ? 1 : 2;
    GraphReading reading{root, {}, links_.ReferencedCount() + unreferenced < file_.nodes.size()};
    for (const auto& [key, form] : forms_) {
      if (form.type != nullptr) reading.types_used.push_back(form.type);
    }
    return reading;
  }

 private:
  // What a "type_key" stands for: one of the two, or null if neither.
  struct Form {
    const LegacyBuiltin* builtin = nullptr;
    const Type* type = nullptr;
  };

  // Where the values of a node's members start; null for those it lacks.
  struct Members {
    const char* attrs = nullptr;
    const char* data = nullptr;
    const char* keys = nullptr;
    const char* repr_str = nullptr;
    const char* repr_b64 = nullptr;
  };

  Value ReadNode(const char* start) {
    in_.Seek(start);
    if (!in_.Consume('{')) RefuseNext(in_, "an object with \"type_key\"");
    Form form;
    members_ = {};
    for (bool more = in_.HasFirst('}'); more; more = in_.HasNext('}')) {
      const std::string_view name = in_.ReadKey();
      if (name == "type_key") {
        form = FormOf(ReadText(in_));
      } else {
        const char*& member = MemberNamed(name);
        member = in_.SkipValue().data();
      }
    }
    if (form.type != nullptr) return ReadObject(*form.type);
    if (form.builtin != nullptr) return ReadBuiltin(*form.builtin);
    if (members_.attrs != nullptr || members_.data != nullptr || !ReadRepr().empty()) {
      throw Error(errc::kBadGraph, "it has no \"type_key\"");
    }
    return Value::None();
  }

  const char*& MemberNamed(std::string_view name) {
    if (name == "attrs") return members_.attrs;
    if (name == "data") return members_.data;
    if (name == "keys") return members_.keys;
    if (name == "repr_str") return members_.repr_str;
    if (name == "repr_b64") return members_.repr_b64;
    throw Error(errc::kBadGraph,
                Concat("it has the member ", Quote(name), ", which no release from 0.7 writes"));
  }

  Form FormOf(std::string_view key) {
    if (key.empty()) return {};
    auto known = forms_.find(key);
    if (known == forms_.end()) {
      Form form;
      for (const LegacyBuiltin& builtin : kLegacyBuiltins) {
        if (builtin.KeyIn(BuildOf(schema_).format) == key || builtin.interim_key == key)
          form.builtin = &builtin;
      }
      if (form.builtin == nullptr) form.type = schema_.Find(key);
      if (form.builtin == nullptr && form.type == nullptr) RefuseUnknownType(schema_, key);
      known = forms_.emplace(key, form).first;
    }
    links_.set_type_key(known->first);
    return known->second;
  }

  Value ReadBuiltin(const LegacyBuiltin& builtin) {
    switch (builtin.tag) {
      case Tag::kArray:
      case Tag::kMap:
        return ReadContainer(builtin.tag);
      case Tag::kString:
        return graph_.AddString(ReadRepr());
      case Tag::kTensor:
        return TensorFrom(ReadRepr());
      case Tag::kShape:
        DecodeBase64(ReadRepr(), bytes_);
        return graph_.AddBlob(Tag::kShape, AfterCount(bytes_, sizeof(int64_t)));
      case Tag::kDevice: {
        const auto type = ParseInteger<int32_t>(ReadAttr("v_device_type"), "a device type");
        const auto id = ParseInteger<int32_t>(ReadAttr("v_device_id"), "a device id");
        return graph_.AddPod(Tag::kDevice, std::array{type, id});
      }
      default:
        return ScalarFrom(builtin.tag, ReadAttr(builtin.attr));
    }
  }

  Value ReadContainer(Tag tag) {
    items_.clear();
    ForEachItem(members_.data, [&] {
      const std::optional<int64_t> index = in_.ReadInt();
      if (!index) RefuseNext(in_, "a node index");
      items_.push_back(links_.Follow(*index));
    });
    if (links_.is_waiting()) return Value::None();
    if (tag == Tag::kMap) {
      InsertStringKeys();
      if (items_.size() % 2 != 0) throw Error(errc::kBadGraph, "its last key has no value");
      CollapseRepeatedKeys(graph_, items_);
    }
    return graph_.AddContainer(tag, items_);
  }

  void InsertStringKeys() {
    std::vector<Value> keys;
    ForEachItem(members_.keys, [&] { keys.push_back(graph_.AddString(ReadText(in_))); });
    if (keys.empty()) return;
    if (keys.size() != items_.size()) {
      throw Error(errc::kBadGraph, Concat("it has ", Count(keys.size(), "key"), " and ",
                                          Count(items_.size(), "value")));
    }
    const std::vector<Value> values = std::exchange(items_, {});
    for (size_t i = 0; i < keys.size(); ++i) items_.insert(items_.end(), {keys[i], values[i]});
  }

  Value ReadObject(const Type& type) {
    const std::span<Value> fields(fields_.data(), type.fields.size());
    if (type.known_by_name) {
      if (members_.attrs != nullptr) {
        throw Error(errc::kBadField, Concat("it has fields, but TVM ", Printable(schema_.release),
                                            " stores only its name"));
      }
      const Field& field = type.fields[0];
      fields[0] =
          StorageOf(field).is_inline ? InlineFrom(field, ReadRepr()) : graph_.AddString(ReadRepr());
      return graph_.AddObject(type, fields);
    }
    FieldSet missing = FieldSet().set();
    // References first, so that a node that has to wait adds nothing to the graph.
    inline_fields_.clear();
    ForEachAttr([&](std::string_view name) {
      const std::optional<FieldIndex> index = type.FindField(name);
      if (!index) RefuseUnknownField(schema_, name);
      missing.reset(*index);
      if (StorageOf(type.fields[*index]).is_inline) {
        inline_fields_.emplace_back(*index, in_.SkipValue().data());
      } else {
        fields[*index] = ReadField(type.fields[*index]);
      }
    });
    if (links_.is_waiting()) return Value::None();
    for (const auto& [index, start] : inline_fields_) {
      in_.Seek(start);
      fields[index] = ReadField(type.fields[index]);
    }
    for (size_t i = 0; i < fields.size(); ++i) {
      const Field& field = type.fields[i];
      if (missing[i]) fields[i] = defaults_.DefaultOf(field);
      if (!StorageOf(field).empty_means.empty() && graph_.TagOf(fields[i]) == Tag::kString &&
          graph_.BytesOf(fields[i]).empty()) {
        fields[i] = graph_.AddString(StorageOf(field).empty_means);
      }
      checker_.Check(field, fields[i]);
    }
    return graph_.AddObject(VariantFor(graph_, type, fields, missing), fields);
  }

  Value ReadField(const Field& field) {
    links_.set_field(&field);
    const std::string_view text = ReadText(in_);
    Value value;
    if (text != "null" || BuildOf(schema_).format != GraphFormat::kLegacyFfi) {
      value = StorageOf(field).is_inline
                  ? InlineFrom(field, text)
                  : links_.Follow(ParseInteger<int64_t>(text, "a node index"));
    }
    links_.set_field(nullptr);
    return value;
  }

  Value InlineFrom(const Field& field, std::string_view text) {
    for (const Tag tag : {Tag::kDataType, Tag::kFloat, Tag::kInt, Tag::kBool, Tag::kTensor}) {
      if (field.type.Allows(tag)) return ScalarFrom(tag, text);
    }
    return graph_.AddString(text);
  }

  Value ScalarFrom(Tag tag, std::string_view text) {
    switch (tag) {
      case Tag::kInt:
        return graph_.AddInt(ParseInteger<int64_t>(text, "a 64-bit integer"));
      case Tag::kFloat:
        return graph_.AddFloat(ParseFloat(text));
      case Tag::kBool:
        if (text == "1" || text == "true") return Value::Bool(true);
        if (text == "0" || text == "false") return Value::Bool(false);
        RefuseText("0 or 1", text);
      case Tag::kDataType: {
        if (const auto met = data_types_.find(text); met != data_types_.end()) return met->second;
        const Value dtype = graph_.AddDataType(ParseStoredDataType(schema_, text));
        return data_types_.emplace(text, dtype).first->second;
      }
      default:
        return ListedTensor(ParseInteger<uint64_t>(text, "a tensor's index"));
    }
  }

  Value ListedTensor(uint64_t index) {
    if (index >= tensors_.size()) {
      throw Error(errc::kBadIndex, Concat("it refers to tensor ", index,
                                          ", but \"b64ndarrays\" has ", tensors_.size()));
    }
    Value& tensor = tensors_[static_cast<size_t>(index)];
    if (!tensor.is_none()) return tensor;
    in_.Seek(file_.tensors[static_cast<size_t>(index)]);
    return tensor = TensorFrom(ReadText(in_));
  }

  Value TensorFrom(std::string_view base64) {
    DecodeBase64(base64, bytes_);
    return ReadTensorBytes(graph_, bytes_, schema_);
  }

  // The bytes that stand for a string or a name.
  std::string_view ReadRepr() {
    if (members_.repr_str != nullptr) {
      in_.Seek(members_.repr_str);
      return ReadText(in_);
    }
    if (members_.repr_b64 == nullptr) return {};
    in_.Seek(members_.repr_b64);
    DecodeBase64(ReadText(in_), repr_);
    return AfterCount(repr_, 1);
  }

  std::string_view ReadAttr(std::string_view wanted) {
    const char* found = nullptr;
    ForEachAttr([&](std::string_view name) {
      const bool is_wanted = name == wanted;
      const char* const start = in_.SkipValue().data();
      if (is_wanted) found = start;
    });
    if (found == nullptr)
      throw Error(errc::kBadField, Concat("field ", Quote(wanted), " is missing"));
    in_.Seek(found);
    return ReadText(in_);
  }

  template <typename ReadValue>
  void ForEachAttr(ReadValue read_value) {
    if (members_.attrs == nullptr) return;
    in_.Seek(members_.attrs);
    if (!in_.Consume('{')) RefuseNext(in_, "an object as its \"attrs\"");
    for (bool more = in_.HasFirst('}'); more; more = in_.HasNext('}')) read_value(in_.ReadKey());
  }

  template <typename ReadItem>
  void ForEachItem(const char* array, ReadItem read_item) {
    if (array == nullptr) return;
    in_.Seek(array);
    if (!in_.Consume('[')) RefuseNext(in_, "an array");
    for (bool more = in_.HasFirst(']'); more; more = in_.HasNext(']')) read_item();
  }

  Graph& graph_;
  const LegacyFile& file_;
  const Schema& schema_;
  Scanner in_;
  FieldChecker checker_;
  NodeLinks links_;
  // A schema spells defaults in the current layout.
  TypesByKey no_own_types_;
  NodeDecoder defaults_;

  std::map<std::string, Form, std::less<>> forms_;
  std::map<std::string, Value, std::less<>> data_types_;
  std::vector<Value> tensors_;

  // Of the current node.
  Members members_;
  std::array<Value, Header::kMaxFields> fields_;
  std::vector<std::pair<FieldIndex, const char*>> inline_fields_;
  std::vector<Value> items_;
  std::string repr_;
  std::string bytes_;
};

}  // namespace

GraphReading ReadLegacyGraph(Graph& graph, const LegacyFile& file, const Schema& schema) {
  const uint32_t start = graph.size();
  try {
    return std::make_unique<Reader>(graph, file, schema)->Read();
  } catch (...) {
    graph.Truncate(start);
    throw;
  }
}

}  // namespace irlens
