#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "diff/block_plan.h"
#include "diff/ledger.h"
#include "diff/wording.h"
#include "structural/pair_set.h"

namespace irlens {

// Finds every difference between two functions, or any two values. Unlike equality it goes on
// after one, and pairs two definitions even when they differ, so that an edit does not cascade.
class Differ {
 public:
  // `options` may leave out more than those of `shapes`.
  Differ(Shapes& shapes, const CompareOptions& options, const Bindings& globals, DiffResult& result,
         std::optional<uint32_t> function);

  // Appends the changes to the result. Call it once.
  void Run(std::array<Place, 2> roots);

 private:
  using UnitId = Ledger::UnitId;
  using Places = std::array<Place, 2>;

  // Where in a statement two values are met.
  struct Setting {
    UnitId unit = 0;
    DefMode def_mode = DefMode::kNone;
    // Each difference is a change of its own.
    bool is_open = false;
    bool is_derived = false;
    bool is_in_variable = false;
    // These are the unit's own statements, whose sequels the block lists.
    bool is_statement = false;
    bool lists_sequels = false;
  };

  enum class Job : uint8_t { kCompare, kOpenBlock, kAdvanceBlock, kRememberShared, kCloseUnit };

  struct Task {
    Job job;
    Places at;
    Setting setting;
    // For kRememberShared: the ledger's count when the pair was entered.
    uint64_t records_before = 0;
  };

  // differ.cc: within a statement.
  void Compare(Places at, Setting setting);
  bool CompareKnownOperations(Places at, const Setting& setting);
  void NoteUse(Value lhs, const Setting& setting);
  bool IsKnown(Places at, const Setting& setting);
  void RememberShared(const Task& task);
  bool ComparePairedNodes(Places at, Setting& setting);
  [[nodiscard]] bool NamesDiffer(Value lhs, Value rhs) const;
  void PairGlobalsByName(Value lhs_module, Value rhs_module);
  void CompareUnlike(Places at, const Setting& setting);
  void CompareFields(Places at, const Type& type, const Setting& setting);
  void CompareItems(Places at, const Setting& setting);
  void CompareEntries(Places at, const Setting& outer);
  bool ReportIfSwapped(Places at, StepKind kind, std::array<uint32_t, 2> slots,
                       const Setting& setting);
  void Queue(Job job, Places parents, StepKind kind, std::array<uint32_t, 2> positions,
             const Setting& setting);
  void Bind(Places at, const Setting& setting);
  void Report(Difference difference, std::string reason, const Setting& setting,
              std::optional<UnitId> first_seen_in = std::nullopt);
  void ReportVariables(Places at, const Setting& setting);
  void ReportOnlyOn(Side side, Place place, Place other_parent, Step missing,
                    const Setting& setting);

  // differ_blocks.cc: between statements.
  void OpenBlock(Places at, const Setting& setting);
  void OpenBodiesIfAlike(Places at, const Setting& setting);
  void AdvanceBlock(const Task& task);
  void CompareStatements(const BlockPlan::Item& item, DefMode def_mode);
  std::string MoveReason(Places at, DefMode def_mode);
  void ReportLone(const BlockPlan::Item& item, const Task& block);
  void NoteOrphans(Side side, Place place, DefMode def_mode, UnitId unit);
  void FindMovesBetweenBlocks();

  [[nodiscard]] Value At(Side side, Place place) const {
    return (side == kLeft ? result_.lhs : result_.rhs)[place].value;
  }

  const Graph& graph_;
  ComparedView view_;
  Outline& outline_;
  DiffResult& result_;
  std::optional<uint32_t> function_;
  AlignmentContext context_;
  Ledger ledger_;
  Wording wording_;

  std::vector<Task> tasks_;
  std::vector<std::unique_ptr<BlockPlan>> open_blocks_;
  std::array<NodeMap<Place>, 2> bound_at_;
  // By left variable.
  NodeMap<UnitId> defining_unit_;
  PairSet shared_alike_;
  std::map<uint64_t, UnitId> shared_unlike_;

  struct LoneStatement {
    Side side;
    Place place;
    DefMode def_mode;
    UnitId unit;
  };
  std::vector<LoneStatement> lone_statements_;
};

}  // namespace irlens
