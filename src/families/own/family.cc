#include "families/own/family.h"

#include "families/own/call_rules.h"

namespace irlens {
namespace {

class OwnFamily : public Family {
 public:
  explicit OwnFamily(const Family& host)
      : Family({.name = kOwnFamily, .title = "your own IR"}), host_(host) {}

  [[nodiscard]] std::unique_ptr<CallRules> CallRulesFor(const Graph& graph) const override {
    return MakeOwnCallRules(graph);
  }
  [[nodiscard]] Document Show(const Graph& graph, const Subject& subject,
                              const ShowOptions& options) const override {
    return host_.Show(graph, subject, options);
  }
  [[nodiscard]] uint64_t NativeHash(const Graph& graph, Value value,
                                    const HashOptions& options) const override {
    return host_.NativeHash(graph, value, options);
  }

 private:
  const Family& host_;
};

}  // namespace

std::unique_ptr<Family> MakeOwnFamily(const Family& host) {
  return std::make_unique<OwnFamily>(host);
}

}  // namespace irlens
