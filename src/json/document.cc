#include "json/document.h"

#include "json/scanner.h"

namespace irlens {
namespace {

constexpr int kMaxDepth = 32;

// NOLINTNEXTLINE(misc-no-recursion): bounded by kMaxDepth.
void Parse(Scanner& in, Json& json, int depth) {
  if (depth > kMaxDepth) in.FailExpecting("less deeply nested JSON");
  const char first = in.Peek();
  const char* const start = in.position();
  if (in.Consume('{') || in.Consume('[')) {
    json.kind = first == '{' ? Json::Kind::kObject : Json::Kind::kArray;
    const char close = first == '{' ? '}' : ']';
    for (bool more = in.HasFirst(close); more; more = in.HasNext(close)) {
      Json& item = json.items.emplace_back();
      if (first == '{') item.name = in.ReadKey();
      Parse(in, item, depth + 1);
    }
  } else if (const auto string = in.ReadString()) {
    json.kind = Json::Kind::kString;
    json.string = *string;
  } else {
    in.SkipValue();
  }
  json.source = {start, in.position()};
}

}  // namespace

const Json* Json::Find(std::string_view member_name) const {
  if (kind != Kind::kObject) return nullptr;
  for (const Json& member : items) {
    if (member.name == member_name) return &member;
  }
  return nullptr;
}

Json ParseJson(const PaddedText& text) {
  Scanner in(text);
  Json json;
  Parse(in, json, 0);
  in.ExpectEnd();
  return json;
}

}  // namespace irlens
