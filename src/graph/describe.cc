#include "graph/describe.h"

#include <array>

#include "graph/big_int.h"
#include "graph/dtype.h"
#include "graph/tensor.h"
#include "graph/text.h"

namespace irlens {
namespace {

constexpr size_t kMostDimensionsShown = 16;
constexpr size_t kMostBigIntBytesShown = 64;

std::optional<std::string> NumberText(const Graph& graph, Value value) {
  const Tag tag = graph.TagOf(value);
  if (tag == Tag::kFloat) return FormatFloat(graph.FloatOf(value));
  if (tag == Tag::kBigInt && graph.BytesOf(value).size() > kMostBigIntBytesShown) {
    return Concat("of ", graph.BytesOf(value).size(), " bytes");
  }
  if (tag == Tag::kInt || tag == Tag::kBigInt) return DecimalOf(graph, value);
  return std::nullopt;
}

std::optional<std::string_view> OwnName(const Graph& graph, Value object) {
  const Type& type = graph.TypeOf(object);
  if (!type.name_field) return std::nullopt;
  const Value name = graph.FieldOf(object, *type.name_field);
  if (graph.TagOf(name) != Tag::kString) return std::nullopt;
  return graph.BytesOf(name);
}

std::string DescribeObject(const Graph& graph, Value object) {
  const Type& type = graph.TypeOf(object);
  if (type.literal && type.value_type) {
    const auto dtype = ScalarTypeOf(graph, graph.FieldOf(object, *type.value_type));
    const auto number = NumberText(graph, graph.FieldOf(object, *type.literal));
    if (dtype && number) return Concat(ShownTypeName(*dtype), ' ', *number);
  }
  std::string key = Printable(type.key);
  if (const auto name = NameOf(graph, object)) return Concat(key, ' ', Quote(*name));
  if (const auto dtype = ScalarTypeOf(graph, object))
    return Concat(key, ' ', ShownTypeName(*dtype));
  if (type.children.size() == 1) {
    const Value only = graph.FieldOf(object, type.children[0].field);
    if (const auto number = NumberText(graph, only)) return Concat(key, ' ', *number);
    if (graph.TagOf(only) == Tag::kString) return Concat(key, ' ', Quote(graph.BytesOf(only)));
  }
  return key;
}

std::string DescribeContainer(const Graph& graph, Value container, Tag tag) {
  if (IsSequence(tag)) {
    return Concat(tag == Tag::kArray ? "Array" : "List", " of ",
                  Count(graph.ItemsOf(container).size(), "item"));
  }
  return Concat(tag == Tag::kMap ? "Map" : "Dict", " with ",
                Count(graph.EntryCount(container), "key"));
}

}  // namespace

std::string ShownTypeName(DLDataType dtype) {
  const std::string name = DataTypeName(dtype);
  return name.empty() ? "void" : name;
}

std::string Describe(const Graph& graph, Value value) {
  const Tag tag = graph.TagOf(value);
  if (const auto number = NumberText(graph, value)) {
    return Concat(tag == Tag::kFloat ? "float " : "int ", *number);
  }
  switch (tag) {
    case Tag::kObject:
      return DescribeObject(graph, value);
    case Tag::kNone:
      return "None";
    case Tag::kBool:
      return value.is_true() ? "bool true" : "bool false";
    case Tag::kDataType:
      return Concat("dtype ", ShownTypeName(graph.BlobAs<DLDataType>(value)));
    case Tag::kDevice: {
      const auto device = graph.BlobAs<std::array<int32_t, 2>>(value);
      return Concat("Device(", device[0], ", ", device[1], ')');
    }
    case Tag::kString:
      return Concat("string ", Quote(graph.BytesOf(value)));
    case Tag::kBytes:
      return Concat("bytes ", Quote(graph.BytesOf(value), 24));
    case Tag::kShape:
      return Concat("Shape ", FormatDimensions(ShapeOf(graph, value)));
    case Tag::kTensor: {
      const TensorView tensor = TensorOf(graph, value);
      return Concat("tensor ", DataTypeName(tensor.dtype), FormatDimensions(tensor.shape));
    }
    default:
      return DescribeContainer(graph, value, tag);
  }
}

std::string FormatDimensions(std::span<const int64_t> dimensions) {
  std::string out = "[";
  for (size_t i = 0; i < dimensions.size(); ++i) {
    if (i == kMostDimensionsShown) return out + ", ...]";
    out += Concat(i == 0 ? "" : ", ", dimensions[i]);
  }
  return out + ']';
}

std::string FormatPathEnd(const Graph& graph, Value from, const Path& path) {
  const std::vector<Value> values = ValuesAlong(graph, from, path);
  std::string text;
  for (size_t i = 0; i < path.size(); ++i) {
    const auto [kind, position, missing_key] = path[i];
    if (kind == StepKind::kAttr) {
      text += Concat(i == 0 ? "" : ".", Printable(graph.TypeOf(values[i]).fields[position].name));
    } else if (kind == StepKind::kArrayItem || kind == StepKind::kArrayItemMissing) {
      text += Concat('[', position, ']');
    } else {
      const Value key = kind == StepKind::kMapItem ? graph.KeyAt(values[i], position) : missing_key;
      const auto name = graph.TagOf(key) == Tag::kString ? graph.BytesOf(key) : NameOf(graph, key);
      const std::string shown = name ? Quote(*name) : Describe(graph, key);
      text += path.size() == 1 ? shown : Concat('[', shown, ']');
    }
  }
  return text;
}

std::optional<std::string_view> NameOf(const Graph& graph, Value value) {
  const Type* type = graph.FindType(value);
  if (type == nullptr) return std::nullopt;
  if (const auto name = OwnName(graph, value)) return name;
  for (size_t i = 0; i < type->fields.size(); ++i) {
    const Value field = graph.FieldsOf(value)[i];
    // A variable may call its name anything, and a dag may be a wrapper around a named id.
    if (type->kind == NodeKind::kVar && type->fields[i].role == Role::kIgnore &&
        graph.TagOf(field) == Tag::kString) {
      return graph.BytesOf(field);
    }
    const Type* inner = graph.FindType(field);
    if (type->kind == NodeKind::kDag && inner != nullptr && inner->kind == NodeKind::kVar &&
        inner->children.empty() && type->schema != nullptr) {
      return OwnName(graph, field);
    }
  }
  return std::nullopt;
}

std::optional<DLDataType> ScalarTypeOf(const Graph& graph, Value value) {
  if (const Type* type = graph.FindType(value); type != nullptr && type->children.size() == 1) {
    value = graph.FieldOf(value, type->children[0].field);
  }
  if (graph.TagOf(value) != Tag::kDataType) return std::nullopt;
  return graph.BlobAs<DLDataType>(value);
}

}  // namespace irlens
