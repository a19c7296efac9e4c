#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>

#include "families/tvm/script/syntax/lexer.h"
#include "graph/graph.h"
#include "graph/schema.h"

namespace irlens {

// The release of every value that was read from text. Its types are in script-schema.json.
inline constexpr std::string_view kScriptRelease = "script";

inline bool IsScriptType(const Type& type) {
  return type.schema != nullptr && type.schema->release == kScriptRelease;
}

// The fields that every script node starts with, but for variables. `source` is the whole text.
enum ScriptNodeField : FieldIndex {
  kSourceField,
  kBeginField,
  kEndField,
  kLineField,
  kColumnField,
  kScriptFieldCount
};

// Adds the nodes of one script to a graph.
class NodeMaker {
 public:
  NodeMaker(Graph& graph, const Schema& schema, const SourceText& source);

  Graph& graph() { return graph_; }

  // `type` is a key without its "script.". An empty range makes a node with no place.
  Value Make(std::string_view type, TextRange range, std::span<const Value> fields);
  Value Make(std::string_view type, TextRange range, std::initializer_list<Value> fields) {
    return Make(type, range, std::span(fields.begin(), fields.size()));
  }
  Value MakeVariable(std::string_view type, std::initializer_list<Value> fields) {
    return graph_.AddObject(TypeNamed(type), fields);
  }
  // Equal strings share a node.
  Value String(std::string_view text);
  Value Array(std::span<const Value> items) { return graph_.AddContainer(Tag::kArray, items); }
  // Keys and values in turn. Of repeated keys the last counts, as in Python.
  Value Map(std::vector<Value> entries);
  // The value of a literal that starts at `range`.
  Value Literal(std::string_view spelling, TextRange range, bool negate);

 private:
  const Type& TypeNamed(std::string_view name);

  Graph& graph_;
  const Schema& schema_;
  const SourceText& source_;
  Value source_node_;
  std::map<std::string_view, const Type*> types_;
  std::map<std::string, Value, std::less<>> strings_;
};

}  // namespace irlens
