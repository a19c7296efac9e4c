#include "families/tvm/script/read/resolver.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "graph/text.h"

namespace irlens {

Resolver::Resolver(NodeMaker& maker, ScriptFile& file, Metadata& metadata)
    : maker_(maker),
      file_(file),
      metadata_(metadata),
      tree_(file.tree()),
      around_(file.surroundings()),
      spelling_(tree_, around_.imports()),
      sugar_(tree_, spelling_) {}

Value Resolver::Run() {
  while (!steps_.empty()) {
    const Step step = std::move(steps_.back());
    steps_.pop_back();
    step();
  }
  return Pop();
}

void Resolver::Then(std::vector<Step> steps) {
  std::move(steps.rbegin(), steps.rend(), std::back_inserter(steps_));
}

Resolver::Step Resolver::Later(SyntaxId expression, Reading reading) {
  return [this, expression, reading] { Expression(expression, reading); };
}

Resolver::Step Resolver::Within(Context context, std::vector<Step> steps) {
  return [this, context, steps = std::move(steps)]() mutable {
    steps_.emplace_back([this, before = std::exchange(context_, context)] { context_ = before; });
    Then(std::move(steps));
  };
}

Value Resolver::Pop() {
  const Value value = values_.back();
  values_.pop_back();
  return value;
}

std::vector<Value> Resolver::PopMany(size_t count) {
  std::vector<Value> values(values_.end() - static_cast<ptrdiff_t>(count), values_.end());
  values_.resize(values_.size() - count);
  return values;
}

Resolver::Step Resolver::Build(std::string_view type, SyntaxId from, size_t count) {
  return [this, type, from, count] {
    values_.push_back(maker_.Make(type, RangeOf(from), PopMany(count)));
  };
}

Resolver::Step Resolver::ListOf(std::vector<SyntaxId> expressions, Reading reading) {
  return [this, expressions = std::move(expressions), reading] {
    steps_.emplace_back(
        [this, count = expressions.size()] { values_.push_back(maker_.Array(PopMany(count))); });
    for (auto each = expressions.rbegin(); each != expressions.rend(); ++each)
      steps_.push_back(Later(*each, reading));
  };
}

Resolver::Step Resolver::Collected(std::vector<Step> steps) {
  return [this, steps = std::move(steps)]() mutable {
    steps_.emplace_back([this, first = values_.size()] {
      values_.push_back(maker_.Array(PopMany(values_.size() - first)));
    });
    Then(std::move(steps));
  };
}

Value Resolver::Form(std::string_view word, TextRange range, std::span<const Value> parts) {
  return maker_.Make("Call", range,
                     {Symbol({}, Concat('<', word, '>')), maker_.Array(parts), maker_.Map({}), {}});
}

}  // namespace irlens
