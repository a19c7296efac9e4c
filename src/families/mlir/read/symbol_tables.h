#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "families/mlir/nodes.h"
#include "families/mlir/read/draft.h"
#include "families/mlir/read/terms.h"

namespace irlens::mlir {

// Finds which operations define symbols and which are tables of them, and resolves each `@name`.
// Making it puts each definition's own name into its header, under kOwnNameKey.
class SymbolTables {
 public:
  // A table is known by the index of its statement.
  using Table = uint32_t;

  struct Listing {
    // None unless a table lists the statement.
    Value name;
    int traits = 0;
  };

  SymbolTables(Graph& graph, const NodeTypes& types, Terms& terms, Draft& draft);

  [[nodiscard]] bool IsTable(uint32_t statement) const { return tables_.contains(statement); }
  [[nodiscard]] Listing ListingOf(uint32_t statement) const;

  // Puts a Symbol in the place of each `@name` in the items of one operation, at any depth.
  // `table` is the nearest at or around the operation, and `op_name` its name.
  void Resolve(std::span<Value> items, Table table, Value op_name);

 private:
  static constexpr Table kNoTable = UINT32_MAX;

  struct TableFacts {
    Table parent;
    uint32_t depth;
    // `outer::`
    std::string prefix;
  };
  struct Definition {
    uint32_t statement;
    // As in SymbolField.
    Value target;
    Value stand_in;
  };
  // An operation that looks as if it defined a symbol.
  struct Candidate {
    uint32_t statement;
    // With its `@`. None if it is no candidate.
    Value name;
    // The item of the header that holds the name.
    uint32_t item = 0;
    bool is_private = false;
    bool is_function = false;
  };
  // The items of a term or a header, while they are being resolved.
  struct Frame {
    Value term;
    std::vector<Value> items;
    size_t next = 0;
    // The table that a following `::@name` is looked up in.
    Table inner = kNoTable;
  };

  std::vector<uint32_t> OpsIn(uint32_t statement) const;
  Candidate Examine(uint32_t statement);
  bool HoldsSymbols(const Candidate& op);
  void Fill(Table table, std::vector<Table>& pending);
  bool StandsAlone(uint32_t statement);
  void Define(Table table, const Candidate& op);
  void NameItself(const Candidate& op, Value stand_in);
  Value Mention(Frame& frame, Table table, bool is_callee);
  Value MakeSymbol(Value name, Value target, bool is_callee, Value stand_in);

  Graph& graph_;
  const NodeTypes& types_;
  Terms& terms_;
  Draft& draft_;
  std::unordered_map<Table, TableFacts> tables_;
  // By table and by the bits of the name.
  std::map<std::pair<Table, uint32_t>, Definition> definitions_;
  std::unordered_map<uint32_t, Listing> listings_;
  // By table, the bits of the term, and whether its symbols are callees.
  std::map<std::tuple<Table, uint32_t, bool>, Value> resolved_;
};

}  // namespace irlens::mlir
