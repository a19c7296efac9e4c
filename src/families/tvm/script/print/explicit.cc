#include "families/tvm/script/print/explicit.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "families/tvm/schemas/storage.h"
#include "families/tvm/script/print/generic.h"
#include "families/tvm/script/print/usual.h"
#include "graph/describe.h"
#include "graph/dtype.h"
#include "graph/text.h"
#include "structural/children.h"

namespace irlens {
namespace {

// One occurrence of a value in the text.
struct Showing {
  Value value;
  bool is_definition = false;
  // The names, strings and literals that spell it, apart from those of values within it.
  std::vector<SyntaxId> tokens = {};
};

// The statements that show one value.
struct Unit {
  SyntaxId statement = kNoSyntax;
  bool is_relax = false;
  std::vector<Showing> showings;
};

std::string_view ShortName(const Type& type) {
  return std::string_view(type.key).substr(type.key.rfind('.') + 1);
}

class Annotator {
 public:
  explicit Annotator(Translator& translator) : t_(translator), graph_(translator.graph()) {}

  void Run(SyntaxId block, Value root) {
    const SyntaxId spare = t_.Comment("not shown:");
    Gather(block, root);
    const bool has_statement = units_[0].statement != kNoSyntax;
    if (!has_statement) units_[0].statement = spare;
    for (const Unit& unit : units_) Annotate(unit);
    if (t_[spare].note != kNoSyntax) t_.Append(block, spare);
  }

 private:
  struct Hole {
    Value value;
    SyntaxId id;
    const FieldType* type;
  };

  void Gather(SyntaxId block, Value root) {
    struct Visit {
      SyntaxId id;
      size_t unit;
      size_t showing;
    };
    std::vector<Visit> stack{{block, UnitFor(root, false), 0}};
    while (!stack.empty()) {
      Visit visit = stack.back();
      stack.pop_back();
      const Syntax node = t_[visit.id];
      const SyntaxId target = t_.Resolve(visit.id);
      // Blocks have no span, and a parameter is not a line of its own.
      const bool is_line = IsStatement(t_[target].kind) && t_[target].kind != SyntaxKind::kBlock;
      const bool is_list = node.kind == SyntaxKind::kList;
      if ((node.flags & syntax_flag::kHasOrigin) != 0) {
        if (is_line && !parameters_.contains(visit.id)) {
          visit.unit = UnitFor(node.origin, units_[visit.unit].is_relax);
          visit.showing = 0;
          if (units_[visit.unit].statement == kNoSyntax) units_[visit.unit].statement = target;
        } else if (t_[target].kind != SyntaxKind::kBlock) {
          std::vector<Showing>& showings = units_[visit.unit].showings;
          if (showings[visit.showing].value != node.origin) {
            visit.showing = showings.size();
            showings.push_back({node.origin});
          }
          if ((node.flags & syntax_flag::kDefinition) != 0) {
            showings[visit.showing].is_definition = true;
            defined_.insert(node.origin.bits());
          }
        }
      }
      if (node.kind != SyntaxKind::kAlias && node.kind != SyntaxKind::kKeyword &&
          (node.text.end > node.text.begin || node.kind == SyntaxKind::kString)) {
        units_[visit.unit].showings[visit.showing].tokens.push_back(visit.id);
      }
      const auto first = static_cast<ptrdiff_t>(stack.size());
      for (const SyntaxId child : t_.ChildrenOf(visit.id)) {
        if (is_list && t_[t_.Resolve(child)].kind == SyntaxKind::kAssign) parameters_.insert(child);
        if (child != kNoSyntax) stack.push_back({child, visit.unit, visit.showing});
      }
      std::reverse(stack.begin() + first, stack.end());
    }
  }

  size_t UnitFor(Value value, bool within_relax) {
    const auto [found, is_new] = unit_of_.try_emplace(value.bits(), units_.size());
    if (is_new) {
      const bool is_relax = t_.KeyOf(value).starts_with("relax.") ||
                            (within_relax && !t_.Is(value, Concept::kPrimFunc));
      units_.push_back({kNoSyntax, is_relax, {{value}}});
    }
    return found->second;
  }

