#include "families/tvm/script/read/node_maker.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>

#include "graph/big_int.h"
#include "graph/text.h"
#include "structural/map_keys.h"

namespace irlens {

NodeMaker::NodeMaker(Graph& graph, const Schema& schema, const SourceText& source)
    : graph_(graph),
      schema_(schema),
      source_(source),
      source_node_(graph.AddString(source.view())) {}

Value NodeMaker::Make(std::string_view type, TextRange range, std::span<const Value> fields) {
  const bool has_place = range.end > range.begin;
  const TextPosition position = has_place ? source_.PositionOf(range.begin) : TextPosition{0, 0};
  std::array<Value, 16> slots = {has_place ? source_node_ : Value(), Value::SmallInt(range.begin),
                                 Value::SmallInt(range.end), Value::SmallInt(position.line),
                                 Value::SmallInt(position.column)};
  std::ranges::copy(fields, slots.begin() + kScriptFieldCount);
  return graph_.AddObject(TypeNamed(type), {slots.data(), kScriptFieldCount + fields.size()});
}

const Type& NodeMaker::TypeNamed(std::string_view name) {
  const Type*& type = types_[name];
  if (type == nullptr) type = schema_.Find(Concat("script.", name));
  return *type;
}

Value NodeMaker::String(std::string_view text) {
  if (const auto known = strings_.find(text); known != strings_.end()) return known->second;
  const std::string copy(text);
  return strings_.emplace(copy, graph_.AddString(copy)).first->second;
}

Value NodeMaker::Map(std::vector<Value> entries) {
  CollapseRepeatedKeys(graph_, entries);
  return graph_.AddContainer(Tag::kMap, entries);
}

Value NodeMaker::Literal(std::string_view spelling, TextRange range, bool negate) {
  if (spelling == "None") return {};
  if (spelling == "True" || spelling == "False") return Value::Bool(spelling == "True");
  std::string digits = Concat(negate ? "-" : "", spelling);
  std::erase(digits, '_');
  const size_t first = negate ? 1 : 0;
  if (digits.find_first_not_of("0123456789", first) == std::string::npos)
    return AddDecimalInt(graph_, digits);
  const char* const end = digits.data() + digits.size();
  const int radix = digits.size() > first + 2 && digits[first] == '0' ? digits[first + 1] | 32 : 0;
  if (const int base = radix == 'x' ? 16 : radix == 'o' ? 8 : radix == 'b' ? 2 : 0; base != 0) {
    uint64_t number = 0;
    const auto [stop, error] = std::from_chars(&digits[first + 2], end, number, base);
    if (stop == end && error == std::errc())
      return AddDecimalInt(graph_, Concat(negate ? "-" : "", number));
    // Past 64 bits it is compared by its digits.
    if (stop == end) return graph_.AddBlob(Tag::kBytes, digits);
  } else if (double number = 0; fast_float::from_chars(digits.data(), end, number).ptr == end) {
    return graph_.AddFloat(number);
  }
  source_.Fail(range.begin, Concat(Quote(spelling, 40), " is not a number that irlens reads"));
}

}  // namespace irlens
