#include "formats/json_graph/reader.h"

#include <utility>

#include "formats/json/scanner.h"
#include "graph/text.h"

namespace irlens {
namespace {

struct Envelope {
  int64_t root_index = 0;
  GraphMetadata metadata;
};

[[noreturn]] void RefuseFormat(std::string_view why) {
  throw Error(errc::kUnknownFormat,
              Concat(why, "; expected a JSON graph as tvm.ir.save_json writes it"));
}

GraphMetadata ReadMetadata(Scanner& in) {
  GraphMetadata metadata;
  if (!in.Consume('{')) {
    in.SkipValue();
    return metadata;
  }
  for (bool more = in.HasFirst('}'); more; more = in.HasNext('}')) {
    const std::string_view key = in.ReadKey();
    if (key == "irlens_types") {
      metadata.own_types = in.SkipValue();
    } else if (key != "tvm_version") {
      in.SkipValue();
    } else if (const auto version = in.ReadString()) {
      metadata.version = *version;
    } else {
      throw Error(errc::kBadGraph,
                  Concat("\"tvm_version\" must be a string, not ", in.DescribeNext()));
    }
  }
  return metadata;
}

// Reads the outer object, and leaves each entry of "nodes" to `read_node`.
template <typename ReadNode>
Envelope ReadEnvelope(Scanner& in, ReadNode read_node) {
  if (!in.Consume('{')) RefuseFormat("it is not a JSON object");
  Envelope envelope;
  std::optional<int64_t> root_index;
  bool has_nodes = false;
  bool has_legacy_root = false;
  for (bool more = in.HasFirst('}'); more; more = in.HasNext('}')) {
    const std::string_view key = in.ReadKey();
    if (key == "root_index") {
      root_index = in.ReadInt();
      if (root_index) continue;
      throw Error(errc::kBadIndex,
                  Concat("\"root_index\" must be a node index, not ", in.DescribeNext()));
    }
    if (key == "nodes") {
      if (std::exchange(has_nodes, true)) throw Error(errc::kBadGraph, "it has \"nodes\" twice");
      if (!in.Consume('[')) {
        throw Error(errc::kBadGraph, Concat("\"nodes\" must be an array, not ", in.DescribeNext()));
      }
      for (bool another = in.HasFirst(']'); another; another = in.HasNext(']')) read_node();
    } else if (key == "metadata") {
      envelope.metadata = ReadMetadata(in);
    } else {
      has_legacy_root = has_legacy_root || key == "root";
      in.SkipValue();
    }
  }
  in.ExpectEnd();
  if (!root_index && has_legacy_root && has_nodes) {
    throw Error(errc::kUnknownFormat,
                "it is in the JSON layout of TVM 0.21 and earlier, which irlens does not read");
  }
  if (!has_nodes) RefuseFormat("it has no \"nodes\"");
  if (!root_index) RefuseFormat("it has no \"root_index\"");
  envelope.root_index = *root_index;
  return envelope;
}

GraphReading Conclude(const NodeDecoder& decoder, Value root, size_t node_count) {
  return {root, decoder.TypesMet(), decoder.ReferencedCount() + 1 < node_count};
}

// The fast way, for a faultless file with children first. Any other throws or gives nothing.
std::optional<GraphReading> ReadInFileOrder(Scanner& in, NodeDecoder& decoder) {
  uint32_t count = 0;
  const Envelope envelope = ReadEnvelope(in, [&] {
    if (!decoder.Decode(count++)) throw Error(errc::kBadIndex, "a node is used before its place");
  });
  const std::optional<Value> root = decoder.Decoded(envelope.root_index);
  if (!root) return std::nullopt;
  return Conclude(decoder, *root, count);
}

// Decodes only what the root reaches, each node once its children are done.
class RootFirstReader {
 public:
  RootFirstReader(Scanner& in, NodeDecoder& decoder) : in_(in), decoder_(decoder) {}

