#include "families/own/family.h"

namespace irlens {
namespace {

class OwnFamily : public Family {
 public:
  explicit OwnFamily(const Family& host)
      : Family({.name = kOwnFamily, .title = "your own IR"}), host_(host) {}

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