  void Annotate(const Unit& unit) {
    if (unit.statement == kNoSyntax) return;
    unit_ = &unit;
    shown_ = decltype(shown_)();
    std::map<const Type*, uint32_t> ranks;
    for (const Showing& showing : unit.showings) {
      shown_.try_emplace(showing.value.bits(), ++ranks[graph_.FindType(showing.value)]);
    }
    const SyntaxId note = t_.List();
    std::map<std::string_view, uint32_t> counts;
    for (const Showing& showing : unit.showings) {
      const Value value = showing.value;
      if (!HasChildren(graph_.TagOf(value))) {
        // Within a node, the field says what a leaf is. The root has no field.
        if (&showing == unit.showings.data() && LooksLikeString(value))
          t_.Append(note, Leaf(value));
        continue;
      }
      // A value that has a name is described where it gets that.
      if (&showing != unit.showings.data() && !showing.is_definition &&
          defined_.contains(value.bits())) {
        continue;
      }
      showing_ = &showing;
      is_spelled_ = false;
      const Type* type = graph_.FindType(value);
      const bool is_var = IsVariable(value);
      if (is_var) {
        // A variable is described where it is defined, or else where it is first met.
        if (!showing.is_definition && defined_.contains(value.bits())) continue;
        if (!described_.insert(value.bits()).second) continue;
      }
      const std::string_view label = type != nullptr ? ShortName(*type) : "items";
      const uint32_t count = is_var ? 1 : ++counts[label];
      if (!is_var && t_.IsHeavy(value) && !described_.insert(value.bits()).second) continue;
      const SyntaxId hidden = HiddenPartsOf(value, type);
      if (hidden == kNoSyntax) continue;
      const std::string name = count == 1 ? std::string(label) : Concat(label, '#', count);
      t_.Prepend(hidden, t_.Name(is_var ? Concat(t_.NameForNote(value), ": ", label) : name));
      t_.Append(note, t_.From(value, hidden));
      FillHoles();
    }
    if (t_.HasChildren(note)) t_.At(unit.statement).note = note;
  }

  // Up to 0.25 a Relax variable is a dag around an id.
  bool IsVariable(Value value) {
    const Type* type = graph_.FindType(value);
    return type != nullptr && (type->kind == NodeKind::kVar || t_.Is(value, Concept::kVar) ||
                               t_.Is(value, Concept::kDataflowVar));
  }

  // TVMScript writes a dtype, an infinity and a NaN as strings.
  [[nodiscard]] bool LooksLikeString(Value value) const {
    const Tag tag = graph_.TagOf(value);
    return tag == Tag::kDataType || (tag == Tag::kFloat && !std::isfinite(graph_.FloatOf(value)));
  }

  SyntaxId Leaf(Value value) {
    const SyntaxId leaf = LeafSyntax(t_, value);
    if (!LooksLikeString(value)) return leaf;
    return t_.Call(t_.Name(graph_.TagOf(value) == Tag::kFloat ? "float" : "dtype"), {leaf});
  }

  // A call without its callee, or kNoSyntax if the text says everything.
  SyntaxId HiddenPartsOf(Value value, const Type* type) {
    std::vector<SyntaxId> parts;
    if (type == nullptr) {
      const auto held_in = holding_fields_.extract(value.bits());
      if (!IsShown(value, held_in ? held_in.mapped() : nullptr, true))
        parts.push_back(Expand(value, nullptr));
    } else if (type->kind != NodeKind::kSingleton && !type->known_by_name) {
      parts = HiddenFields(value, *type, true);
    }
    const bool is_special_var = type != nullptr && type->kind == NodeKind::kVar &&
                                type->parent != nullptr && type->parent->kind == NodeKind::kVar &&
                                !IsToken(type->key);
    const bool has_kind = is_special_var || t_.Is(value, Concept::kDataflowVar);
    return parts.empty() && !has_kind ? kNoSyntax : t_.Add(SyntaxKind::kCall, parts);
  }

  // `is_showing`: the node is in the text. Otherwise the shown parts keep their places, as `_`.
  std::vector<SyntaxId> HiddenFields(Value node, const Type& type, bool is_showing) {
    std::vector<SyntaxId> parts;
    for (const FieldIndex index : ComparedFields(type)) {
      // Relay skips some fields in the calls of operators.
      const std::span<const Child> compared = ChildrenOf(graph_, node, type);
      if (type.children_if && std::ranges::find(compared, index, &Child::field) == compared.end()) {
        continue;
      }
      const Field& field = type.fields[index];
      const Value value = graph_.FieldOf(node, index);
      if (const std::optional<bool> is_usual = HoldsUsualValue(t_, node, field.name)) {
        if (!*is_usual) parts.push_back(t_.Keyword(field.name, HoleFor(value, &field.type)));
        continue;
      }
      if (IsBlank(value, field.type) || (field.name == "vid" && IsVariable(node))) continue;
      if (is_showing && IsSequence(graph_.TagOf(value)) && shown_.contains(value.bits())) {
        holding_fields_[value.bits()] = &field.type;
      }
      if (type.value_type == index && IsImpliedType(node, type, value)) continue;
      const bool is_leaf = !HasChildren(graph_.TagOf(value));
      // Only the generic form gives all of a tensor; a rule's number drops a NaN's payload.
      const bool is_lossy = graph_.TagOf(value) == Tag::kTensor && !IsToken(type.key);
      if (is_showing && !is_lossy && IsShown(value, &field.type, false)) continue;
      if (is_leaf && is_showing && IsToken(value, field.type)) continue;
      if (is_showing && type.module && type.module->members == index) continue;
      parts.push_back(t_.Keyword(field.name, HoleFor(value, &field.type)));
    }
    return parts;
  }

