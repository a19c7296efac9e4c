#include "support/session.h"

#include <algorithm>
#include <memory>
#include <set>

#include "api/load.h"
#include "graph/verify.h"
#include "support/expect.h"

namespace irlens::fuzz {

std::vector<Value> NodesOf(const Graph& graph, Value root) {
  std::set<uint32_t> addresses;
  for (std::vector<Value> pending{root}; !pending.empty();) {
    const Value value = pending.back();
    pending.pop_back();
    if (!value.is_node() || !addresses.insert(value.bits()).second) continue;
    std::ranges::copy(graph.SlotsOf(value), std::back_inserter(pending));
  }
  std::vector<Value> nodes;
  std::ranges::transform(addresses, std::back_inserter(nodes), Value::FromBits);
  return nodes;
}

Session& Session::Reused() {
  static std::unique_ptr<Session> session;
  // The types that inputs define would fill the table in the end.
  if (!session || session->types.size() > Header::kMaxTypes / 4) {
    session = std::make_unique<Session>();
  }
  session->graph.Truncate(0);
  return *session;
}

std::optional<Sample> Session::TryLoad(std::string_view text, const Schema* schema) {
  const auto loaded = UnlessRefused([&] { return Load(*this, PaddedText(text), schema); });
  if (!loaded) return std::nullopt;
  ExpectSoundGraph();
  if (!loaded->schemas.empty()) return Sample{loaded->root, loaded->schemas[0]};
  return Sample{loaded->root, &catalog.Newest()};
}

std::string Session::Save(const Sample& sample) {
  return irlens::Save(*this, sample.root, sample.schema);
}

void Session::ExpectSoundGraph() const {
  const std::optional<std::string> fault = FindFault(graph);
  Expect(!fault, "the graph keeps its invariants", fault.value_or(""));
}

}  // namespace irlens::fuzz
