#include "report.h"

#include <emscripten/bind.h>

#include "report/excerpt.h"
#include "report/printed_pair.h"
#include "session.h"

namespace irlens::bindings {
namespace {

constexpr Both<std::string_view> kSideNames{"lhs", "rhs"};

// In the place of a function's entry. Any other negative number is a side with no such function.
constexpr int32_t kOutsideFunctions = -2;

std::string SideBySide(uint32_t lhs, uint32_t rhs, int32_t lhs_entry, int32_t rhs_entry,
                       bool is_explicit) {
  Graph& graph = TheSession().graph;
  const Both<Value> roots{Value::FromBits(lhs), Value::FromBits(rhs)};
  Both<std::optional<Subject>> subjects;
  if (lhs_entry == kOutsideFunctions) subjects = OutsideFunctions(graph, roots);
  if (lhs_entry >= 0) subjects[0] = Subject{roots[0], lhs_entry};
  if (rhs_entry >= 0) subjects[1] = Subject{roots[1], rhs_entry};
  const PrintedPair pair(graph, subjects, is_explicit);
  Emitter out;
  out.Open('{');
  for (const int side : {0, 1}) {
    if (const auto text = pair.TextOf(side)) out.Key(kSideNames[side]).String(*text);
  }
  out.Key("rows").Open('[');
  for (const PrintedPair::Row& row : pair.Rows()) {
    out.Open('[');
    for (const std::optional<uint32_t> line : row) line ? out.Int(*line) : out.Null();
    out.Close(']');
  }
  return out.Close(']').Close('}').Take();
}

std::string LocateMismatch(uint32_t lhs, uint32_t rhs, uint32_t flags, uint32_t ignore_attrs) {
  Graph& graph = TheSession().graph;
  const Both<Value> roots{Value::FromBits(lhs), Value::FromBits(rhs)};
  const auto mismatch = FirstMismatch(graph, roots[0], roots[1], OptionsFrom(flags, ignore_attrs));
  if (!mismatch) return "null";
  const Excerpt excerpt = ExcerptOf(graph, roots, *mismatch);
  Emitter out;
  out.Open('{').Key("hidden").Bool(excerpt.location.hidden);
  for (const int side : {0, 1}) out.Key(kSideNames[side]).String(excerpt.texts[side]);
  EmitSites(out.Key("sites"), excerpt.location);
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
  emscripten::function("sideBySide", kGuarded<SideBySide>);
  emscripten::function("locateMismatch", kGuarded<LocateMismatch>);
}

}  // namespace irlens::bindings