  // None, or else empty where that is the only way to hold nothing.
  [[nodiscard]] bool IsBlank(Value value, const FieldType& type) const {
    const Tag tag = graph_.TagOf(value);
    if (tag == Tag::kNone) return true;
    if (type.Allows(Tag::kString) == type.Allows(Tag::kArray) && !IsMapping(tag)) return false;
    if (type.tags == FieldType::kAnyTag || type.spelling.find("none") != std::string::npos) {
      return false;
    }
    if (tag == Tag::kString) return graph_.BytesOf(value).empty();
    return (tag == Tag::kArray || tag == Tag::kMap) && graph_.ItemsOf(value).empty();
  }

  // A scalar type goes without saying if it is spelled out, if it is that of the first operand, or
  // if it is what the dialect gives a bare integer.
  bool IsImpliedType(Value node, const Type& type, Value value_type) {
    const std::optional<DLDataType> dtype = ScalarTypeOf(graph_, value_type);
    if (!dtype) return false;
    const std::string name = DataTypeName(*dtype);
    if (node == showing_->value && IsToken(name)) return true;
    if (type.literal) {
      return node == showing_->value && showing_->tokens.size() <= 1 &&
             name == (unit_->is_relax ? "int64" : "int32");
    }
    if (type.kind == NodeKind::kVar) return false;
    for (const Child& child : type.children) {
      const Value operand = graph_.FieldOf(node, child.field);
      const Type* operand_type = graph_.FindType(operand);
      if (operand_type == nullptr || !operand_type->value_type) continue;
      const auto other = ScalarTypeOf(graph_, graph_.FieldOf(operand, *operand_type->value_type));
      return other && PackDataType(*other) == PackDataType(*dtype);
    }
    return false;
  }

  bool IsToken(std::string_view text) {
    if (!std::exchange(is_spelled_, true)) {
      tokens_ = decltype(tokens_)();
      for (const SyntaxId token : showing_->tokens) tokens_.emplace(t_.TextOf(token));
    }
    return tokens_.contains(std::string(text));
  }

  // A leaf that the rule wrote by itself, in a field that could hold nothing else which reads so.
  bool IsToken(Value leaf, const FieldType& type) {
    if (type.tags == FieldType::kAnyTag) return false;
    const SyntaxId syntax = LeafSyntax(t_, leaf);
    return !t_.HasChildren(syntax) && IsToken(std::string(t_.TextOf(syntax)));
  }

  // Whether `value` is in the text, and reads as nothing else that `type` could hold.
  [[nodiscard]] bool IsInText(Value value, const FieldType* type) const {
    if (!shown_.contains(value.bits()) && !unit_of_.contains(value.bits())) return false;
    if (LooksLikeString(value)) return type != nullptr && !type->Allows(Tag::kString);
    const Type* node_type = graph_.FindType(value);
    const bool is_constant = node_type != nullptr && IsTvmSchema(node_type->schema) &&
                             (node_type->literal || ShortName(*node_type) == "StringImm");
    // Until 0.21 a list holds only nodes, so its numbers can be nothing else, but for boxes.
    if (is_constant && node_type->literal &&
        BuildOf(*node_type->schema).format == GraphFormat::kLegacy &&
        node_type->schema->Find("runtime.BoxInt") == nullptr) {
      return true;
    }
    return !is_constant || (type != nullptr && !type->Allows(Tag::kInt));
  }

