#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "diff/changes/change.h"
#include "diff/groups.h"
#include "report/spread.h"

namespace irlens {

// Where one difference is in the text.
struct Sighting {
  // The nearest span on each side. Empty on the side that lacks an entry.
  Both<TextRange> ranges;
  Both<bool> is_shown{false, false};
  // What differs within those ranges.
  Both<Ranges> differing;
  bool is_visible = false;
  // False if the document had to guess among several spans of one value.
  bool is_sure = true;
};

// A change or a consequence, and the rows that show it.
struct Claim {
  const Edit* edit;
  // The change that it is, or that it follows from.
  uint32_t change;
  bool is_consequence;
  std::vector<uint32_t> rows = {};
  // One for each of its differences.
  std::vector<Sighting> sightings = {};
};

// Decides which rows of a spread show which edits. A row that differs only in how the text spells
// an unchanged statement is claimed by none.
class RowClaims {
 public:
  RowClaims(const DiffResult& result, const FunctionPair& pair, Spread& spread,
            std::vector<Claim> claims);

  [[nodiscard]] const std::vector<Claim>& claims() const { return claims_; }
  // The first of the claims that share a row with this one, directly or through others.
  uint32_t GroupOf(uint32_t claim) { return groups_.Of(claim); }
  const Both<Ranges>& RangesOf(uint32_t row);

 private:
  void Take(uint32_t claim, uint32_t row);
  void TakeDifferences(uint32_t claim);
  [[nodiscard]] bool IsMissing(Side side, const Difference& difference) const;
  void FindRange(Side side, const Difference& difference, Sighting& sighting);
  [[nodiscard]] bool ReadsDifferently(const Sighting& sighting) const;
  Sighting Sight(uint32_t claim, const Difference& difference);
  void TakeStatement(uint32_t claim);
  void TakeLines(uint32_t claim, Side side, StatementId id, bool only_free);
  void TakeRestOfStatement(uint32_t claim);
  void TakeRestOfGroups();
  void TakeNewDefinitions();

  const Graph& graph_;
  const DiffResult& result_;
  const FunctionPair& pair_;
  Spread& spread_;
  std::vector<Claim> claims_;
  Groups groups_;
  // By row: the last claim to take it.
  std::vector<uint32_t> takers_;
  std::map<uint32_t, Both<Ranges>> ranges_;
  // The left statements whose free rows have been taken.
  std::vector<bool> is_swept_;
};

}  // namespace irlens
