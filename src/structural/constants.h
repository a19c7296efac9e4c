#pragma once

#include <map>
#include <string>
#include <utility>

#include "graph/node_table.h"
#include "structural/compared_view.h"
#include "structural/digest.h"
#include "structural/pair_set.h"

namespace irlens {

// A constant is a value with no var or dag node in it, so it compares and hashes alike wherever it
// stands. Jobs that have one graph and one set of options keep here what they find out about
// constants, and then weights that many functions share are read once.
class Constants {
 public:
  explicit Constants(const Graph& graph) : graph_(&graph) {}

  void NoteEqual(Value lhs, Value rhs) {
    if (!equal_.Contains(lhs, rhs)) equal_.Insert(lhs, rhs);
  }
  bool AreKnownEqual(Value lhs, Value rhs) {
    return equal_.Contains(lhs, rhs) && IsConstant(lhs) && IsConstant(rhs);
  }
  // For two blobs with one tag.
  bool SameBlob(const ComparedView& view, Value lhs, Value rhs);

  void NoteDigest(Value node, Digest digest) { digests_.Set(node, digest); }
  const Digest* KnownDigest(Value node) {
    const Digest* digest = digests_.Find(node);
    return digest != nullptr && IsConstant(node) ? digest : nullptr;
  }

  // How two blobs differ, in words. It is empty until the caller fills it in.
  std::string& ContrastOf(Value lhs, Value rhs) { return contrasts_[{lhs.bits(), rhs.bits()}]; }

 private:
  using Pair = std::pair<uint32_t, uint32_t>;

  bool IsConstant(Value value);

  const Graph* graph_;
  // These two also hold values that turn out not to be constants.
  PairSet equal_;
  NodeMap<Digest> digests_;
  NodeTable constancy_;
  std::map<Pair, bool> same_blobs_;
  std::map<Pair, std::string> contrasts_;
};

}  // namespace irlens
