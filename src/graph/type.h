#pragma once

#include <cstdint>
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

struct Field {
  std::string name;
  Role role = Role::kUse;
  // A dump holds the value itself, not a node index.
  bool is_inline = false;
  FieldType type;
  // As a dump would spell it.
  std::optional<std::string> default_json;
};

// A field that comparison visits.
struct Child {
  FieldIndex field;
  Role role;
};

// The children run backwards when `field` holds a node of type `type_key`.
struct ReverseRule {
  FieldIndex field;
  std::string type_key;
};

// A namespace of functions. After its children, its global variables are defined in name order,
// and then its members are visited.
struct ModuleRule {
  FieldIndex members;  // global variable -> function
  FieldIndex index;    // name -> global variable
  std::string name_field;
};

// A statement that only attaches the attribute named by `key` to `body`.
struct AnnotationRule {
  FieldIndex key;
  FieldIndex body;
};

// One node type of one IR. docs/schemas.md describes each rule.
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

  std::optional<ReverseRule> reverse_if;
  std::optional<ModuleRule> module;
  std::optional<AnnotationRule> annotates;
  std::optional<FieldIndex> value_type;
  std::optional<FieldIndex> literal;
  std::vector<std::string> hash_prefix;
  bool unknown_hook = false;
  bool stored_as_name = false;
  bool key_by_content = false;
  bool holds_attributes = false;
  // A non-recursive field changes nothing inside a recursive region.
  bool sticky_recursive = true;

  // Derived by TypeTable::Add.
  TypeId id{};
  uint64_t key_hash = 0;
  // The key hashes of the ancestors, oldest first, then its own.
  std::vector<uint64_t> lineage;
  std::vector<Child> reversed_children;
  // A tree that defines nothing and has no special rule for its children.
  bool is_plain_tree = false;
  // The field that people know a node by.
  std::optional<FieldIndex> name_field;
  // Types that are stored and compared alike, in whatever schema, share this number.
  uint32_t layout = 0;
};

// Each field that is not ignored, in order.
std::vector<Child> DefaultChildren(const std::vector<Field>& fields);

}  // namespace irlens
