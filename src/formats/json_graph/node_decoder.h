#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/json/scanner.h"
#include "formats/json_graph/vocabulary.h"
#include "graph/field_check.h"
#include "graph/graph.h"

namespace irlens {

enum class UnknownFields : uint8_t { kSkip, kRefuse };

// Turns one entry of a "nodes" array at a time into a value. It is for the caller to choose an
// order in which children come first.
class NodeDecoder {
 public:
  // An index whose node has not been decoded.
  struct Wanted {
    int64_t index;
    const Field* field;
  };

  NodeDecoder(Graph& graph, const Schema& schema, Scanner& in, UnknownFields unknown_fields,
              const TypesByKey& own_types)
      : graph_(graph),
        schema_(schema),
        in_(in),
        unknown_fields_(unknown_fields),
        vocabulary_(schema, own_types),
        checker_(graph) {}

  // Decodes the entry at the scanner. False, with wanted() filled, if it has to wait for others.
  bool Decode(uint32_t index);

  [[nodiscard]] const std::vector<Wanted>& wanted() const { return wanted_; }
  [[nodiscard]] std::optional<Value> Decoded(int64_t index) const {
    if (static_cast<uint64_t>(index) >= slots_.size()) return std::nullopt;
    const Value value = slots_[static_cast<size_t>(index)];
    return value == kUndecoded ? std::nullopt : std::optional(value);
  }
  // How many nodes some decoded node refers to.
  [[nodiscard]] size_t ReferencedCount() const;
  [[nodiscard]] std::vector<const Type*> TypesMet() const { return vocabulary_.TypesMet(); }

  // `cause`, placed at the node that was last given to Decode.
  [[nodiscard]] Error AtCurrentNode(const Error& cause) const;

 private:
  static constexpr Value kUndecoded = Value::FromBits(3);

  Value ReadEntry();
  Value ReadEntryInAnyOrder();
  void ReadForm();
  Value ReadData();
  Value ReadScalar(Tag tag);
  Value ReadContainer(Tag tag);
  Value ReadObject(const Type& type);
  void ReadFieldsInAnyOrder(const Type& type, size_t already_read);
  Value ReadField(const Field& field);
  Value ReadInline(const Field& field);
  Value ReadReference();
  Value DefaultOf(const Field& field);
  std::vector<int64_t> ReadIntegers();
  std::string_view ReadText();
  [[noreturn]] void RefuseNext(std::string_view expected);

  Graph& graph_;
  const Schema& schema_;
  Scanner& in_;
  UnknownFields unknown_fields_;
  Vocabulary vocabulary_;
  FieldChecker checker_;

  // By node index.
  std::vector<Value> slots_;
  std::vector<uint8_t> referenced_;

  uint32_t index_ = 0;
  const NodeForm* form_ = nullptr;
  const Field* field_ = nullptr;
  std::vector<Wanted> wanted_;
  // Above zero while reading a default, which may not use further defaults for ever.
  int default_depth_ = 0;

  std::array<Value, Header::kMaxFields> fields_;
  std::vector<Value> items_;
  std::string bytes_;
  std::map<std::string, Value, std::less<>> data_types_;
  std::map<const Field*, Value> defaults_;
};

}  // namespace irlens
