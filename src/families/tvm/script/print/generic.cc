#include "families/tvm/script/print/generic.h"

#include <algorithm>
#include <numeric>

#include "families/tvm/script/print/translator.h"
#include "graph/big_int.h"
#include "graph/dtype.h"
#include "graph/tensor.h"
#include "graph/tensor_elements.h"
#include "graph/text.h"

namespace irlens {
namespace {

constexpr uint64_t kMostElementsShown = 8;

SyntaxId Breakable(SyntaxTree& tree, SyntaxId id) {
  tree.At(id).flags |= syntax_flag::kBreakable;
  return id;
}

SyntaxId Dimensions(SyntaxTree& tree, const std::vector<int64_t>& shape) {
  const SyntaxId tuple = tree.Tuple();
  for (const int64_t extent : shape) tree.Append(tuple, tree.Int(extent));
  return tuple;
}

// kNoSyntax unless a few numbers say all that the bits do.
SyntaxId Elements(SyntaxTree& tree, const TensorView& tensor) {
  const DLDataType dtype = tensor.dtype;
  const NumberKind kind = NumberKindOf(dtype);
  const uint64_t count = ElementCount(tensor.shape) * dtype.lanes;
  if (kind == NumberKind::kOpaque || count > kMostElementsShown ||
      count * dtype.bits != uint64_t{tensor.data.size()} * 8) {
    return kNoSyntax;
  }
  const SyntaxId list = tree.List();
  for (uint64_t i = 0; i < count; ++i) {
    const uint64_t start = LaneStart(dtype, i * dtype.bits);
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): these are bytes, not text.
    const uint64_t bits = ReadBits(tensor.data.data(), start, dtype.bits);
    if (kind == NumberKind::kFloat) {
      const double number = DecodeFloat(dtype, bits);
      if (number != number) return kNoSyntax;  // A NaN has a payload.
      tree.Append(list, tree.Literal(FormatFloat(number)));
    } else {
      tree.Append(list, kind == NumberKind::kSigned ? tree.Int(DecodeSigned(dtype, bits))
                                                    : tree.Literal(std::to_string(bits)));
    }
  }
  return list;
}

SyntaxId TensorSyntax(Translator& tree, Value value) {
  const TensorView tensor = TensorOf(tree.graph(), value);
  SyntaxId content = tree.Keyword("data", Elements(tree, tensor));
  if (content == kNoSyntax) {
    content = tree.Keyword("digest", tree.String(tree.DigestOfTensor(value).Hex()));
  }
  return tree.Call(tree.Name("Tensor"), {Dimensions(tree, tensor.shape),
                                         tree.String(DataTypeName(tensor.dtype)), content});
}

SyntaxId BytesSyntax(SyntaxTree& tree, std::string_view bytes) {
  std::string hex;
  for (const char byte : bytes) {
    for (const int shift : {4, 0}) {
      hex += "0123456789abcdef"[(static_cast<uint8_t>(byte) >> shift) & 15];
    }
  }
  return tree.Call(tree.Name("bytes.fromhex"), {tree.String(hex)});
}

SyntaxId MapSyntax(SyntaxTree& tree, const Graph& graph, Value map,
                   const std::function<SyntaxId(Value)>& child) {
  std::vector<uint32_t> order(graph.EntryCount(map));
  std::iota(order.begin(), order.end(), 0);
  const auto has_string_key = [&](uint32_t entry) {
    return graph.TagOf(graph.KeyAt(map, entry)) == Tag::kString;
  };
  if (std::ranges::all_of(order, has_string_key)) {
    std::ranges::sort(order, {},
                      [&](uint32_t entry) { return graph.BytesOf(graph.KeyAt(map, entry)); });
  }
  const SyntaxId dict = tree.Dict();
  for (const uint32_t entry : order) {
    const Value key = graph.KeyAt(map, entry);
    tree.Append(dict, has_string_key(entry) ? tree.String(graph.BytesOf(key)) : child(key));
    tree.Append(dict, child(graph.ValueAt(map, entry)));
  }
  return dict;
}

}  // namespace

std::vector<FieldIndex> ComparedFields(const Type& type) {
  std::vector<FieldIndex> fields;
  const bool by_identity = type.kind == NodeKind::kSingleton || type.known_by_name;
  if (type.comparable() && !by_identity) {
    for (const Child& child : type.children) {
      if (!type.repeats_field || std::ranges::count(fields, child.field) == 0)
        fields.push_back(child.field);
    }
    if (type.module) fields.push_back(type.module->members);
    return fields;
  }
  for (size_t field = 0; field < type.fields.size(); ++field) {
    if (type.fields[field].role != Role::kIgnore || type.name_field == field) {
      fields.push_back(static_cast<FieldIndex>(field));
    }
  }
  return fields;
}

SyntaxId LeafSyntax(Translator& tree, Value value) {
  const Graph& graph = tree.graph();
  switch (graph.TagOf(value)) {
    case Tag::kBool:
      return tree.Bool(value.is_true());
    case Tag::kInt:
    case Tag::kBigInt:
      return tree.Literal(DecimalOf(graph, value));
    case Tag::kFloat:
      return tree.Float(graph.FloatOf(value));
    case Tag::kString:
      return tree.String(graph.BytesOf(value));
    case Tag::kBytes:
      return BytesSyntax(tree, graph.BytesOf(value));
    case Tag::kDataType: {
      const std::string name = DataTypeName(graph.BlobAs<DLDataType>(value));
      return tree.String(name.empty() ? "void" : name);
    }
    case Tag::kDevice:
      return tree.Call(tree.Name("Device"),
                       {tree.Int(LoadUnaligned<int32_t>(graph.BytesOf(value).data())),
                        tree.Int(LoadUnaligned<int32_t>(graph.BytesOf(value).data() + 4))});
    case Tag::kShape:
      return tree.Call(tree.Name("Shape"), {Dimensions(tree, ShapeOf(graph, value))});
    case Tag::kTensor:
      return TensorSyntax(tree, value);
    default:
      return tree.None();
  }
}

SyntaxId GenericSyntax(Translator& tree, Value value, const std::function<SyntaxId(Value)>& child) {
  const Graph& graph = tree.graph();
  const Tag tag = graph.TagOf(value);
  if (!HasChildren(tag)) return LeafSyntax(tree, value);
  if (tag == Tag::kObject) {
    const Type& type = graph.TypeOf(value);
    const SyntaxId call = tree.Call(tree.Name(type.key));
    for (const FieldIndex field : ComparedFields(type)) {
      tree.Append(call, tree.Keyword(type.fields[field].name, child(graph.FieldOf(value, field))));
    }
    return Breakable(tree, call);
  }
  const SyntaxId items = IsMapping(tag) ? MapSyntax(tree, graph, value, child) : tree.List();
  if (IsSequence(tag)) {
    for (const Value item : graph.ItemsOf(value)) tree.Append(items, child(item));
  }
  if (tag == Tag::kArray || tag == Tag::kMap) return items;
  return tree.Call(tree.Name(tag == Tag::kList ? "List" : "Dict"), {items});
}

}  // namespace irlens
