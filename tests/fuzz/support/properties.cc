#include "support/properties.h"

#include <algorithm>
#include <vector>

#include "analysis/components.h"
#include "analysis/shortest_cycle.h"
#include "api/compare.h"
#include "api/load.h"
#include "api/modules.h"
#include "api/span_columns.h"
#include "families/tvm/hash/release_hash.h"
#include "families/tvm/schemas/storage.h"
#include "families/tvm/script/read/node_maker.h"
#include "families/tvm/script/read/read_script.h"
#include "graph/text.h"
#include "report/excerpt.h"
#include "report/report.h"
#include "structural/fingerprint.h"
#include "structural/reason.h"
#include "support/expect.h"
#include "support/graph_edits.h"
#include "support/text_edits.h"

namespace irlens::fuzz {
namespace {

// Loading lets through a type that has no comparison, and a module whose functions have no names.
template <typename Step>
auto IfComparable(Step step) {
  return UnlessRefused(step, {errc::kNotComparable, errc::kBadField});
}

bool HasOnlyIdentity(const Type& type) {
  return type.kind == NodeKind::kSingleton && !type.known_by_name;
}

bool HasTolerance(const Type& type) { return type.loose_floats.has_value(); }

// Whether it has each number below `count` once, in any order.
bool HasEachOnce(std::vector<uint32_t> numbers, size_t count) {
  std::ranges::sort(numbers);
  return numbers.size() == count && std::ranges::adjacent_find(numbers) == numbers.end() &&
         (numbers.empty() || numbers.back() < count);
}

void CheckRows(const PairText& text) {
  for (const Side side : kSides) {
    uint32_t next = 0;
    for (const Row& row : text.rows) {
      if (row.lines[side] == kNoIndex) continue;
      Expect(row.lines[side] == next++, "rows have each line once, in order");
    }
    const std::optional<std::string>& shown = text.texts[side];
    Expect(next == (shown ? std::ranges::count(*shown, '\n') + 1 : 0), "rows have every line");
  }
}

void CheckReport(const Report& report, size_t change_count) {
  Expect(report.changes.size() == change_count, "each change is located");
  std::vector<uint32_t> shown;
  for (const Hunk& hunk : report.hunks)
    shown.insert(shown.end(), hunk.changes.begin(), hunk.changes.end());
  Expect(HasEachOnce(shown, change_count), "each change is in exactly one hunk");
  for (const auto& [function, text] : report.texts) CheckRows(text);
}

void CheckRewrites(const Explanation& explained) {
  std::vector<uint32_t> owned;
  for (const Rewrite& rewrite : explained.rewrites) {
    Expect(!rewrite.summary.empty() && IsOneCleanLine(rewrite.summary),
           "a summary is one line of text", rewrite.summary);
    Expect(!rewrite.places.empty(), "a rewrite has a place", rewrite.summary);
    owned.insert(owned.end(), rewrite.changes.begin(), rewrite.changes.end());
  }
  Expect(HasEachOnce(owned, explained.result.changes.size()),
         "each change is in exactly one rewrite");
}

class Checker {
 public:
  Checker(Session& session, Dice& dice) : session_(session), graph_(session.graph), dice_(dice) {}

  void CheckCopy(const Sample& sample, Value copy, const char* property) {
    const auto equal = Equal(sample.root, copy, kCopyOptions);
    if (equal == false) {
      Expect(HoldsType(copy, HasOnlyIdentity), property, Explain(sample.root, copy));
    }
    const CompareOptions options = AnyOptions();
    CheckFingerprintsAgree(sample.root, copy, options);
    const auto hash = [&](Value value) {
      return UnlessRefused([&] {
        return HashAsRelease(graph_, value, options, sample.schema, StringHash::kLibstdcxx);
      });
    };
    Expect(hash(sample.root) == hash(copy), "a copy has the same hash");
  }

  void CheckSaving(const Sample& sample) {
    const std::string saved = session_.Save(sample);
    const Value again = Load(session_, PaddedText(saved), sample.schema).root;
    CheckCopy(sample, again, "a value that is saved and loaded equals the original");
  }

  void CheckPrinting(Value value, bool is_explicit) {
    const Document document = session_.families.Show(graph_, {value}, {.is_explicit = is_explicit});
    const std::string_view text = document.text();
    Expect(std::ranges::none_of(text, [](unsigned char c) { return c < ' ' && c != '\n'; }),
           "printed text has no control characters", text);
    for (const Span& span : document.spans()) {
      Expect(span.begin <= span.end && span.end <= text.size(), "a span lies in the text");
    }
    if (!dice_.OneIn(4)) return;
    SpanColumns(document);
    const Path path = document.PathOf(dice_.Below(document.spans().size()));
    Expect(document.SpanOf(document.Find(path)) < document.spans().size(),
           "the path of a span leads to a span");
  }

  void CheckModule(Value module) {
    if (!session_.FamilyOf(module).IsScope(graph_, module)) return;
    UnlessRefused([&] { return DuplicateFunctions(session_, module, kCopyOptions); });
    const CallScope scope{dice_.OneIn(2), dice_.OneIn(2)};
    auto calls = UnlessRefused([&] { return CallGraphOf(session_, module, scope); });
    if (!calls) return;
    const Digraph digraph = calls->ToDigraph();
    for (const Cycle& cycle : ShortestCycles(digraph, CyclicComponents(digraph))) {
      const std::vector<CallGraph::Link> links = DirectLinksAlong(*calls, cycle.arcs);
      Expect(!links.empty() && links.front().from == links.back().to, "a cycle closes");
    }
    DirectLinks(*calls);
  }

