#include "support/graph_edits.h"

#include <algorithm>
#include <map>
#include <vector>

#include "graph/big_int.h"
#include "graph/dtype.h"
#include "graph/tensor.h"
#include "support/expect.h"
#include "support/text_edits.h"

namespace irlens::fuzz {
namespace {

constexpr int kNewLevels = 3;
constexpr std::array kDataTypes{"int32",   "int64", "float32", "float16", "bool",          "uint8",
                                "int32x4", "int4",  "handle",  "uint64",  "float8_e4m3fn", ""};
// Weighted towards what IR holds.
constexpr std::array kTags{Tag::kObject, Tag::kObject,   Tag::kObject, Tag::kObject, Tag::kObject,
                           Tag::kObject, Tag::kArray,    Tag::kArray,  Tag::kArray,  Tag::kMap,
                           Tag::kMap,    Tag::kList,     Tag::kDict,   Tag::kInt,    Tag::kInt,
                           Tag::kFloat,  Tag::kDataType, Tag::kDevice, Tag::kString, Tag::kString,
                           Tag::kBytes,  Tag::kBigInt,   Tag::kShape,  Tag::kTensor, Tag::kNone,
                           Tag::kBool};

bool Descends(const Type& type, const FieldType& wanted) {
  return wanted.bases.empty() ||
         std::ranges::any_of(wanted.bases, [&](const Type* base) { return type.IsA(*base); });
}

class GraphEditor {
 public:
  GraphEditor(Graph& graph, const Sample& sample, Dice& dice)
      : graph_(graph),
        schema_(*sample.schema),
        root_(sample.root),
        dice_(dice),
        nodes_(NodesOf(graph, root_)) {
    std::ranges::copy_if(nodes_, std::back_inserter(objects_),
                         [&](Value node) { return graph.FindType(node) != nullptr; });
  }

  Value Edit() {
    if (objects_.empty() || dice_.OneIn(32)) return MakeObject(kAny, kNewLevels);
    const Value object = dice_.Pick(objects_);
    // Small inputs run quicker.
    if (dice_.OneIn(16)) return object;
    const Type& type = graph_.TypeOf(object);
    std::vector<Value> fields = SlotsOf(object);
    if (fields.empty() || dice_.OneIn(8)) return Substitute(object, Retype(type, fields));
    const size_t index = dice_.Below(fields.size());
    const FieldType& wanted = type.fields[index].type;
    const Tag tag = graph_.TagOf(fields[index]);
    fields[index] = (IsSequence(tag) || IsMapping(tag)) && !dice_.OneIn(8)
                        ? EditContainer(fields[index], wanted)
                        : Choose(wanted, kNewLevels);
    return Substitute(object, graph_.AddObject(type, fields));
  }

 private:
  static inline const FieldType kAny;

  static const FieldType& ElementOf(const FieldType& container, size_t slot) {
    return container.elements.empty() ? kAny : container.elements[slot % container.elements.size()];
  }

  [[nodiscard]] std::vector<Value> SlotsOf(Value node) const {
    return {graph_.SlotsOf(node).begin(), graph_.SlotsOf(node).end()};
  }

  // Returns the new root.
  Value Substitute(Value old_node, Value new_node) {
    std::map<uint32_t, Value> replaced{{old_node.bits(), new_node}};
    for (const Value node : nodes_) {
      std::vector<Value> slots = SlotsOf(node);
      for (Value& slot : slots) {
        if (replaced.contains(slot.bits())) slot = replaced[slot.bits()];
      }
      if (std::ranges::equal(slots, graph_.SlotsOf(node))) continue;
      const Type* type = graph_.FindType(node);
      replaced[node.bits()] = type != nullptr ? graph_.AddObject(*type, slots)
                                              : graph_.AddContainer(graph_.TagOf(node), slots);
    }
    return replaced[root_.bits()];
  }

  // A node of a sibling type, with the fields that the two have in common.
  Value Retype(const Type& type, const std::vector<Value>& fields) {
    FieldType family;
    if (type.parent != nullptr) family.bases = {type.parent};
    const Type* sibling = ChooseType(family);
    if (sibling == nullptr) return Value::None();
    std::vector<Value> kept;
    for (const Field& field : sibling->fields) {
      const std::optional<FieldIndex> index = type.FindField(field.name);
      kept.push_back(index && Fits(field.type, fields[*index]) ? fields[*index]
                                                               : Choose(field.type, 1));
    }
    return graph_.AddObject(*sibling, kept);
  }

