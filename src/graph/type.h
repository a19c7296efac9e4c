#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/value.h"

namespace irlens {

struct Schema;
struct Type;

// How the nodes of a type compare.
enum class NodeKind : uint8_t { kUnsupported, kTree, kVar, kDag, kConstTree, kSingleton };

enum class Role : uint8_t { kUse, kIgnore, kDef, kDefNonRecursive };

// The position of a field in its node, inherited fields first.
using FieldIndex = uint8_t;

// What a field may hold.
struct FieldType {  // NOLINT(misc-no-recursion): nests no deeper than ParseJson allows.
  static constexpr uint32_t kAnyTag = 0xFFFF;
  static constexpr uint32_t Bit(Tag tag) { return 1U << static_cast<uint32_t>(tag); }

  [[nodiscard]] bool Allows(Tag tag) const { return (tags & Bit(tag)) != 0; }

  uint32_t tags = kAnyTag;
  // An object must descend from one of these, unless there are none.
  std::vector<const Type*> bases;
  // One for the items of a sequence, two for the keys and values of a map, or none.
  std::vector<FieldType> elements;
  std::string spelling = "any";
};

// What a family keeps about one of its schemas, types or fields. Only that family reads it.
struct FamilyData {
  // The address of anything that is the family's own, by which it knows its data.
  const void* owner = nullptr;
  // Types share a layout only if they and their fields agree on this too.
  std::string layout_key;
};

struct Field {
  std::string name;
  Role role = Role::kUse;
  FieldType type;
  std::shared_ptr<FamilyData> family_data;
};

// A field that comparison visits.
struct Child {
  FieldIndex field;
  Role role;
};

// A node has these children instead when `field` holds a node of type `type_key`.
struct ChildrenRule {
  FieldIndex field;
  std::string type_key;
  std::vector<Child> children;
};

// How a type's float fields compare, where not by their bits.
struct FloatRule {
  double tolerance = 0;
  bool nan_differs = false;
};

// A namespace of functions. Comparison visits its children, then defines its global variables in
// the order of their names, and only then visits the functions, so that any may call any other.
struct ModuleRule {
  FieldIndex members;  // global variable -> function
  FieldIndex index;    // name -> global variable
  // Empty when the keys of `members` are the names themselves.
  std::string name_field;
  // False when members only pair by name, and their global variables stay free.
  bool binds = true;
};

// A statement that only attaches the attribute named by `key` to `body`.
struct AnnotationRule {
  FieldIndex key;
  FieldIndex body;
};

// One node type of one IR. docs/reference/schemas.md describes each rule.
struct Type {
  [[nodiscard]] std::optional<FieldIndex> FindField(std::string_view name) const;

  // True for `base` itself too. Goes by key, so it holds across schemas that share a hierarchy.
  [[nodiscard]] bool IsA(const Type& base) const {
    const size_t depth = base.lineage.size() - 1;
    return depth < lineage.size() && lineage[depth] == base.key_hash;
  }

  [[nodiscard]] bool comparable() const { return kind != NodeKind::kUnsupported && !unknown_hook; }
  [[nodiscard]] bool is_paired() const { return kind == NodeKind::kVar || kind == NodeKind::kDag; }

  std::string key;
  const Type* parent = nullptr;
  // Null for a type that a program defined for itself.
  const Schema* schema = nullptr;
  NodeKind kind = NodeKind::kUnsupported;
  std::vector<Field> fields;
  std::vector<Child> children;

  std::optional<ChildrenRule> children_if;
  std::optional<FloatRule> loose_floats;
  std::optional<ModuleRule> module;
  std::optional<AnnotationRule> annotates;
  // The field that holds an expression's type, and the one that holds a constant's number.
  std::optional<FieldIndex> value_type;
  std::optional<FieldIndex> literal;
  // The field that people know a node by. TypeTable::Add takes `name`, unless this is set.
  std::optional<FieldIndex> name_field;
  // Its compiler compares it by code that the schema does not describe, so irlens refuses to.
  bool unknown_hook = false;
  // Its one field is a name that stands for the node, as an operator's does.
  bool known_by_name = false;
  // As the key of a map it is looked up by its content, where other nodes go by identity.
  bool key_by_content = false;
  // Its fields are attributes, which CompareOptions::ignore_attrs may name.
  bool holds_attributes = false;
  // Inside a kDef field, a kDefNonRecursive field still defines all the variables under it.
  bool sticky_recursive = true;
  // A definition anywhere inside it, down to the next scope, binds throughout it, inner scopes
  // included. So a use may come before its definition; see structural/scopes.h.
  bool is_scope = false;

  // For a variant of another type, such as one that lacks an optional field: that type. The two
  // have one layout, so their nodes can be equal.
  const Type* complete = nullptr;
  std::shared_ptr<FamilyData> family_data;

  // Derived by TypeTable::Add.
  TypeId id{};
  uint64_t key_hash = 0;
  // The key hashes of the ancestors, oldest first, then its own.
  std::vector<uint64_t> lineage;
  // Its children name one field twice, as a hook's may.
  bool repeats_field = false;
  // A tree that defines nothing and has no special rule for its children.
  bool is_plain_tree = false;
  // Types that are stored and compared alike, in whatever schema, share this number.
  uint32_t layout = 0;
};

// The names that schema files and type definitions use. An unknown one is an error.
NodeKind ParseNodeKind(std::string_view name);
Role ParseRole(std::string_view name);
std::string_view NodeKindName(NodeKind kind);
std::string_view RoleName(Role role);

// Each field that is not ignored, in order.
std::vector<Child> DefaultChildren(const std::vector<Field>& fields);

}  // namespace irlens