  GraphReading Read() {
    const int64_t root =
        ReadEnvelope(in_, [&] { starts_.push_back(in_.SkipValue().data()); }).root_index;
    if (!Exists(root)) throw Error(errc::kBadIndex, Concat("\"root_index\" ", OutOfRange(root)));
    waiting_.resize(starts_.size());
    pending_.push_back(static_cast<uint32_t>(root));
    try {
      while (!pending_.empty()) Visit(pending_.back());
    } catch (const Error& cause) {
      throw decoder_.AtCurrentNode(cause);
    }
    return Conclude(decoder_, decoder_.Decoded(root).value_or(Value()), starts_.size());
  }

 private:
  void Visit(uint32_t index) {
    in_.Seek(starts_[index]);
    if (decoder_.Decoded(index) || decoder_.Decode(index)) {
      pending_.pop_back();
      return;
    }
    waiting_[index] = true;
    const std::vector<NodeDecoder::Wanted>& wanted = decoder_.wanted();
    for (const NodeDecoder::Wanted& child : wanted) Check(child);
    for (auto child = wanted.rbegin(); child != wanted.rend(); ++child) {
      pending_.push_back(static_cast<uint32_t>(child->index));
    }
  }

  // A node that is waiting and not decoded is an ancestor of the current one.
  void Check(const NodeDecoder::Wanted& child) const {
    if (Exists(child.index) && !waiting_[static_cast<size_t>(child.index)]) return;
    const std::string who =
        child.field != nullptr ? Concat("field ", Quote(child.field->name)) : "an item";
    if (!Exists(child.index))
      throw Error(errc::kBadIndex, Concat(who, ' ', OutOfRange(child.index)));
    throw Error(errc::kCycle, Concat(who, " refers to node ", child.index,
                                     ", which contains this node; the graph has a cycle"));
  }

  [[nodiscard]] bool Exists(int64_t index) const {
    return static_cast<uint64_t>(index) < starts_.size();
  }
  [[nodiscard]] std::string OutOfRange(int64_t index) const {
    return Concat("refers to node ", index, ", but the file has ", Count(starts_.size(), "node"));
  }

  Scanner& in_;
  NodeDecoder& decoder_;
  std::vector<const char*> starts_;
  std::vector<bool> waiting_;
  std::vector<uint32_t> pending_;
};

// In valid JSON, a member that is followed by exactly two closing braces and the end belongs to
// the outer object.
std::optional<GraphMetadata> MetadataAtEnd(std::string_view text) {
  constexpr std::string_view kBefore = R"(],"metadata":{"tvm_version":")";
  constexpr std::string_view kAfter = R"("}})";
  constexpr size_t kLongestTail = 128;
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  text.remove_prefix(text.size() - std::min(text.size(), kLongestTail));
  const size_t start = text.rfind(kBefore);
  if (start == std::string_view::npos) return std::nullopt;
  text.remove_prefix(start + kBefore.size());
  const size_t end = text.find_first_of("\"\\");
  if (end == std::string_view::npos || text.substr(end) != kAfter) return std::nullopt;
  return GraphMetadata{std::string(text.substr(0, end)), {}};
}

}  // namespace

GraphMetadata ReadGraphMetadata(const PaddedText& text) {
  if (const auto metadata = MetadataAtEnd(text.view())) return *metadata;
  Scanner in(text);
  return ReadEnvelope(in, [&] { in.SkipValue(); }).metadata;
}

GraphReading ReadJsonGraph(Graph& graph, const PaddedText& text, const Schema& schema,
                           UnknownFields unknown_fields, const TypesByKey& own_types) {
  const uint32_t start = graph.size();
  try {
    Scanner in(text);
    NodeDecoder decoder(graph, schema, in, unknown_fields, own_types);
    if (auto reading = ReadInFileOrder(in, decoder)) return *std::move(reading);
  } catch (const Error& error) {
    if (error.code == errc::kSyntax) {
      graph.Truncate(start);
      throw;
    }
  } catch (...) {
    graph.Truncate(start);
    throw;
  }
  graph.Truncate(start);
  try {
    Scanner in(text);
    NodeDecoder decoder(graph, schema, in, unknown_fields, own_types);
    return RootFirstReader(in, decoder).Read();
  } catch (...) {
    graph.Truncate(start);
    throw;
  }
}

}  // namespace irlens
