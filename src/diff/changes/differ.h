#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "diff/changes/ledger.h"
#include "diff/changes/renamed_calls.h"
#include "diff/changes/wording.h"
#include "diff/match/pairing.h"
#include "diff/match/statement_reader.h"
#include "structural/pair_set.h"

namespace irlens {

// Finds every difference between two functions, or any two values. It compares them side by side,
// and where it meets blocks of statements it has those matched, and compares each pair. So every
// node either equals its partner or lies under a change.
class Differ {
 public:
  Differ(Shapes& shapes, DiffResult& result, uint32_t function,
         const RenamedCalls* renamed = nullptr);

  // Fills in the pair's matching, and appends its changes to the result. Call it once.
  void Run();

 private:
  using UnitId = Ledger::UnitId;
  using Places = Both<Place>;

  // Where in a statement two values are met.
  struct Setting {
    UnitId unit = 0;
    DefMode def_mode = DefMode::kNone;
    // Each difference is a change of its own.
    bool is_open = false;
    bool is_derived = false;
    bool is_in_variable = false;
    bool is_echo = false;
    // The two are the unit's own statements.
    bool is_statement = false;
    // Their blocks, or their sequels, are in the trees already.
    bool lists_blocks = false;
    bool lists_sequels = false;

    // For the children of the two values.
    [[nodiscard]] Setting Inner() const {
      return {unit, def_mode, is_open, is_derived, is_in_variable, is_echo};
    }
  };

  enum class Job : uint8_t {
    kCompare,
    // The two values are lists of statements, or single ones.
    kMatchLists,
    // The two values have blocks.
    kMatchBlocks,
    kAdvanceBody,
    kRememberShared,
    kCloseUnit,
  };

  struct Task {
    Job job;
    Places at;
    Setting setting;
    // For kRememberShared: the ledger's count when the pair was entered.
    uint64_t records_before = 0;
  };

  // Matched statements that are still to be compared.
  struct Body {
    Both<StatementRange> ranges;
    // The paired containers around the next left statement, innermost last.
    std::vector<UnitId> containers = {};
    // On each side, the last wrapper that was met.
    Both<std::optional<UnitId>> wrappers = {};
  };

  // differ.cc: within a statement.
  void Compare(Places at, Setting setting);
  bool CompareOperations(Places at, const Setting& setting);
  void NoteUse(Value lhs, const Setting& setting);
  bool IsKnown(Places at, const Setting& setting);
  void RememberShared(const Task& task);
  bool ComparePairedNodes(Places at, Setting& setting);
  [[nodiscard]] bool NamesDiffer(Value lhs, Value rhs) const;
  [[nodiscard]] std::optional<Place> DefinitionOf(Side side, Value variable) const;
  void PairGlobalsByName(Value lhs_module, Value rhs_module);
  void CompareUnlike(Places at, const Setting& setting);
  void CompareFields(Places at, const Type& type, const Setting& setting);
  void CompareItems(Places at, const Setting& setting);
  void CompareEntries(Places at, const Setting& setting);
  [[nodiscard]] bool RepeatOwnNames(Value key, Value lhs, Value rhs) const;
  uint64_t KeyOf(Side side, Value value, DefMode def_mode);
  bool ReportIfSwapped(Places at, StepKind kind, Both<uint32_t> slots, const Setting& setting);
  void Queue(Places parents, StepKind kind, Both<uint32_t> positions, const Setting& setting);
  void Report(Difference difference, const Setting& setting,
              std::optional<UnitId> first_seen_in = std::nullopt);
  void ReportVariables(Places at, const Setting& setting);
  void ReportOnlyOn(Side side, Place place, Place other_parent, Step missing,
                    const Setting& setting);

  // differ_statements.cc: from one statement to the next.
  void MatchBody(const Task& task);
  void AdvanceBody(const Task& task);
  void CompareStatements(StatementId lhs, Body& body);
  void CompareScopes(Both<StatementId> pair, const Setting& setting);
  void CloseUnit(UnitId unit);
  void ReportMove(Both<StatementId> pair, UnitId unit);
  void ReportLone(Side side, Body& body);
  std::string SummaryOf(Side side, StatementId id);

  [[nodiscard]] Value At(Side side, Place place) const { return result_.At(side, place); }
  StatementTree& Tree(Side side) { return readers_[side].tree(); }

  const Graph& graph_;
  Shapes& shapes_;
  ComparedView& view_;
  Outline& outline_;
  DiffResult& result_;
  uint32_t function_;
  FunctionPair& pair_;
  Both<StatementReader> readers_;
  Pairing pairing_;
  Ledger ledger_;
  Wording wording_;
  const RenamedCalls* renamed_;

  std::vector<Task> tasks_;
  std::vector<Body> bodies_;
  // The left variables whose own fields have been compared with their partners'.
  NodeSet introduced_;
  Both<NodeMap<Place>> bound_at_;
  // By left variable.
  NodeMap<UnitId> defining_unit_;
  PairSet shared_alike_;
  std::map<uint64_t, UnitId> shared_unlike_;
};

}  // namespace irlens
