#include <emscripten/bind.h>

#include <unordered_map>

#include "api/compare.h"
#include "report.h"
#include "session.h"

namespace irlens::bindings {
namespace {

// Numbers the places that a result mentions, parents first, so that the ways they share are sent
// once. The root is 0.
class PlaceTable {
 public:
  explicit PlaceTable(const PlaceTree& tree) : tree_(tree), numbers_{{Place::kRoot, 0}} {}

  uint32_t NumberOf(Place place) {
    std::vector<Place> unnumbered;
    for (Place at = place; !numbers_.contains(at); at = tree_[at].parent) unnumbered.push_back(at);
    for (; !unnumbered.empty(); unnumbered.pop_back()) {
      listed_.push_back(unnumbered.back());
      numbers_[unnumbered.back()] = listed_.size();
    }
    return numbers_[place];
  }

  // [parent, kind, position, ...]
  void Emit(Emitter& out) const {
    out.Open('[');
    for (const Place place : listed_) {
      const PlaceTree::Entry& entry = tree_[place];
      out.Int(numbers_.at(entry.parent)).Int(static_cast<int>(entry.step.kind));
      out.Int(entry.step.position);
    }
    out.Close(']');
  }

 private:
  const PlaceTree& tree_;
  std::unordered_map<Place, uint32_t> numbers_;
  std::vector<Place> listed_;
};

// npm/ops/diff/core.ts describes what this writes.
class ResultWriter {
 public:
  ResultWriter(const DiffResult& result, Emitter& out)
      : result_(result),
        out_(out),
        places_{PlaceTable(result.places[kLeft]), PlaceTable(result.places[kRight])} {}

  void Write() {
    out_.Key("changes").Open('[');
    for (const Change& change : result_.changes) WriteChange(change);
    out_.Close(']').Key("functions").Open('[');
    for (const FunctionPair& pair : result_.functions) {
      out_.Open('{');
      for (const Side side : kSides) {
        if (pair.subjects[side] && pair.subjects[side]->symbol)
          out_.Key(side == kLeft ? "lhsName" : "rhsName").String(pair.names[side]);
      }
      out_.Close('}');
    }
    out_.Close(']').Key("coarse").Open('[');
    for (const CoarseRegion& region : result_.coarse) {
      OpenAt(region.at);
      out_.Key("function").Int(region.function).Close('}');
    }
    places_[kLeft].Emit(out_.Close(']').Key("lhsPlaces"));
    places_[kRight].Emit(out_.Key("rhsPlaces"));
  }

 private:
  void OpenAt(const PlacePair& at) {
    out_.Open('{');
    for (const Side side : kSides) {
      if (at[side]) out_.Key(kSideNames[side]).Int(places_[side].NumberOf(*at[side]));
    }
  }

  void WriteChange(const Change& change) {
    OpenAt(change.at);
    out_.Key("kind").Int(static_cast<int>(change.kind)).Key("reason").String(change.reason);
    out_.Key("function").Int(change.function).Key("consequences").Open('[');
    for (const Consequence& consequence : change.consequences) {
      OpenAt(consequence.at);
      out_.Key("kind").Int(static_cast<int>(consequence.kind));
      out_.Key("reason").String(consequence.reason).Close('}');
    }
    out_.Close(']').Close('}');
  }

  const DiffResult& result_;
  Emitter& out_;
  Both<PlaceTable> places_;
};

// JavaScript knows whether the graph still holds its values.
std::optional<DiffResult> last_diff;

// npm/ops/diff/core.ts mirrors it.
enum class Detail : uint8_t { kChanges, kFunctions, kExplanation };

// This and SideBySideInLastDiff leave their JSON as the output, since it can be very long.
void Diffed(uint32_t lhs, uint32_t rhs, uint32_t flags, uint32_t ignore_attrs,
            uint32_t detail_code) {
  last_diff.reset();
  const auto detail = static_cast<Detail>(detail_code);
  const Both<Value> roots{Value::FromBits(lhs), Value::FromBits(rhs)};
  const CompareOptions options = OptionsFrom(flags, ignore_attrs);
  Emitter out;
  out.Open('{');
  if (detail == Detail::kExplanation) {
    Explanation explanation = ExplainValues(TheSession(), roots, options);
    EmitExplanation(out, explanation);
    last_diff = std::move(explanation.result);
  } else {
    last_diff = DiffValues(TheSession(), roots, options, detail == Detail::kFunctions);
  }
  ResultWriter(*last_diff, out).Write();
  SetOutput(out.Close('}').Take());
}

std::string HiddenInLastDiff() {
  Session& session = TheSession();
  Emitter out;
  out.Open('[');
  for (const bool is_hidden : HiddenChanges(session.graph, session.families, last_diff.value()))
    out.Bool(is_hidden);
  return out.Close(']').Take();
}

void SideBySideInLastDiff(uint32_t function, bool is_explicit) {
  Session& session = TheSession();
  if (function >= last_diff.value().functions.size())
    throw Error(errc::kBadValue, "the values have been edited since they were compared");
  Emitter out;
  EmitSideBySide(out,
                 SideBySideOf(session.graph, session.families, *last_diff, function, is_explicit));
  SetOutput(out.Take());
}

}  // namespace

EMSCRIPTEN_BINDINGS(diff) {
  emscripten::function("diff", kGuarded<Diffed>);
  emscripten::function("hiddenInLastDiff", kGuarded<HiddenInLastDiff>);
  emscripten::function("sideBySideInLastDiff", kGuarded<SideBySideInLastDiff>);
}

}  // namespace irlens::bindings
