#include "families/tvm/json/graph/reader.h"

#include <utility>

#include "graph/text.h"
#include "json/scanner.h"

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
      envelope.metadata = ReadMetadataObject(in);
    } else {
      has_legacy_root = has_legacy_root || key == "root";
      in.SkipValue();
    }
  }
  in.ExpectEnd();
  if (!root_index && has_legacy_root && has_nodes) {
    envelope.metadata.is_legacy = true;
    return envelope;
  }
  if (!has_nodes) RefuseFormat("it has no \"nodes\"");
  if (!root_index) RefuseFormat("it has no \"root_index\"");
  envelope.root_index = *root_index;
  return envelope;
}

GraphReading Conclude(NodeDecoder& decoder, Value root, size_t node_count) {
  return {root, decoder.TypesMet(), decoder.links().ReferencedCount() + 1 < node_count};
}

// The fast way, for a faultless file with children first. Any other throws or gives nothing.
std::optional<GraphReading> ReadInFileOrder(Scanner& in, NodeDecoder& decoder) {
  uint32_t count = 0;
  const Envelope envelope = ReadEnvelope(in, [&] {
    if (!decoder.Decode(count++)) throw Error(errc::kBadIndex, "a node is used before its place");
  });
  const std::optional<Value> root = decoder.links().Decoded(envelope.root_index);
  if (!root) return std::nullopt;
  return Conclude(decoder, *root, count);
}

GraphReading ReadRootFirst(Scanner& in, NodeDecoder& decoder) {
  std::vector<const char*> starts;
  const Envelope envelope = ReadEnvelope(in, [&] { starts.push_back(in.SkipValue().data()); });
  const Value root = decoder.links().DecodeFrom("root_index", envelope.root_index, starts.size(),
                                                [&](uint32_t index) {
                                                  in.Seek(starts[index]);
                                                  return decoder.Decode(index);
                                                });
  return Conclude(decoder, root, starts.size());
}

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
  return GraphMetadata{std::string(text.substr(0, end)), {}, false};
}

}  // namespace

GraphMetadata ReadMetadataObject(Scanner& in) {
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
    return ReadRootFirst(in, decoder);
  } catch (...) {
    graph.Truncate(start);
    throw;
  }
}

}  // namespace irlens