  Value EditContainer(Value container, const FieldType& type) {
    const Tag tag = graph_.TagOf(container);
    const size_t width = IsMapping(tag) ? 2 : 1;
    std::vector<Value> items = SlotsOf(container);
    std::vector<Value> entry;
    const auto somewhere = [&](size_t spare) {
      return items.begin() + (width * dice_.Below((items.size() / width) + spare));
    };
    if (!items.empty() && !dice_.OneIn(3)) {
      const auto taken = somewhere(0);
      if (dice_.OneIn(2)) entry.assign(taken, taken + width);
      if (!dice_.OneIn(4)) items.erase(taken, taken + width);
    }
    if (entry.empty() && !dice_.OneIn(3)) AppendEntry(tag, type, kNewLevels, entry);
    items.insert(somewhere(1), entry.begin(), entry.end());
    return graph_.AddContainer(tag, items);
  }

  void AppendEntry(Tag tag, const FieldType& type, int levels, std::vector<Value>& items) {
    items.push_back(Choose(ElementOf(type, 0), levels));
    if (IsMapping(tag)) items.push_back(Choose(ElementOf(type, 1), levels));
  }

  [[nodiscard]] bool Fits(const FieldType& type, Value value) const {
    if (!type.Allows(graph_.TagOf(value))) return false;
    if (const Type* actual = graph_.FindType(value)) return Descends(*actual, type);
    size_t slot = 0;
    return type.elements.empty() || std::ranges::all_of(graph_.SlotsOf(value), [&](Value item) {
             return Fits(ElementOf(type, slot++), item);
           });
  }

  Value Choose(const FieldType& type, int levels) {
    if (!nodes_.empty() && (levels <= 0 || dice_.OneIn(2))) {
      for (int tries = 0; tries < 24; ++tries) {
        if (const Value node = dice_.Pick(nodes_); Fits(type, node)) return node;
      }
    }
    std::vector<Tag> tags;
    std::ranges::copy_if(kTags, std::back_inserter(tags), [&](Tag tag) {
      return type.Allows(tag) && (levels > 0 || !HasChildren(tag));
    });
    const Tag tag = tags.empty() ? Tag::kNone : dice_.Pick(tags);
    if (tag == Tag::kObject) return MakeObject(type, levels);
    if (!HasChildren(tag)) return MakeScalar(tag);
    std::vector<Value> items;
    for (size_t left = dice_.Below(3); left > 0; --left) AppendEntry(tag, type, levels - 1, items);
    return graph_.AddContainer(tag, items);
  }

  const Type* ChooseType(const FieldType& wanted) {
    std::vector<const Type*> types;
    for (const auto& [key, type] : schema_.types) {
      // Operators have hundreds of attribute types, which are all handled alike.
      if (type->holds_attributes && !dice_.OneIn(16)) continue;
      if (type->comparable() && Descends(*type, wanted)) types.push_back(type);
    }
    return types.empty() ? nullptr : dice_.Pick(types);
  }

  Value MakeObject(const FieldType& wanted, int levels) {
    const Type* type = ChooseType(wanted);
    if (type == nullptr) return Value::None();
    std::vector<Value> fields;
    for (const Field& field : type->fields) fields.push_back(Choose(field.type, levels - 1));
    return graph_.AddObject(*type, fields);
  }

  Value MakeScalar(Tag tag) {
    const DLDataType dtype = ParseDataType(dice_.Pick(kDataTypes));
    const auto size = static_cast<int64_t>(dice_.Below(4));
    switch (tag) {
      case Tag::kBool:
        return Value::Bool(dice_.OneIn(2));
      case Tag::kInt:
        return graph_.AddInt(dice_.Number());
      case Tag::kBigInt:
        return AddDecimalInt(graph_, "-18446744073709551616");
      case Tag::kFloat:
        return graph_.AddFloat(dice_.Float());
      case Tag::kDataType:
        return graph_.AddDataType(dtype);
      case Tag::kDevice:
        return graph_.AddPod(tag, std::array{static_cast<int32_t>(dice_.Number()), 0});
      case Tag::kShape:
        return graph_.AddPod(tag, std::array{size, dice_.Number()});
      case Tag::kTensor:
        return AddTensorBytes(graph_, dtype, {&size, 1}, dice_.Word(),
                              PackedByteCount(dtype, size));
      case Tag::kString:
      case Tag::kBytes:
        return graph_.AddBlob(tag, dice_.Word());
      default:
        return Value::None();
    }
  }

  Graph& graph_;
  const Schema& schema_;
  Value root_;
  Dice& dice_;
  std::vector<Value> nodes_;
  std::vector<Value> objects_;
};

}  // namespace

std::optional<std::string> EditGraph(Session& session, const Sample& sample, Dice& dice) {
  return UnlessRefused([&] {
    return session.Save({GraphEditor(session.graph, sample, dice).Edit(), sample.schema});
  });
}

std::string MutateDump(Session& session, std::string_view dump, Dice& dice, const Schema* schema) {
  const auto sample = dice.OneIn(3) ? std::nullopt : session.TryLoad(dump, schema);
  const auto edited = sample ? EditGraph(session, *sample, dice) : std::nullopt;
  return edited ? *edited : MutateText(dump, dice);
}

}  // namespace irlens::fuzz
