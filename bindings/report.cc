#include "report.h"

#include <emscripten/bind.h>

#include "api/compare.h"
#include "session.h"

namespace irlens::bindings {
namespace {

constexpr Both<std::string_view> kSideNames{"lhs", "rhs"};

// A negative entry is a side with no such function, and two of them ask for what is outside
// functions.
std::string Rows(uint32_t lhs, uint32_t rhs, int32_t lhs_entry, int32_t rhs_entry,
                 bool is_explicit) {
  const auto entry = [](int32_t at) { return at < 0 ? std::nullopt : std::optional<uint32_t>(at); };
  const SideBySide pair = ShowSideBySide(TheSession(), {Value::FromBits(lhs), Value::FromBits(rhs)},
                                         {entry(lhs_entry), entry(rhs_entry)}, is_explicit);
  Emitter out;
  EmitTexts(out.Open('{'), pair.text);
  out.Key("rows").Open('[');
  for (const PrintedPair::Row& row : pair.rows) {
    out.Open('[');
    for (const std::optional<uint32_t> line : row) line ? out.Int(*line) : out.Null();
    out.Close(']');
  }
  return out.Close(']').Close('}').Take();
}

std::string LocateMismatch(uint32_t lhs, uint32_t rhs, uint32_t flags, uint32_t ignore_attrs) {
  const std::optional<Excerpt> excerpt = ExcerptOfMismatch(
      TheSession(), {Value::FromBits(lhs), Value::FromBits(rhs)}, OptionsFrom(flags, ignore_attrs));
  if (!excerpt) return "null";
  Emitter out;
  out.Open('{').Key("hidden").Bool(excerpt->location.hidden);
  for (const int side : {0, 1}) out.Key(kSideNames[side]).String(excerpt->texts[side]);
  EmitSites(out.Key("sites"), excerpt->location);
  return out.Close('}').Take();
}

void EmitSite(Emitter& out, const Site& site) {
  out.Open('{').Key("line").Int(site.line).Key("lines").Open('[');
  for (const uint32_t line : site.lines) out.Int(line);
  out.Close(']').Key("marks").Open('[');
  for (const auto [line, start, end] : site.marks) {
    out.Open('{').Key("line").Int(line).Key("start").Int(start).Key("end").Int(end).Close('}');
  }
  out.Close(']').Close('}');
}

}  // namespace

void EmitTexts(Emitter& out, const PairText& pair) {
  for (const int side : {0, 1}) {
    if (const auto& text = pair.texts[side]) out.Key(kSideNames[side]).String(*text);
  }
  out.Key("firstLines").Open('[').Int(pair.first_lines[0]).Int(pair.first_lines[1]).Close(']');
}

void EmitSites(Emitter& out, const Location& location) {
  out.Open('{');
  for (const int side : {0, 1}) {
    out.Key(kSideNames[side]);
    if (const std::optional<Site>& site = location.sites[side]) {
      EmitSite(out, *site);
    } else {
      out.Null();
    }
  }
  out.Close('}');
}

EMSCRIPTEN_BINDINGS(report) {
  emscripten::function("sideBySide", kGuarded<Rows>);
  emscripten::function("locateMismatch", kGuarded<LocateMismatch>);
}

}  // namespace irlens::bindings
