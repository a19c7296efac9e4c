#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "families/tvm/json/graph/vocabulary.h"
#include "families/tvm/json/node_links.h"
#include "families/tvm/schemas/storage.h"
#include "graph/field_check.h"
#include "graph/graph.h"
#include "json/scanner.h"

namespace irlens {

enum class UnknownFields : uint8_t { kSkip, kRefuse };

// Turns one entry of a "nodes" array at a time into a value. It is for the caller to choose an
// order in which children come first.
class NodeDecoder {
 public:
  NodeDecoder(Graph& graph, const Schema& schema, Scanner& in, UnknownFields unknown_fields,
              const TypesByKey& own_types)
      : graph_(graph),
        schema_(schema),
        in_(in),
        unknown_fields_(unknown_fields),
        vocabulary_(schema, own_types),
        checker_(graph) {}

  // Decodes the entry at the scanner. False if it has to wait for others.
  bool Decode(uint32_t index);

  NodeLinks& links() { return links_; }
  [[nodiscard]] std::vector<const Type*> TypesMet() const { return vocabulary_.TypesMet(); }

  // Refuses a field that has none.
  Value DefaultOf(const Field& field);

 private:
  Value ReadEntry();
  Value ReadEntryInAnyOrder();
  void ReadForm();
  Value ReadData();
  Value ReadScalar(Tag tag);
  Value ReadContainer(Tag tag);
  Value ReadObject(const Type& type);
  FieldSet ReadFieldsInAnyOrder(const Type& type, size_t already_read);
  Value ReadField(const Field& field);
  Value ReadInline(const Field& field);
  Value ReadReference();
  std::vector<int64_t> ReadIntegers();

  Graph& graph_;
  const Schema& schema_;
  Scanner& in_;
  UnknownFields unknown_fields_;
  Vocabulary vocabulary_;
  FieldChecker checker_;

  NodeLinks links_;
  const NodeForm* form_ = nullptr;
  // Above zero while reading a default, which may not use further defaults for ever.
  int default_depth_ = 0;

  std::array<Value, Header::kMaxFields> fields_;
  std::vector<Value> items_;
  std::string bytes_;
  std::map<std::string, Value, std::less<>> data_types_;
  std::map<const Field*, Value> defaults_;
};

}  // namespace irlens
