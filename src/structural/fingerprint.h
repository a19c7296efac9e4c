#pragma once

#include <functional>
#include <memory>

#include "graph/graph.h"
#include "structural/digest.h"
#include "structural/options.h"

namespace irlens {

class Constants;

// A digest on which values equal under `options` agree, however their trees are shared and their
// maps ordered. People store these, so its bits must never change: docs/guides/comparing.md.
Digest Fingerprint(const Graph& graph, Value value, const CompareOptions& options,
                   Constants* constants = nullptr);

// What tells a node from every other.
using Identity = std::function<Digest(Value node)>;

// A finer digest, which also tells free variables of one name apart. Without `identity` it counts
// them by their addresses, and so holds only within one graph.
Digest LocalFingerprint(const Graph& graph, Value value, const CompareOptions& options,
                        Identity identity = {}, Constants* constants = nullptr);

// Coarser digests, in which all variables of one type look alike. What the values share is
// visited once.
class Outlines {
 public:
  explicit Outlines(const Graph& graph);
  Outlines(const Outlines&) = delete;
  Outlines& operator=(const Outlines&) = delete;
  ~Outlines();

  Digest Of(Value value);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace irlens
