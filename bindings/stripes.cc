#include "analysis/stripes.h"

#include <emscripten/bind.h>

#include <optional>
#include <string_view>
#include <vector>

#include "session.h"

// Each function takes a config as its input, in doubles: for each field a length, negative if the
// field is left out, and then its numbers.

namespace irlens::bindings {
namespace {

StripeConfig ReadConfig(std::string_view bytes) {
  const auto next = [&bytes] {
    const auto number = LoadUnaligned<double>(bytes.data());
    bytes.remove_prefix(sizeof number);
    return number;
  };
  const auto field = [&next]() -> std::optional<StripeFields::Numbers> {
    const double length = next();
    if (length < 0) return std::nullopt;
    StripeFields::Numbers numbers(static_cast<size_t>(length));
    for (double& number : numbers) number = next();
    return numbers;
  };
  const StripeFields::Numbers none;
  return MakeStripeConfig(
      {field().value_or(none), field().value_or(none), field(), field(), field(), field()});
}

StripeConfig TakeConfig() { return ReadConfig(TakeInput().view()); }

StripeMode ModeOf(bool sliding) {
  return sliding ? StripeMode::kSlidingWindow : StripeMode::kWhole;
}

// The output gets the six fields as doubles, one after another.
void CompleteConfig() {
  const StripeConfig config = TakeConfig();
  std::vector<double> numbers;
  const auto append = [&numbers](const auto&... fields) {
    (numbers.insert(numbers.end(), fields.begin(), fields.end()), ...);
  };
  append(config.shape, config.extent, config.strides, config.order, config.stripes, config.offset);
  SetOutput({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(double)});
}

uint64_t HashConfig() { return HashOf(TakeConfig()); }

// The input holds two configs, the second from byte `split` on.
bool EqualConfigs(uint32_t split) {
  const PaddedText input = TakeInput();
  return ReadConfig(input.view()) == ReadConfig(input.view().substr(split));
}

std::string Counts(bool sliding) {
  Emitter out;
  out.Open('[');
  for (const auto& [shape, count] : CountStripes(TakeConfig(), ModeOf(sliding))) {
    out.Open('{').Key("shape").Open('[');
    for (const int32_t size : shape) out.Int(size);
    out.Close(']').Key("count").String(count).Close('}');
  }
  return out.Close(']').Take();
}

std::string Intervals(bool sliding, uint32_t limit) {
  Emitter out;
  out.Open('[');
  for (const auto& [intervals, total] : ListStripeIntervals(TakeConfig(), ModeOf(sliding), limit)) {
    out.Open('{').Key("intervals").Open('[');
    for (const auto& [index, start, end] : intervals) {
      out.Open('{').Key("index").Int(index).Key("start").Int(start).Key("end").Int(end).Close('}');
    }
    out.Close(']').Key("total").Int(total).Close('}');
  }
  return out.Close(']').Take();
}

}  // namespace

EMSCRIPTEN_BINDINGS(stripes) {
  emscripten::function("completeStripeConfig", kGuarded<CompleteConfig>);
  emscripten::function("hashStripeConfig", kGuarded<HashConfig>);
  emscripten::function("equalStripeConfigs", kGuarded<EqualConfigs>);
  emscripten::function("countStripes", kGuarded<Counts>);
  emscripten::function("stripeIntervals", kGuarded<Intervals>);
}

}  // namespace irlens::bindings
