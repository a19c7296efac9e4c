#include "report.h"

#include <emscripten/bind.h>

#include "session.h"

namespace irlens::bindings {
namespace {

template <typename Items, typename EmitItem>
void EmitAll(Emitter& out, std::string_view key, const Items& items, EmitItem emit_item) {
  out.Key(key).Open('[');
  for (const auto& item : items) emit_item(item);
  out.Close(']');
}

void EmitNumbers(Emitter& out, std::string_view key, std::span<const uint32_t> numbers) {
  EmitAll(out, key, numbers, [&](uint32_t number) { out.Int(number); });
}

void EmitStrings(Emitter& out, std::string_view key, std::span<const std::string> strings) {
  EmitAll(out, key, strings, [&](const std::string& text) { out.String(text); });
}

Emitter& OpenMark(Emitter& out, Mark mark) {
  return out.Open('{')
      .Key("line")
      .Int(mark.line)
      .Key("start")
      .Int(mark.start)
      .Key("end")
      .Int(mark.end);
}

void EmitLines(Emitter& out, std::span<const uint32_t> lines, std::span<const Mark> marks) {
  EmitNumbers(out, "lines", lines);
  EmitAll(out, "marks", marks, [&](Mark mark) { OpenMark(out, mark).Close('}'); });
}

void EmitSites(Emitter& out, const Location& location) {
  out.Open('{');
  for (const Side side : kSides) {
    out.Key(kSideNames[side]);
    if (const std::optional<Site>& site = location.sites[side]) {
      EmitLines(out.Open('{').Key("line").Int(site->line), site->lines, site->marks);
      out.Close('}');
    } else {
      out.Null();
    }
  }
  out.Close('}');
}

void EmitText(Emitter& out, const PairText& text) {
  for (const Side side : kSides) {
    if (text.texts[side]) out.Key(kSideNames[side]).String(*text.texts[side]);
  }
  EmitNumbers(out, "firstLines", text.first_lines);
  EmitAll(out, "rows", text.rows, [&](const Row& row) {
    for (const uint32_t line : row.lines) out.Int(static_cast<int32_t>(line));
    out.Int(static_cast<int>(row.differs));
  });
}

void EmitHunk(Emitter& out, const Hunk& hunk) {
  out.Open('{').Key("function").Int(hunk.function).Key("cause").Int(hunk.cause);
  if (hunk.is_explicit) out.Key("explicit").Bool(true);
  if (hunk.is_moved) out.Key("isMoved").Bool(true);
  EmitNumbers(out, "changes", hunk.changes);
  for (const Side side : kSides) {
    EmitLines(out.Key(kSideNames[side]).Open('{'), hunk.lines[side], hunk.marks[side]);
    out.Close('}');
  }
  out.Key("side").String(kSideNames[hunk.side]);
  if (!hunk.extent.empty()) EmitNumbers(out, "extent", {{hunk.extent.first, hunk.extent.last}});
  if (!hunk.whereabouts.empty()) out.Key("whereabouts").String(hunk.whereabouts);
  EmitStrings(out, "notes", hunk.notes);
  out.Close('}');
}

void EmitForm(Emitter& out, const ShownForm& form) {
  out.Open('{').Key("hunk").Int(form.hunk).Key("isException").Bool(form.is_exception);
  out.Key("isResult").Bool(form.is_result);
  EmitAll(out, "holes", form.holes, [&](const HoleMark& hole) {
    OpenMark(out, hole.mark).Key("hole").Int(hole.hole).Close('}');
  });
  EmitAll(out, "replacements", form.replacements, [&](const Both<std::string>& texts) {
    out.Open('[').String(texts[kLeft]).String(texts[kRight]).Close(']');
  });
  EmitAll(out, "folds", form.folds, [&](const Fold& fold) {
    EmitStrings(out.Open('{'), "values", fold.values);
    EmitNumbers(out, "hunks", fold.places);
    EmitNumbers(out, "counters", fold.counters);
    out.Close('}');
  });
  out.Close('}');
}

void EmitRewrite(Emitter& out, const Rewrite& rewrite) {
  out.Open('{')
      .Key("kind")
      .Int(static_cast<int>(rewrite.kind))
      .Key("summary")
      .String(rewrite.summary);
  EmitNumbers(out, "changes", rewrite.changes);
  EmitNumbers(out, "places", rewrite.places);
  EmitAll(out, "forms", rewrite.forms, [&](const ShownForm& form) { EmitForm(out, form); });
  EmitAll(out, "notes", rewrite.notes, [&](const Note& note) {
    EmitNumbers(out.Open('{').Key("text").String(note.text), "hunks", note.hunks);
    out.Close('}');
  });
  out.Close('}');
}

std::string LocateMismatch(uint32_t lhs, uint32_t rhs, uint32_t flags, uint32_t ignore_attrs) {
  const std::optional<Excerpt> excerpt = ExcerptOfMismatch(
      TheSession(), {Value::FromBits(lhs), Value::FromBits(rhs)}, OptionsFrom(flags, ignore_attrs));
  if (!excerpt) return "null";
  Emitter out;
  out.Open('{').Key("hidden").Bool(excerpt->location.hidden);
  for (const Side side : kSides) out.Key(kSideNames[side]).String(excerpt->texts[side]);
  EmitSites(out.Key("sites"), excerpt->location);
  return out.Close('}').Take();
}

}  // namespace

void EmitExplanation(Emitter& out, const Explanation& explanation) {
  const Report& report = explanation.report;
  EmitAll(out, "located", report.changes, [&](const LocatedChange& change) {
    out.Open('{').Key("hidden").Bool(change.plain.hidden);
    if (!change.plain.label.empty()) out.Key("label").String(change.plain.label);
    EmitSites(out.Key("sites"), change.plain);
    if (change.in_explicit_text) EmitSites(out.Key("explicitSites"), *change.in_explicit_text);
    out.Close('}');
  });
  EmitAll(out, "texts", report.texts, [&](const auto& entry) {
    out.Open('{').Key("function").Int(entry.first.first).Key("explicit").Bool(entry.first.second);
    EmitText(out, entry.second);
    out.Close('}');
  });
  EmitAll(out, "hunks", report.hunks, [&](const Hunk& hunk) { EmitHunk(out, hunk); });
  EmitAll(out, "rewrites", explanation.rewrites,
          [&](const Rewrite& each) { EmitRewrite(out, each); });
}

void EmitSideBySide(Emitter& out, const SideBySide& both) {
  EmitText(out.Open('{'), both.text);
  for (const Side side : kSides) {
    EmitAll(out, side == kLeft ? "lhsVariables" : "rhsVariables", both.variables[side],
            [&](const VariableMark& each) {
              OpenMark(out, each.mark).Key("id").Int(each.number).Close('}');
            });
  }
  out.Close('}');
}

EMSCRIPTEN_BINDINGS(report) { emscripten::function("locateMismatch", kGuarded<LocateMismatch>); }

}  // namespace irlens::bindings