  void CheckDiff(Value lhs, Value rhs, const CompareOptions& options) {
    const std::optional<bool> equal = Equal(lhs, rhs, options);
    const auto result = IfComparable([&] { return DiffValues(session_, {lhs, rhs}, options); });
    if (!equal || !result) return;
    Expect(result->changes.empty() == *equal, "a diff is empty just when the values are equal");
    if (*equal) {
      if (!HoldsType(lhs, HasTolerance)) CheckFingerprintsAgree(lhs, rhs, options);
      return;
    }
    for (const Change& change : result->changes) {
      Expect(IsOneCleanLine(change.reason), "a reason is one line of text", change.reason);
    }
    auto explained = IfComparable([&] { return ExplainValues(session_, {lhs, rhs}, options); });
    if (explained) {
      Expect(explained->result.changes.size() == result->changes.size(),
             "an explanation has the changes of the diff");
      CheckReport(explained->report, result->changes.size());
      CheckRewrites(*explained);
      if (dice_.OneIn(4)) CheckSideBySide(explained->result);
    }

    const std::optional<Mismatch> mismatch = FirstMismatch(graph_, lhs, rhs, options);
    Expect(mismatch.has_value(), "unequal values have a first mismatch");
    const std::string reason = ReasonFor(graph_, lhs, rhs, *mismatch);
    Expect(IsOneCleanLine(reason), "a reason is one line of text", reason);
    if (dice_.OneIn(4)) ExcerptOf(graph_, session_.families, {lhs, rhs}, *mismatch);
  }

  // As two releases are compared.
  void CheckDiffAsText(Value lhs, Value rhs) {
    const Schema& script = *session_.catalog.ForRelease(kScriptRelease);
    const auto left = IfComparable([&] { return ReadPrinted(graph_, script, lhs); });
    const auto right = IfComparable([&] { return ReadPrinted(graph_, script, rhs); });
    if (left && right) CheckDiff(*left, *right, kCopyOptions);
  }

  CompareOptions AnyOptions() {
    CompareOptions options{!dice_.OneIn(4), dice_.OneIn(4), !dice_.OneIn(4), dice_.OneIn(4), {}};
    if (dice_.OneIn(4))
      options.ignore_attrs = {"global_symbol", "thread_extent", "axis", std::string(kPrivateNames)};
    return options;
  }

 private:
  std::optional<bool> Equal(Value lhs, Value rhs, const CompareOptions& options) {
    return IfComparable([&] { return StructuralEqual(graph_, lhs, rhs, options); });
  }

  bool HoldsType(Value root, bool (*is_wanted)(const Type&)) {
    return std::ranges::any_of(NodesOf(graph_, root), [&](Value node) {
      return graph_.FindType(node) != nullptr && is_wanted(graph_.TypeOf(node));
    });
  }

  void CheckFingerprintsAgree(Value lhs, Value rhs, const CompareOptions& options) {
    const auto fingerprint = [&](Value value) {
      return IfComparable([&] { return Fingerprint(graph_, value, options); });
    };
    if (fingerprint(lhs) == fingerprint(rhs)) return;
    const auto text = [&](Value value) {
      return std::string(session_.families.Show(graph_, {value}, {.is_explicit = true}).text());
    };
    Expect(false, "equal values have the same fingerprint",
           Concat(text(lhs), "\nand\n", text(rhs), "\nunder map_free_vars=", options.map_free_vars,
                  " map_key_vars=", options.map_key_vars,
                  " ignore_int_width=", options.ignore_int_width, ", ignoring ",
                  Count(options.ignore_attrs.size(), "attribute")));
  }

  std::string Explain(Value lhs, Value rhs) {
    return ReasonFor(graph_, lhs, rhs, *FirstMismatch(graph_, lhs, rhs, kCopyOptions));
  }

  void CheckSideBySide(DiffResult& result) {
    const auto function = static_cast<uint32_t>(dice_.Below(result.functions.size()));
    const bool is_explicit = dice_.OneIn(2);
    const auto both = IfComparable(
        [&] { return SideBySideOf(graph_, session_.families, result, function, is_explicit); });
    if (both) CheckRows(both->text);
  }

  Session& session_;
  Graph& graph_;
  Dice& dice_;
};

}  // namespace

void CheckInput(Session& session, std::string_view text, Dice& dice, const Schema* schema) {
  const std::optional<Sample> sample = session.TryLoad(text, schema);
  if (!sample) return;
  const std::optional<Sample> copy = session.TryLoad(text, schema);
  Expect(copy.has_value(), "what loaded once loads again");

  Checker checker(session, dice);
  const bool is_tvm = IsTvmSchema(sample->schema);
  if (is_tvm) checker.CheckSaving(*sample);

  const bool is_text = text[text.find_first_not_of(" \t\r\n")] != '{';
  const auto edited = is_text ? EditText(text, dice) : EditGraph(session, *sample, dice);
  const auto other = edited ? session.TryLoad(*edited, sample->schema) : std::nullopt;
  // The edit has made some of the sample's nodes shared, and none of the copy's.
  checker.CheckCopy(*sample, copy->root, "a dump equals its copy");
  try {
    checker.CheckDiff(sample->root, copy->root, checker.AnyOptions());
    checker.CheckPrinting(sample->root, false);
    checker.CheckPrinting(sample->root, true);
    checker.CheckModule(sample->root);
    if (!other) return;
    if (is_tvm && sample->schema->release != kScriptRelease && dice.OneIn(4)) {
      checker.CheckDiffAsText(sample->root, other->root);
    } else {
      checker.CheckDiff(sample->root, other->root, checker.AnyOptions());
    }
  } catch (const Error& error) {
    Expect(error.code == errc::kBadField, "only a function with no name stops a report",
           error.what());
  }
  session.ExpectSoundGraph();
}

}  // namespace irlens::fuzz
