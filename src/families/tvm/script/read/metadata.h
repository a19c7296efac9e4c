#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "graph/graph.h"

namespace irlens {

// An entry of `metadata` is read as a variable. This is its type if its contents are not known.
// Otherwise the type is the entry's tensor, or this word followed by its text or its digest.
inline constexpr std::string_view kUnknownEntry = "metadata";

// Whether a variable of this type stands for an entry whose contents are known.
bool IsKnownEntry(const Graph& graph, Value type);

// What is known of the entries that a script refers to.
class Metadata {
 public:
  // Reads a JSON graph into the given graph.
  using Loader = std::function<Value(Graph&, std::string_view json)>;

  // With a loader, the text may hold its own metadata, as `script(show_meta=True)` writes it.
  explicit Metadata(Graph& graph, Loader load = {}) : graph_(graph), load_(std::move(load)) {}

  // Tensors and strings are alike in every release. With `is_portable`, other entries stay unknown.
  void Add(std::string_view kind, size_t number, const Graph& from, Value entry, bool is_portable);
  // The text's own table from here on. `id` tells it from the one before.
  void Hold(uint32_t id, std::string_view json);
  // `is_held` says that the mention is of that table.
  Value TypeOfEntry(bool is_held, std::string_view kind, std::string_view number);

 private:
  struct Entry {
    Tag tag = Tag::kString;
    std::string bytes;
    // Made on first use.
    Value node = {};
  };

  Graph& graph_;
  Loader load_;
  uint32_t held_ = 0;
  std::map<std::pair<std::string, std::string>, Entry> entries_;
  // For a table that cannot be read: the digest of its text.
  std::string whole_;
};

}  // namespace irlens
