#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "diff/changes/change.h"
#include "graph/node_table.h"

namespace irlens {

// Collects what differs, a statement at a time, and at the end sorts edits from their
// consequences. That must wait, since a use can be met before the insertion that explains it.
class Ledger {
 public:
  using UnitId = uint32_t;

  struct Finding {
    Difference difference;
    // For a repeat or an echo: where the same two values differed first.
    std::optional<UnitId> first_seen_in = {};
    // Equal for findings in which like values were replaced alike.
    uint64_t replacement = 0;
    // The variables that the two values are or stand for, or None.
    Both<Value> variables = {};
    // It lies in one of TypeOutline::echoes.
    bool is_echo = false;
  };

  // A statement, or a part of an open one that is a change by itself.
  struct Unit {
    Change::Kind kind = Change::Kind::kChanged;
    Both<StatementId> statement;
    // For all but kChanged.
    PlacePair at;
    std::string reason;

    std::vector<Finding> findings;
    // Its findings can change the types in statements that use its variables.
    bool affects_users = false;
    bool changes_variable_kind = false;
    // What may explain a difference in a derived field, best first: a unit that affects a variable
    // used here; the last one inside it with something to report; and, if a variable changed its
    // kind, a unit that was inserted after it, removed from after it, or put around it.
    std::optional<UnitId> upstream;
    std::optional<UnitId> inner;
    std::optional<UnitId> nearby;
  };

  explicit Ledger(DiffResult& result) : result_(result) {}

  UnitId Open(Both<StatementId> statement);
  void Close(UnitId unit);
  Unit& operator[](UnitId unit) { return units_[unit]; }

  void Record(UnitId unit, Finding finding);
  void RecordWhole(UnitId unit, Change::Kind kind, PlacePair at, std::string reason);
  // Advances with each record.
  [[nodiscard]] uint64_t record_count() const { return record_count_; }

  [[nodiscard]] UnitId last_unit_recorded() const { return last_unit_recorded_; }

  // `unit` defines a variable that has no partner.
  void NoteOrphan(Side side, Value variable, UnitId unit) { orphans_[side].Set(variable, unit); }

  // Appends the changes to the result.
  void Settle(uint32_t function);

 private:
  void NoteRecord(UnitId unit);
  void TraceEchoes();
  [[nodiscard]] std::optional<UnitId> RewiredBy(const Finding& finding) const;
  [[nodiscard]] bool IsOwnEdit(const Finding& finding) const;
  [[nodiscard]] std::optional<UnitId> DirectCause(const Unit& unit) const;
  [[nodiscard]] std::vector<UnitId> RootCauses() const;
  Change ChangeFrom(Unit& unit, uint32_t function) const;
  Consequence ConsequenceFrom(Unit& unit) const;

  DiffResult& result_;
  std::vector<Unit> units_;
  Both<NodeMap<UnitId>> orphans_;
  UnitId last_unit_recorded_ = 0;
  UnitId newest_unit_recorded_ = 0;
  uint64_t record_count_ = 0;
};

}  // namespace irlens
