#include "report/claims.h"

#include <algorithm>
#include <utility>

#include "graph/node_table.h"

namespace irlens {

namespace {

// A constant's type lies two steps inside it.
constexpr int kMostStepsIntoConstant = 2;
// In bytes. It keeps the work linear where many long values on one line differ.
constexpr uint32_t kLongestValueCompared = 1024;

}  // namespace

RowClaims::RowClaims(const DiffResult& result, const FunctionPair& pair, Spread& spread,
                     std::vector<Claim> claims)
    : graph_(spread.graph()),
      result_(result),
      pair_(pair),
      spread_(spread),
      claims_(std::move(claims)),
      groups_(claims_.size()),
      takers_(spread.rows().size(), kNoIndex),
      is_swept_(pair.matching.trees[kLeft].size()) {
  for (uint32_t claim = 0; claim < claims_.size(); ++claim) {
    TakeStatement(claim);
    TakeDifferences(claim);
  }
  for (uint32_t claim = 0; claim < claims_.size(); ++claim) TakeRestOfStatement(claim);
  TakeRestOfGroups();
  if (!pair.is_scope) TakeNewDefinitions();
}

const Both<Ranges>& RowClaims::RangesOf(uint32_t row) {
  const auto [found, is_new] = ranges_.try_emplace(row);
  if (is_new) found->second = DifferingRanges(spread_.pages(), spread_.rows()[row]);
  return found->second;
}

void RowClaims::Take(uint32_t claim, uint32_t row) {
  if (takers_[row] == claim) return;
  if (takers_[row] != kNoIndex) groups_.Join(takers_[row], claim);
  takers_[row] = claim;
  claims_[claim].rows.push_back(row);
}

void RowClaims::TakeLines(uint32_t claim, Side side, StatementId id, bool only_free) {
  for (const uint32_t line : spread_.OwnLines(side, id)) {
    const uint32_t row = spread_.RowOf(side, line);
    if (spread_.rows()[row].differs && (!only_free || takers_[row] == kNoIndex)) Take(claim, row);
  }
}

// For a statement that was added, removed or moved.
void RowClaims::TakeStatement(uint32_t claim) {
  const Both<StatementId> ids = claims_[claim].edit->statement;
  const bool has_moved = !claims_[claim].is_consequence &&
                         result_.changes[claims_[claim].change].kind == Change::Kind::kMoved;
  for (const Side side : kSides) {
    if (ids[side] == kNoIndex) continue;
    const Statement& statement = pair_.matching.trees[side][ids[side]];
    if (statement.is_lone()) {
      const StatementId end = statement.is_wrapper ? ids[side] + 1 : statement.end;
      for (StatementId id = ids[side]; id < end; ++id) TakeLines(claim, side, id, false);
    }
    const LineRange extent = spread_.ExtentOf(side, ids[side]);
    if (has_moved && !extent.empty() && spread_.RowOf(side, extent.first) != kNoIndex)
      Take(claim, spread_.RowOf(side, extent.first));
  }
}

void RowClaims::TakeDifferences(uint32_t claim) {
  for (const Difference& difference : claims_[claim].edit->differences)
    claims_[claim].sightings.push_back(Sight(claim, difference));
}

bool RowClaims::IsMissing(Side side, const Difference& difference) const {
  const StepKind step = result_.places[side][difference.at[side]].step.kind;
  return step == StepKind::kMapItemMissing || step == StepKind::kArrayItemMissing;
}

void RowClaims::FindRange(Side side, const Difference& difference, Sighting& sighting) {
  const Page& page = *spread_.page(side);
  const PlaceTree& places = result_.places[side];
  Place place = difference.at[side];
  // A constant is written as one thing, whether its number or its type differs.
  Place outer = place;
  for (int up = 0; up < kMostStepsIntoConstant && outer > pair_.first_place[side]; ++up) {
    outer = places[outer].parent;
    const Type* type = graph_.FindType(places[outer].value);
    if (type != nullptr && type->literal) place = outer;
  }
  const Document& document = page.document();
  const Document::Occurrence found = spread_.Find(side, place);
  sighting.is_sure = sighting.is_sure && found.is_sure;
  sighting.is_shown[side] = found.is_shown;
  SpanIndex span = document.SpanOf(found);
  const bool is_alone = IsMissing(Other(side), difference);
  // Two unlike values can both read `shared_1` where they are used.
  const SpanIndex definition = document.SharedDefinitionOf(document.span(span).value);
  if (definition != kNoSpan && difference.kind == Difference::Kind::kValues && !is_alone)
    span = definition;
  const bool has_key = is_alone && found.is_shown && places[place].step.kind == StepKind::kMapItem;
  sighting.ranges[side] = has_key ? page.WithKey(page.RangeOf(span)) : page.RangeOf(span);
}

// The alignment of a line's terms may slide off a value, as in `f(1, 1)` against `f(1)`.
bool RowClaims::ReadsDifferently(const Sighting& sighting) const {
  Both<Terms> terms;
  for (const Side side : kSides) {
    const TextRange range = sighting.ranges[side];
    if (range.end == 0) continue;
    const LineRange lines = spread_.page(side)->LinesOf(range);
    if (!sighting.is_shown[side] || lines.first != lines.last ||
        range.end - range.begin > kLongestValueCompared)
      return false;
    terms[side] = spread_.page(side)->TermsOf(range);
  }
  return !std::ranges::equal(terms[kLeft], terms[kRight], {}, &Term::key, &Term::key);
}

Sighting RowClaims::Sight(uint32_t claim, const Difference& difference) {
  Sighting sighting;
  if (difference.kind == Difference::Kind::kUnwritten) return sighting;
  for (const Side side : kSides) {
    if (!IsMissing(side, difference)) FindRange(side, difference, sighting);
  }
  const bool reads_differently = ReadsDifferently(sighting);
  for (const Side side : kSides) {
    if (IsMissing(side, difference)) continue;
    const TextRange range = sighting.ranges[side];
    LineRange lines = spread_.page(side)->LinesOf(range);
    // The lines under a statement's first are more likely its body than this difference.
    const Statement& statement = pair_.matching.trees[side][claims_[claim].edit->statement[side]];
    if (!sighting.is_shown[side] || (statement.place == difference.at[side] &&
                                     statement.end > claims_[claim].edit->statement[side] + 1))
      lines.last = lines.first;
    for (uint32_t line = lines.first; line <= lines.last; ++line) {
      const uint32_t row = spread_.RowOf(side, line);
      if (row == kNoIndex || !spread_.rows()[row].differs ||
          spread_.OwnerOf(side, line) != spread_.OwnerOf(side, lines.first))
        continue;
      const Ranges differing = Within(RangesOf(row)[side], range);
      // The explicit text shows what a value leaves out in a comment at the end of its line.
      if (differing.empty() && !reads_differently && !spread_.is_explicit()) continue;
      std::ranges::copy(differing, std::back_inserter(sighting.differing[side]));
      Take(claim, row);
      sighting.is_visible = true;
    }
  }
  return sighting;
}

void RowClaims::TakeRestOfStatement(uint32_t claim) {
  const Both<StatementId> ids = claims_[claim].edit->statement;
  if (ids[kLeft] == kNoIndex || ids[kRight] == kNoIndex || is_swept_[ids[kLeft]]) return;
  const std::vector<Difference>& differences = claims_[claim].edit->differences;
  if (std::ranges::all_of(differences, [](const Difference& each) {
        return each.kind == Difference::Kind::kUnwritten;
      }))
    return;
  // A function's own lines also hold declarations that the printer adds as it needs them. They are
  // searched only for an edit that was found nowhere else.
  const auto is_shown = [](const Sighting& each) {
    return each.is_shown[kLeft] && each.is_shown[kRight];
  };
  if (ids[kLeft] == 0 &&
      (pair_.is_scope || claims_[claim].is_consequence || !claims_[claim].rows.empty() ||
       std::ranges::all_of(claims_[claim].sightings, is_shown)))
    return;
  is_swept_[ids[kLeft]] = true;
  for (const Side side : kSides) TakeLines(claim, side, ids[side], true);
}

// When a loop leaves a T.grid, the line for the others that stay is new too.
void RowClaims::TakeRestOfGroups() {
  for (uint32_t begin = 0, end = 0; begin < takers_.size(); begin = end) {
    uint32_t taker = kNoIndex;
    for (; end < takers_.size() && spread_.GroupOfRow(end) == spread_.GroupOfRow(begin); ++end)
      taker = std::min(taker, takers_[end]);
    if (taker == kNoIndex || spread_.GroupOfRow(begin) == 0) continue;
    for (uint32_t row = begin; row < end; ++row) {
      if (takers_[row] == kNoIndex && spread_.rows()[row].differs) Take(taker, row);
    }
  }
}

// A new statement may use a name that the printer declares on a line of its own.
void RowClaims::TakeNewDefinitions() {
  const Page& page = *spread_.page(kRight);
  NodeSet has_partner;
  for (const auto& [lhs, rhs] : pair_.matching.variables) has_partner.Insert(rhs);
  std::vector<bool> defines(page.line_count());
  for (const Span& span : page.document().spans()) {
    const bool is_new_name = span.Has(span_flag::kDefinition) && span.value.is_node() &&
                             !has_partner.Contains(span.value);
    if (!is_new_name && !span.Has(span_flag::kNamesShared)) continue;
    const LineRange lines = page.LinesOf({span.begin, span.end});
    for (uint32_t line = lines.first; line <= lines.last; ++line) defines[line] = true;
  }
  uint32_t next_taker = kNoIndex;
  for (uint32_t line = page.line_count(); line-- > 0;) {
    const uint32_t row = spread_.RowOf(kRight, line);
    if (row == kNoIndex) continue;
    if (takers_[row] != kNoIndex) {
      next_taker = takers_[row];
    } else if (defines[line] && next_taker != kNoIndex &&
               spread_.rows()[row].lines[kLeft] == kNoIndex) {
      Take(next_taker, row);
    }
  }
}

}  // namespace irlens