  // The same, or for a container that a rule took apart, whether all of its items are.
  bool IsShown(Value value, const FieldType* type, bool by_items) {
    const Tag tag = graph_.TagOf(value);
    if (!by_items && IsInText(value, type)) return true;
    if (!HasChildren(tag) || tag == Tag::kObject) return false;
    const std::span<const Value> items = graph_.ItemsOf(value);
    if (!by_items && (items.empty() || tag == Tag::kList || tag == Tag::kDict)) return false;
    for (size_t i = 0; i < items.size(); ++i) {
      const bool is_key = IsMapping(tag) && i % 2 == 0;
      if (is_key && graph_.TagOf(items[i]) == Tag::kString && (by_items || IsTokenKey(items[i]))) {
        continue;
      }
      if (!IsInText(items[i], ItemType(type))) return false;
    }
    return true;
  }

  bool IsTokenKey(Value key) { return IsToken(graph_.BytesOf(key)); }

  static const FieldType* ItemType(const FieldType* type) {
    return type == nullptr || type->elements.empty() ? nullptr : &type->elements.back();
  }

  SyntaxId HoleFor(Value value, const FieldType* type) {
    const SyntaxId id = t_.From(value, t_.Add(SyntaxKind::kAlias));
    holes_.push_back({value, id, type});
    return id;
  }

  void FillHoles() {
    for (; !holes_.empty(); holes_.pop_front()) {
      const Hole hole = holes_.front();
      t_.Append(hole.id, Describe(hole));
    }
  }

  SyntaxId Describe(const Hole& hole) {
    const Value value = hole.value;
    if (!HasChildren(graph_.TagOf(value))) return Leaf(value);
    const Type* type = graph_.FindType(value);
    if (IsVariable(value)) {
      const SyntaxId name = t_.Name(t_.NameForNote(value));
      if (defined_.contains(value.bits()) || !described_.insert(value.bits()).second) return name;
      return t_.Keyword(t_.NameForNote(value), Expand(value, nullptr));
    }
    if (const auto dtype = ScalarTypeOf(graph_, value); dtype && t_.Is(value, "ir.PrimType")) {
      return t_.Name(dtype->bits == 0 ? "void" : DataTypeName(*dtype));
    }
    const bool is_constant = type != nullptr && type->literal && type->value_type;
    if (!is_constant && IsInText(value, hole.type)) {
      t_.At(hole.id).flags = 0;  // Its span is the one in the statement.
      const auto rank = shown_.find(value.bits());
      const bool is_ranked = type != nullptr && rank != shown_.end();
      return t_.Name(is_ranked ? Concat(ShortName(*type), '#', rank->second) : "_");
    }
    if (!t_.IsHeavy(value)) return Expand(value, hole.type);
    const auto [found, is_new] = labels_.try_emplace(value.bits(), labels_.size());
    const std::string label = Concat("hidden_", found->second);
    return is_new ? t_.Keyword(label, Expand(value, hole.type)) : t_.Name(label);
  }

  SyntaxId Expand(Value value, const FieldType* field_type) {
    const Type* type = graph_.FindType(value);
    if (type == nullptr) {
      return GenericSyntax(t_, value,
                           [&](Value item) { return HoleFor(item, ItemType(field_type)); });
    }
    if (type->literal && type->value_type) {
      if (const auto dtype = ScalarTypeOf(graph_, graph_.FieldOf(value, *type->value_type))) {
        return t_.Call(t_.Name(DataTypeName(*dtype)),
                       {HoleFor(graph_.FieldOf(value, *type->literal), nullptr)});
      }
    }
    return t_.Call(t_.Name(ShortName(*type)), HiddenFields(value, *type, false));
  }

  Translator& t_;
  const Graph& graph_;
  std::vector<Unit> units_;
  // These hold values by their bits.
  std::unordered_map<uint32_t, size_t> unit_of_;
  std::unordered_map<uint32_t, size_t> labels_;
  std::unordered_set<uint32_t> defined_;
  std::unordered_set<uint32_t> described_;
  std::unordered_set<SyntaxId> parameters_;

  // What is being annotated.
  const Unit* unit_ = nullptr;
  std::map<uint32_t, uint32_t> shown_;  // To its rank among those of its type.
  // For a list still to come: the field that holds it, which says what its items can be.
  std::unordered_map<uint32_t, const FieldType*> holding_fields_;
  const Showing* showing_ = nullptr;
  std::set<std::string> tokens_;
  bool is_spelled_ = false;  // Whether tokens_ is that of showing_.
  std::deque<Hole> holes_;
};

}  // namespace

void NoteHiddenFields(Translator& translator, SyntaxId block, Value root) {
  Annotator(translator).Run(block, root);
}

}  // namespace irlens
