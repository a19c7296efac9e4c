#include "diff/ledger.h"

#include <algorithm>
#include <utility>

#include "graph/text.h"

namespace irlens {
namespace {

constexpr size_t kMostDifferencesKept = 64;
constexpr size_t kMostReasonsShown = 2;

bool HasNews(const Ledger::Unit& unit) {
  return unit.kind != Change::Kind::kChanged || !unit.findings.empty();
}

}  // namespace

Ledger::UnitId Ledger::Open(PlacePair statement) {
  units_.emplace_back().statement = statement;
  return static_cast<UnitId>(units_.size() - 1);
}

void Ledger::Close(UnitId unit) {
  if (newest_unit_recorded_ > unit) units_[unit].inner = newest_unit_recorded_;
}

void Ledger::NoteRecord(UnitId unit) {
  last_unit_recorded_ = unit;
  newest_unit_recorded_ = std::max(newest_unit_recorded_, unit);
  ++record_count_;
}

void Ledger::Record(UnitId unit, Finding finding) {
  units_[unit].findings.push_back(std::move(finding));
  NoteRecord(unit);
}

void Ledger::RecordWhole(UnitId unit, Change::Kind kind, PlacePair at, std::string reason) {
  units_[unit].kind = kind;
  units_[unit].at = at;
  units_[unit].reason = std::move(reason);
  NoteRecord(unit);
}

std::optional<Ledger::UnitId> Ledger::RewiredBy(const Finding& finding) const {
  if (!finding.difference.of_variables) return std::nullopt;
  const PlacePair at = finding.difference.at;
  for (const Side side : {kRight, kLeft}) {
    const std::optional<Place> place = side == kLeft ? at.lhs : at.rhs;
    const Value value = place ? (side == kLeft ? result_.lhs : result_.rhs)[*place].value : Value();
    if (const UnitId* unit = value.is_node() ? orphans_[side].Find(value) : nullptr) return *unit;
  }
  return std::nullopt;
}

bool Ledger::IsOwnEdit(const Finding& finding) const {
  return !finding.is_derived && !finding.first_seen_in && !RewiredBy(finding);
}

std::optional<Ledger::UnitId> Ledger::DirectCause(const Unit& unit) const {
  if (unit.merged_into) return unit.merged_into;
  if (unit.kind != Change::Kind::kChanged ||
      std::ranges::any_of(unit.findings, [&](const Finding& each) { return IsOwnEdit(each); })) {
    return std::nullopt;
  }
  for (const Finding& finding : unit.findings) {
    if (const auto cause = RewiredBy(finding)) return cause;
  }
  for (const Finding& finding : unit.findings) {
    if (finding.first_seen_in) return finding.first_seen_in;
  }
  return unit.upstream ? unit.upstream : unit.inner ? unit.inner : unit.downstream;
}

// For each unit, the one whose edit it stems from: itself, if nothing explains it.
std::vector<Ledger::UnitId> Ledger::RootCauses() const {
  constexpr UnitId kUnknown = ~0U;
  constexpr UnitId kOnTheWay = kUnknown - 1;
  std::vector<UnitId> roots(units_.size(), kUnknown);
  std::vector<UnitId> way;
  for (UnitId start = 0; start < units_.size(); ++start) {
    UnitId unit = start;
    while (roots[unit] == kUnknown && HasNews(units_[unit])) {
      roots[unit] = kOnTheWay;
      way.push_back(unit);
      const std::optional<UnitId> cause = DirectCause(units_[unit]);
      if (cause && HasNews(units_[*cause])) unit = *cause;
    }
    const UnitId root = roots[unit] >= kOnTheWay ? unit : roots[unit];
    for (const UnitId passed : way) roots[passed] = root;
    way.clear();
  }
  return roots;
}

void Ledger::Settle(std::optional<uint32_t> function) {
  if (record_count_ == 0) return;
  const std::vector<UnitId> roots = RootCauses();
  std::vector<size_t> change_of(units_.size());
  for (UnitId unit = 0; unit < units_.size(); ++unit) {
    if (roots[unit] != unit) continue;
    change_of[unit] = result_.changes.size();
    result_.changes.push_back(ChangeFrom(units_[unit]));
    result_.changes.back().function = function;
  }
  for (UnitId unit = 0; unit < units_.size(); ++unit) {
    if (roots[unit] == unit || units_[unit].findings.empty()) continue;
    result_.changes[change_of[roots[unit]]].consequences.push_back(ConsequenceFrom(units_[unit]));
  }
}

Change Ledger::ChangeFrom(Unit& unit) const {
  Change change{unit.kind,      std::nullopt,           unit.at, unit.statement,
                unit.neighbour, std::move(unit.reason), {},      {}};
  // The edit itself comes before what follows from it.
  const auto rest = std::ranges::stable_partition(
      unit.findings, [&](const Finding& each) { return IsOwnEdit(each); });
  const size_t own = unit.findings.size() - rest.size();
  const size_t counted =
      own > 0 || unit.kind != Change::Kind::kChanged ? own : unit.findings.size();
  std::vector<std::string_view> reasons;
  size_t unshown = 0;
  for (size_t i = 0; i < counted; ++i) {
    const Finding& finding = unit.findings[i];
    if (i < kMostDifferencesKept) change.differences.push_back(finding.difference);
    if (finding.reason.empty() || std::ranges::find(reasons, finding.reason) != reasons.end())
      continue;
    if (reasons.size() == kMostReasonsShown) {
      ++unshown;
      continue;
    }
    reasons.emplace_back(finding.reason);
    change.reason += Concat(change.reason.empty() ? "" : "; ", finding.reason);
  }
  if (unshown > 0) change.reason += Concat("; and ", unshown, " more");
  if (unit.kind == Change::Kind::kChanged) change.at = unit.findings[0].difference.at;
  return change;
}

Consequence Ledger::ConsequenceFrom(Unit& unit) const {
  const auto rewired = std::ranges::find_if(
      unit.findings, [&](const Finding& each) { return RewiredBy(each).has_value(); });
  Finding& finding = rewired != unit.findings.end() ? *rewired : unit.findings[0];
  return {
      rewired != unit.findings.end() ? Consequence::Kind::kRewired : Consequence::Kind::kDerived,
      finding.difference.at, unit.statement, std::move(finding.reason)};
}

}  // namespace irlens
