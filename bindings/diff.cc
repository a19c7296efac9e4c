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
  explicit ResultWriter(const DiffResult& result)
      : result_(result), lhs_(result.lhs), rhs_(result.rhs) {}

  std::string Write(const LocatedChanges& found, Detail detail) {
    const std::vector<LocatedChange>& located = found.changes;
    out_.Open('{').Key("changes").Open('[');
    for (size_t i = 0; i < located.size(); ++i) {
      OpenChange(result_.changes[i]);
      out_.Key("hidden").Bool(located[i].plain.hidden);
      if (detail == Detail::kSites) WriteSites(located[i]);
      out_.Close('}');
    }
    out_.Close(']').Key("functions").Open('[');
    for (const FunctionPair& pair : result_.functions) {
      out_.Open('{');
      if (pair.lhs_name) out_.Key("lhsName").String(*pair.lhs_name);
      if (pair.rhs_name) out_.Key("rhsName").String(*pair.rhs_name);
      if (pair.at.lhs) out_.Key("lhsEntry").Int(result_.lhs[*pair.at.lhs].step.position);
      if (pair.at.rhs) out_.Key("rhsEntry").Int(result_.rhs[*pair.at.rhs].step.position);
      out_.Close('}');
    }
    out_.Close(']').Key("texts").Open('[');
    for (const auto& [function, is_explicit, text] : found.texts) {
      EmitTexts(out_.Open('{').Key("explicit").Bool(is_explicit), text);
      if (function) out_.Key("function").Int(*function);
      out_.Close('}');
    }
    out_.Close(']').Key("coarse").Open('[');
    for (const CoarseRegion& region : result_.coarse) {
      OpenAt(region.at);
      if (region.function) out_.Key("function").Int(*region.function);
      out_.Close('}');
    }
    lhs_.Emit(out_.Close(']').Key("lhsPlaces"));
    rhs_.Emit(out_.Key("rhsPlaces"));
    return out_.Close('}').Take();
  }

 private:
  void OpenAt(const PlacePair& at) {
    out_.Open('{');
    if (at.lhs) out_.Key("lhs").Int(lhs_.NumberOf(*at.lhs));
    if (at.rhs) out_.Key("rhs").Int(rhs_.NumberOf(*at.rhs));
  }

  void WriteSites(const LocatedChange& located) {
    if (!located.plain.label.empty()) out_.Key("label").String(located.plain.label);
    EmitSites(out_.Key("sites"), located.plain);
    if (located.in_explicit_text) EmitSites(out_.Key("explicitSites"), *located.in_explicit_text);
  }

  void OpenChange(const Change& change) {
    OpenAt(change.at);
    out_.Key("kind").Int(static_cast<int>(change.kind)).Key("reason").String(change.reason);
    if (change.function) out_.Key("function").Int(*change.function);
    out_.Key("consequences").Open('[');
    for (const Consequence& consequence : change.consequences) {
      OpenAt(consequence.at);
      out_.Key("kind").Int(static_cast<int>(consequence.kind));
      out_.Key("reason").String(consequence.reason).Close('}');
    }
    out_.Close(']');
  }

  const DiffResult& result_;
  PlaceTable lhs_;
  PlaceTable rhs_;
  Emitter out_;
};

// The last diff that left `hidden` open. JavaScript knows whether the graph still holds its values.
std::optional<DiffResult> last_diff;

std::string Diffed(uint32_t lhs, uint32_t rhs, uint32_t flags, uint32_t ignore_attrs,
                   uint32_t detail_code) {
  last_diff.reset();
  const auto detail = static_cast<Detail>(detail_code);
  LocatedDiff diff = DiffValues(TheSession(), {Value::FromBits(lhs), Value::FromBits(rhs)},
                                OptionsFrom(flags, ignore_attrs), detail);
  std::string json = ResultWriter(diff.result).Write(diff.located, detail);
  if (detail == Detail::kNone && !diff.result.changes.empty()) last_diff = std::move(diff.result);
  return json;
}

std::string HiddenInLastDiff() {
  Emitter out;
  out.Open('[');
  for (const bool is_hidden : HiddenChanges(TheSession(), last_diff.value())) out.Bool(is_hidden);
  return out.Close(']').Take();
}

}  // namespace

EMSCRIPTEN_BINDINGS(diff) {
  emscripten::function("diff", kGuarded<Diffed>);
  emscripten::function("hiddenInLastDiff", kGuarded<HiddenInLastDiff>);
}

}  // namespace irlens::bindings
