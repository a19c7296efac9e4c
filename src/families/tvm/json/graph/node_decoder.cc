#include "families/tvm/json/graph/node_decoder.h"

#include <algorithm>
#include <memory>

#include "families/tvm/json/graph/tensor_bytes.h"
#include "families/tvm/json/misfit.h"
#include "families/tvm/json/stored_dtype.h"
#include "families/tvm/schemas/storage.h"
#include "graph/big_int.h"
#include "graph/text.h"
#include "json/base64.h"
#include "json/expected.h"
#include "structural/map_keys.h"

namespace irlens {
namespace {

constexpr int kMaxDefaultDepth = 4;

// Like ConsumeExact, without a call to memcmp for text that is only a word or two long.
bool ConsumeLeadIn(Scanner& in, const std::string& lead_in) {
  const char* at = in.position();
  const size_t size = lead_in.size();
  if (size > PaddedText::kPadding) return false;
  for (size_t i = 0; i + 4 < size; i += 4) {
    if (LoadUnaligned<uint32_t>(at + i) != LoadUnaligned<uint32_t>(&lead_in[i])) return false;
  }
  if (LoadUnaligned<uint32_t>(at + size - 4) != LoadUnaligned<uint32_t>(&lead_in[size - 4])) {
    return false;
  }
  in.Seek(at + size);
  return true;
}

}  // namespace

// NOLINTBEGIN(misc-no-recursion): only defaults recurse, and kMaxDefaultDepth bounds them.
bool NodeDecoder::Decode(uint32_t index) {
  links_.Begin(index);
  form_ = nullptr;
  return links_.End(ReadEntry());
}

Value NodeDecoder::ReadEntry() {
  const char* const start = in_.position();
  // TVM's own spelling first.
  if (in_.ConsumeExact("{\"type\":")) {
    ReadForm();
    if (in_.ConsumeExact(",\"data\":")) {
      const Value value = ReadData();
      if (in_.Consume('}')) return value;
    }
    in_.Seek(start);
    links_.Restart();
    form_ = nullptr;
  }
  return ReadEntryInAnyOrder();
}

Value NodeDecoder::ReadEntryInAnyOrder() {
  if (!in_.Consume('{')) RefuseNext(in_, "an object with \"type\" and \"data\"");
  const char* data = nullptr;
  for (bool more = in_.HasFirst('}'); more; more = in_.HasNext('}')) {
    const std::string_view key = in_.ReadKey();
    if (key == "type") {
      ReadForm();
    } else if (key == "data") {
      data = in_.SkipValue().data();
    } else {
      in_.SkipValue();
    }
  }
  if (form_ == nullptr) throw Error(errc::kBadGraph, "it has no \"type\"");
  if (form_->tag == Tag::kNone) return Value::None();
  if (data == nullptr) throw Error(errc::kBadGraph, "it has no \"data\"");
  const char* const end = in_.position();
  in_.Seek(data);
  const Value value = ReadData();
  in_.Seek(end);
  return value;
}

void NodeDecoder::ReadForm() {
  const std::optional<std::string_view> key = in_.ReadString();
  if (!key) RefuseNext(in_, "a string as its \"type\"");
  form_ = vocabulary_.Find(*key);
  if (form_ == nullptr) RefuseUnknownType(schema_, *key);
  links_.set_type_key(form_->key);
}

Value NodeDecoder::ReadData() {
  if (form_->type != nullptr) return ReadObject(*form_->type);
  return HasChildren(form_->tag) ? ReadContainer(form_->tag) : ReadScalar(form_->tag);
}

Value NodeDecoder::ReadScalar(Tag tag) {
  switch (tag) {
    case Tag::kInt:
      if (const auto number = in_.ReadInt()) return graph_.AddInt(*number);
      RefuseNext(in_, "a 64-bit integer");
    case Tag::kBool:
      if (const auto truth = in_.ReadBool()) return Value::Bool(*truth);
      RefuseNext(in_, "true or false");
    case Tag::kFloat:
      if (const auto number = in_.ReadFloat()) return graph_.AddFloat(*number);
      RefuseNext(in_, "a number");
    case Tag::kString:
      return graph_.AddString(ReadText(in_));
    case Tag::kBigInt:
      return AddDecimalInt(graph_, ReadText(in_));
    case Tag::kDataType: {
      const std::string_view name = ReadText(in_);
      if (const auto met = data_types_.find(name); met != data_types_.end()) return met->second;
      return data_types_.emplace(name, graph_.AddDataType(ParseStoredDataType(schema_, name)))
          .first->second;
    }
    case Tag::kBytes:
    case Tag::kTensor: {
      const std::optional<std::string_view> bytes = ReadBase64String(in_, bytes_);
      if (!bytes) RefuseNext(in_, "a string");
      return tag == Tag::kBytes ? graph_.AddBlob(tag, *bytes)
                                : ReadTensorBytes(graph_, *bytes, schema_);
    }
    case Tag::kShape: {
      const std::vector<int64_t> sizes = ReadIntegers();
      return graph_.AddBlob(tag, {reinterpret_cast<const char*>(sizes.data()), sizes.size() * 8});
    }
    case Tag::kDevice: {
      const std::vector<int64_t> pair = ReadIntegers();
      if (pair.size() != 2 || !std::in_range<int32_t>(pair[0]) ||
          !std::in_range<int32_t>(pair[1])) {
        throw Error(errc::kBadField, "expected two 32-bit integers, a device type and an id");
      }
      return graph_.AddPod(
          tag, std::array{static_cast<int32_t>(pair[0]), static_cast<int32_t>(pair[1])});
    }
    default:
      if (!in_.ReadNull()) RefuseNext(in_, "no data");
      return Value::None();
  }
}

Value NodeDecoder::ReadContainer(Tag tag) {
  if (!in_.Consume('[')) RefuseNext(in_, "an array of node indices");
  items_.clear();
  for (bool more = in_.HasFirst(']'); more; more = in_.HasNext(']')) {
    items_.push_back(ReadReference());
  }
  if (links_.is_waiting()) return Value::None();
  if (IsMapping(tag)) {
    if (items_.size() % 2 != 0) throw Error(errc::kBadGraph, "its last key has no value");
    CollapseRepeatedKeys(graph_, items_);
  }
  return graph_.AddContainer(tag, items_);
}

Value NodeDecoder::ReadObject(const Type& type) {
  const size_t count = type.fields.size();
  if (type.known_by_name) {
    const std::optional<int64_t> number =
        type.fields[0].name == "name" ? std::nullopt : in_.ReadInt();
    fields_[0] = number ? graph_.AddInt(*number) : graph_.AddString(ReadText(in_));
  } else {
    size_t read = 0;
    for (; read < count && ConsumeLeadIn(in_, form_->lead_ins[read]); ++read) {
      fields_[read] = ReadField(type.fields[read]);
    }
    FieldSet missing;
    if (read == 0 || read < count || !in_.Consume('}')) missing = ReadFieldsInAnyOrder(type, read);
    if (links_.is_waiting()) return Value::None();
    for (size_t i = 0; i < count; ++i) checker_.Check(type.fields[i], fields_[i]);
    if (!StorageOf(type).variants.empty()) {
      const std::span<const Value> fields(fields_.data(), count);
      return graph_.AddObject(VariantFor(graph_, type, fields, missing), fields);
    }
  }
  return graph_.AddObject(type, {fields_.data(), count});
}

// Returns the fields that the node lacks.
FieldSet NodeDecoder::ReadFieldsInAnyOrder(const Type& type, size_t already_read) {
  FieldSet present;
  for (size_t i = 0; i < already_read; ++i) present.set(i);
  if (already_read == 0 && !in_.Consume('{')) RefuseNext(in_, "an object with its fields");
  for (bool more = already_read == 0 ? in_.HasFirst('}') : in_.HasNext('}'); more;
       more = in_.HasNext('}')) {
    const std::string_view name = in_.ReadKey();
    const std::optional<FieldIndex> field = type.FindField(name);
    if (field) {
      fields_[*field] = ReadField(type.fields[*field]);
      present.set(*field);
    } else if (unknown_fields_ == UnknownFields::kSkip) {
      in_.SkipValue();
    } else {
      RefuseUnknownField(schema_, name);
    }
  }
  for (size_t i = 0; i < type.fields.size(); ++i) {
    if (present[i]) continue;
    // When a subtype declares a field again, a dump holds it once, and both fields take that value.
    const FieldIndex namesake = type.FindField(type.fields[i].name).value_or(0);
    fields_[i] = present[namesake] ? fields_[namesake] : DefaultOf(type.fields[i]);
  }
  return ~present;
}

[[gnu::always_inline]] inline Value NodeDecoder::ReadField(const Field& field) {
  links_.set_field(&field);
  const Value value = StorageOf(field).is_inline ? ReadInline(field) : ReadReference();
  links_.set_field(nullptr);
  return value;
}

Value NodeDecoder::ReadInline(const Field& field) {
  for (const Tag tag : {Tag::kDataType, Tag::kFloat, Tag::kInt, Tag::kBool, Tag::kString}) {
    if (field.type.Allows(tag)) return ReadScalar(tag);
  }
  return ReadScalar(Tag::kNone);
}

[[gnu::always_inline]] inline Value NodeDecoder::ReadReference() {
  const std::optional<int64_t> index = in_.ReadInt();
  if (!index) RefuseNext(in_, "a node index");
  return links_.Follow(*index);
}

Value NodeDecoder::DefaultOf(const Field& field) {
  if (!StorageOf(field).default_json) {
    throw Error(errc::kBadField, Concat("field ", Quote(field.name), " is missing"));
  }
  if (const auto made = defaults_.find(&field); made != defaults_.end()) return made->second;
  const PaddedText text(*StorageOf(field).default_json);
  Scanner in(text);
  const TypesByKey no_own_types;
  const auto decoder =
      std::make_unique<NodeDecoder>(graph_, schema_, in, unknown_fields_, no_own_types);
  decoder->default_depth_ = default_depth_ + 1;
  Value value;
  if (StorageOf(field).is_inline) {
    value = decoder->ReadInline(field);
  } else if (!in.ReadNull()) {
    in.Expect('[');
    uint32_t index = 0;
    for (bool more = true; more; more = in.HasNext(']'), ++index) {
      if (default_depth_ == kMaxDefaultDepth || !decoder->Decode(index)) {
        throw Error(errc::kBadSchema,
                    Concat("the schema's default for ", Quote(field.name), " is not complete"));
      }
    }
    value = decoder->links_.Decoded(index - 1).value_or(Value());
  }
  return defaults_[&field] = value;
}
// NOLINTEND(misc-no-recursion)

std::vector<int64_t> NodeDecoder::ReadIntegers() {
  if (!in_.Consume('[')) RefuseNext(in_, "an array of integers");
  std::vector<int64_t> numbers;
  for (bool more = in_.HasFirst(']'); more; more = in_.HasNext(']')) {
    const std::optional<int64_t> number = in_.ReadInt();
    if (!number) RefuseNext(in_, "a 64-bit integer");
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace irlens
