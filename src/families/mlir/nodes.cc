#include "families/mlir/nodes.h"

#include <memory>
#include <utility>
#include <vector>

namespace irlens::mlir {
namespace {

FieldType Holding(Tag tag, const char* spelling) { return {FieldType::Bit(tag), {}, {}, spelling}; }

FieldType Holding(const Type* type) {
  return {FieldType::Bit(Tag::kObject), {type}, {}, type->key};
}

Field Ignored(const char* name, FieldType type = {}) {
  return {name, Role::kIgnore, std::move(type), {}};
}

Field Compared(const char* name, FieldType type = {}, Role role = Role::kUse) {
  return {name, role, std::move(type), {}};
}

Type Define(const char* key, std::vector<Field> fields, NodeKind kind = NodeKind::kTree) {
  Type type;
  type.key = key;
  type.kind = kind;
  type.fields = std::move(fields);
  type.children = DefaultChildren(type.fields);
  return type;
}

}  // namespace

NodeTypes::NodeTypes(TypeTable& table) {
  auto owned = std::make_unique<Schema>();
  Schema& defined = *owned;
  defined.version = defined.release = defined.family = kFamilyName;
  schema = &table.AddSchema(std::move(owned));
  const auto add = [&](Type type) {
    type.schema = schema;
    const Type* added = &table.Add(std::move(type));
    defined.types.emplace(added->key, added);
    return added;
  };
  const FieldType text = Holding(Tag::kString, "str");
  const FieldType number = Holding(Tag::kInt, "int");
  const FieldType array = Holding(Tag::kArray, "array");

  source = add(Define("mlir.Source",
                      {Ignored("text", text), Ignored("first_line", number), Ignored("is_generic"),
                       Ignored("unknowns", array), Ignored("glosses", array)}));
  value = add(Define("mlir.Value", {Ignored("name", text)}, NodeKind::kVar));
  label = add(Define("mlir.Label", {Ignored("name", text)}, NodeKind::kVar));
  distinct = add(Define("mlir.Distinct", {Compared("identity", Holding(value), Role::kDef)}));

  Type scope = Define("mlir.Region", {Compared("statements", array)});
  scope.is_scope = true;
  region = add(std::move(scope));

  Type mention =
      Define("mlir.Symbol", {Compared("name", text), Ignored("target"), Ignored("is_callee"),
                             Ignored("privacy"), Ignored("stand_in")});
  mention.annotates = AnnotationRule{kPrivacy, kStandIn};
  symbol = add(std::move(mention));

  // A statement that a program has changed has none.
  FieldType any_source = Holding(source);
  any_source.tags |= FieldType::Bit(Tag::kNone);
  const std::vector<Field> statement = {Ignored("source", any_source),
                                        Ignored("begin", number),
                                        Ignored("end", number),
                                        Ignored("line", number),
                                        Ignored("column", number),
                                        Ignored("layout", Holding(Tag::kBytes, "bytes")),
                                        Ignored("symbol"),
                                        Ignored("traits", number),
                                        Compared("name", text),
                                        Compared("results", array, Role::kDef),
                                        Compared("arguments", array, Role::kDef),
                                        Compared("header", array),
                                        Compared("body"),
                                        Compared("clauses", array)};
  op = add(Define("mlir.Op", {statement.begin(), statement.begin() + kBody}));
  region_op = add(Define("mlir.RegionOp", statement));
  loop = add(Define("mlir.Loop", statement));
  block = add(Define("mlir.Block", statement));
  clause = add(Define("mlir.Clause", statement));
}

std::span<const Value> NodeTypes::BodyOf(const Graph& graph, Value statement) const {
  if (&graph.TypeOf(statement) == op) return {};
  Value body = graph.FieldOf(statement, kBody);
  if (graph.FindType(body) == region) body = graph.FieldOf(body, 0);
  return graph.TagOf(body) == Tag::kArray ? graph.ItemsOf(body) : std::span<const Value>();
}

}  // namespace irlens::mlir
