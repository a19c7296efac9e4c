#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "diff/changes/change.h"
#include "diff/groups.h"
#include "report/line_pairs.h"
#include "report/page.h"

namespace irlens {

// A module without the functions that its map of members holds, so that what lies outside them can
// be printed alone. It adds scratch nodes to `graph`.
Value WithoutMembers(Graph& graph, Value module);

// The pages of two functions, with their lines related as the matching relates their statements.
// Each line belongs to the innermost statement around it. Statements that share a line, as the
// loops of a T.grid do, form a group with each other and with their partners, and lines are
// compared only within a group. Making one is linear in the two texts.
class Spread {
 public:
  // It adds scratch nodes to `graph`.
  Spread(Graph& graph, const Families& families, const DiffResult& result, const FunctionPair& pair,
         const ShowOptions& options);

  [[nodiscard]] const Graph& graph() const { return graph_; }
  [[nodiscard]] bool is_explicit() const { return is_explicit_; }
  // Null on the side that lacks the function.
  [[nodiscard]] const Page* page(Side side) const { return pages_[side].get(); }
  [[nodiscard]] Both<const Page*> pages() const { return {page(kLeft), page(kRight)}; }

  // Amortised O(log spans).
  Document::Occurrence Find(Side side, Place place);

  // From a statement's first line to the last of those that it holds. Empty if it is not shown.
  [[nodiscard]] LineRange ExtentOf(Side side, StatementId id) const { return extents_[side][id]; }
  // Its first line, and the others that are not blank and belong to no statement inside it.
  [[nodiscard]] std::vector<uint32_t> OwnLines(Side side, StatementId id) const;
  [[nodiscard]] StatementId OwnerOf(Side side, uint32_t line) const { return owners_[side][line]; }

  // A row for each line that is not blank, group by group. Partners share theirs, moved or not.
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  // kNoIndex for a blank line.
  [[nodiscard]] uint32_t RowOf(Side side, uint32_t line) const { return row_of_[side][line]; }
  // The same for all the rows of a group, and 0 for that of the function itself.
  [[nodiscard]] uint32_t GroupOfRow(uint32_t row) const { return group_of_row_[row]; }

  // The texts, and their rows in reading order. There, a moved line stands beside nothing.
  [[nodiscard]] PairText Text() const;

 private:
  void FindExtents(Side side);
  void AssignLines(Side side, Groups& groups);
  void AlignGroups(Groups& groups);
  [[nodiscard]] uint32_t Member(Side side, StatementId id) const;

  const Graph& graph_;
  const DiffResult& result_;
  const FunctionPair& pair_;
  const Both<StatementTree>& trees_;
  bool is_explicit_;
  Both<std::unique_ptr<Page>> pages_;
  // By place, from FunctionPair::first_place on.
  Both<std::vector<std::optional<Document::Occurrence>>> occurrences_;
  // By statement.
  Both<std::vector<LineRange>> extents_;
  // By line.
  Both<std::vector<StatementId>> owners_;
  Both<std::vector<uint32_t>> row_of_;
  // The lines that are not blank, sorted by their owners.
  Both<std::vector<uint32_t>> lines_by_owner_;
  std::vector<Row> rows_;
  std::vector<uint32_t> group_of_row_;
};

}  // namespace irlens
