#include "families/tvm/script/read/metadata.h"

#include "graph/error.h"
#include "graph/text.h"
#include "structural/fingerprint.h"

namespace irlens {

bool IsKnownEntry(const Graph& graph, Value type) {
  if (graph.TagOf(type) != Tag::kString) return graph.TagOf(type) == Tag::kTensor;
  return graph.BytesOf(type).starts_with(kUnknownEntry) && graph.BytesOf(type) != kUnknownEntry;
}

void Metadata::Add(std::string_view kind, size_t number, const Graph& from, Value entry,
                   bool is_portable) {
  const Type* type = from.FindType(entry);
  Value content = entry;
  for (const std::string_view name : {"data", "value"}) {
    const std::optional<FieldIndex> field = type != nullptr ? type->FindField(name) : std::nullopt;
    const Tag tag = field ? from.TagOf(from.FieldOf(entry, *field)) : Tag::kNone;
    if (tag == Tag::kTensor || tag == Tag::kString) content = from.FieldOf(entry, *field);
  }
  Entry known;
  if (from.TagOf(content) == Tag::kTensor) {
    known = {Tag::kTensor, std::string(from.BytesOf(content))};
  } else if (from.TagOf(content) == Tag::kString) {
    known.bytes = Concat(kUnknownEntry, ": ", from.BytesOf(content));
  } else if (is_portable) {
    return;
  } else {
    CompareOptions options;
    options.map_free_vars = options.map_key_vars = true;
    known.bytes = Concat(kUnknownEntry, ' ', Fingerprint(from, entry, options).Hex());
  }
  entries_[{std::string(kind), Concat(number)}] = std::move(known);
}

void Metadata::Hold(uint32_t id, std::string_view json) {
  if (std::exchange(held_, id) == id) return;
  entries_.clear();
  Graph scratch(graph_.types());
  whole_ = Fingerprint(scratch, scratch.AddString(json), {}).Hex();
  try {
    const Value table = load_ ? load_(scratch, json) : Value();
    for (uint32_t i = 0; IsMapping(scratch.TagOf(table)) && i < scratch.EntryCount(table); ++i) {
      const Value kind = scratch.KeyAt(table, i);
      const Value list = scratch.ValueAt(table, i);
      if (scratch.TagOf(kind) != Tag::kString || !IsSequence(scratch.TagOf(list))) continue;
      size_t number = 0;
      for (const Value entry : scratch.ItemsOf(list))
        Add(scratch.BytesOf(kind), number++, scratch, entry, false);
    }
  } catch (const Error& error) {
    // The entries that were not reached are compared by the text of the table.
    if (error.code == errc::kOutOfMemory) throw;
  }
}

Value Metadata::TypeOfEntry(bool is_held, std::string_view kind, std::string_view number) {
  const bool is_known = is_held || !load_;
  Entry& entry = entries_[{is_known ? std::string(kind) : "", is_known ? std::string(number) : ""}];
  if (entry.node.is_none()) {
    if (entry.bytes.empty())
      entry.bytes = is_held ? Concat(kUnknownEntry, ' ', whole_, ' ', kind, ' ', number)
                            : std::string(kUnknownEntry);
    entry.node = graph_.AddBlob(entry.tag, std::exchange(entry.bytes, {}));
  }
  return entry.node;
}

}  // namespace irlens
