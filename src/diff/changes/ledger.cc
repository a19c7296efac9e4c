#include "diff/changes/ledger.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "graph/text.h"

namespace irlens {
namespace {

// More would not fit on a line. The report shows every difference whatever the reason says.
constexpr size_t kMostReasonsShown = 2;

bool HasNews(const Ledger::Unit& unit) {
  return unit.kind != Change::Kind::kChanged || !unit.findings.empty();
}

std::vector<Difference> TakeDifferences(Ledger::Unit& unit) {
  std::vector<Difference> differences;
  differences.reserve(unit.findings.size());
  for (Ledger::Finding& finding : unit.findings)
    differences.push_back(std::move(finding.difference));
  return differences;
}

}  // namespace

Ledger::UnitId Ledger::Open(Both<StatementId> statement) {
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
  for (const Side side : {kRight, kLeft}) {
    const Value value = finding.variables[side];
    if (const UnitId* unit = value.is_node() ? orphans_[side].Find(value) : nullptr) return *unit;
  }
  return std::nullopt;
}

bool Ledger::IsOwnEdit(const Finding& finding) const {
  return !finding.difference.is_derived && !finding.first_seen_in && !RewiredBy(finding);
}

std::optional<Ledger::UnitId> Ledger::DirectCause(const Unit& unit) const {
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
  if (unit.changes_variable_kind && unit.nearby) return unit.nearby;
  return unit.upstream ? unit.upstream : unit.inner;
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

void Ledger::TraceEchoes() {
  std::vector<Finding*> echoes;
  for (Unit& unit : units_) {
    for (Finding& finding : unit.findings) {
      if (finding.is_echo && !finding.first_seen_in) echoes.push_back(&finding);
    }
  }
  std::unordered_map<uint64_t, UnitId> sources;
  for (UnitId unit = 0; unit < units_.size() && !echoes.empty(); ++unit) {
    for (const Finding& finding : units_[unit].findings) {
      if (!finding.is_echo && !finding.difference.is_derived)
        sources.emplace(finding.replacement, unit);
    }
  }
  for (Finding* echo : echoes) {
    const auto source = sources.find(echo->replacement);
    if (source != sources.end()) echo->first_seen_in = source->second;
  }
}

void Ledger::Settle(uint32_t function) {
  if (record_count_ == 0) return;
  TraceEchoes();
  const std::vector<UnitId> roots = RootCauses();
  std::vector<size_t> change_of(units_.size());
  for (UnitId unit = 0; unit < units_.size(); ++unit) {
    if (roots[unit] != unit) continue;
    change_of[unit] = result_.changes.size();
    result_.changes.push_back(ChangeFrom(units_[unit], function));
  }
  for (UnitId unit = 0; unit < units_.size(); ++unit) {
    if (roots[unit] == unit || units_[unit].findings.empty()) continue;
    result_.changes[change_of[roots[unit]]].consequences.push_back(ConsequenceFrom(units_[unit]));
  }
}

Change Ledger::ChangeFrom(Unit& unit, uint32_t function) const {
  // The edit itself comes before what follows from it.
  const auto rest = std::ranges::stable_partition(
      unit.findings, [&](const Finding& each) { return IsOwnEdit(each); });
  const size_t own = unit.findings.size() - rest.size();
  Change change{{unit.statement, unit.at, std::move(unit.reason), TakeDifferences(unit)},
                unit.kind,
                function};
  const size_t counted = own > 0 ? own : change.differences.size();
  std::vector<std::string_view> reasons;
  size_t unshown = 0;
  for (size_t i = 0; i < counted; ++i) {
    const std::string& reason = change.differences[i].reason;
    if (reason.empty() || std::ranges::find(reasons, reason) != reasons.end()) continue;
    if (reasons.size() == kMostReasonsShown) {
      ++unshown;
      continue;
    }
    reasons.emplace_back(reason);
    change.reason += Concat(change.reason.empty() ? "" : "; ", reason);
  }
  if (unshown > 0) change.reason += Concat("; and ", unshown, " more");
  if (unit.kind == Change::Kind::kChanged)
    change.at = {change.differences[0].at[kLeft], change.differences[0].at[kRight]};
  return change;
}

Consequence Ledger::ConsequenceFrom(Unit& unit) const {
  const auto others = std::ranges::stable_partition(
      unit.findings, [&](const Finding& each) { return RewiredBy(each).has_value(); });
  const bool is_rewired = others.begin() != unit.findings.begin();
  std::vector<Difference> differences = TakeDifferences(unit);
  const Difference& first = differences[0];
  return {
      {unit.statement, {first.at[kLeft], first.at[kRight]}, first.reason, std::move(differences)},
      is_rewired ? Consequence::Kind::kRewired : Consequence::Kind::kDerived};
}

}  // namespace irlens
