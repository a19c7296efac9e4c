#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "graph/schema.h"
#include "graph/type.h"

namespace irlens {

// Every type and schema that a graph may use. They never move.
class TypeTable {
 public:
  // Fills in the derived members. The result stays writable so that a schema can link field types
  // that refer to each other.
  Type& Add(Type type);

  // Gives it its id.
  const Schema& AddSchema(std::unique_ptr<Schema> schema);
  [[nodiscard]] const Schema& schema(uint32_t id) const { return *schemas_[id]; }

  const Type& operator[](TypeId id) const { return *types_[static_cast<size_t>(id)]; }
  [[nodiscard]] size_t size() const { return types_.size(); }
  // Takes back the latest types, which nothing may be using.
  void Truncate(size_t size) { types_.resize(size); }

 private:
  std::vector<std::unique_ptr<Type>> types_;
  std::vector<std::unique_ptr<Schema>> schemas_;
  std::map<std::string, uint32_t> layouts_;
};

}  // namespace irlens
