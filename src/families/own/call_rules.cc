#include "families/own/call_rules.h"

#include "families/own/own_types.h"

namespace irlens {
namespace {

class OwnCallRules : public CallRules {
 public:
  explicit OwnCallRules(const Graph& graph) : graph_(graph) {}

  FieldUse UseOf(const Type& type, FieldIndex field) override {
    if (type.fields[field].role == Role::kIgnore) return FieldUse::kNone;
    return CalleeField(type) == field ? FieldUse::kCallee : FieldUse::kCode;
  }

  std::optional<Mention> MentionIn(Value value, FieldUse use) override {
    if (use != FieldUse::kCallee || graph_.TagOf(value) != Tag::kString) return std::nullopt;
    // Such an IR has no way to declare a built-in function, such as `sin`.
    return Mention{Value::None(), graph_.BytesOf(value), true};
  }

  [[nodiscard]] bool MapsHoldCode() const override { return true; }

 private:
  const Graph& graph_;
};

}  // namespace

std::unique_ptr<CallRules> MakeOwnCallRules(const Graph& graph) {
  return std::make_unique<OwnCallRules>(graph);
}

}  // namespace irlens
