#include "support/session.h"

#include <algorithm>
#include <memory>
#include <set>

#include "families/tvm/json/graph/writer.h"
#include "families/tvm/load.h"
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

std::optional<Document> Session::TryLoad(std::string_view text, const Schema* schema) {
  const auto loaded = UnlessRefused([&] { return Load(graph, catalog, PaddedText(text), schema); });
  if (!loaded) return std::nullopt;
  if (!loaded->schemas.empty()) return Document{loaded->root, loaded->schemas[0]};
  return Document{loaded->root, catalog.ForRelease(Catalog::Releases().front())};
}

std::string Session::Save(const Document& document) const {
  return WriteJsonGraph(graph, document.root, *document.schema);
}

}  // namespace irlens::fuzz
