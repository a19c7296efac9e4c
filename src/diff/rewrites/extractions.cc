#include <algorithm>
#include <map>
#include <set>

#include "diff/match/statement_reader.h"
#include "diff/rewrites/restructuring.h"
#include "graph/describe.h"
#include "graph/text.h"
#include "structural/digest.h"

namespace irlens {
namespace {

// A statement that so many new functions share says nothing about where it went.
constexpr size_t kMostFunctionsPerStatement = 64;

// What a statement keeps when it goes into another function: its shape, and the names of the
// globals in it. 0 for one that says too little, such as a parameter or a bare result.
uint64_t KeyOf(const Graph& graph, const StatementTree& tree, StatementId id) {
  const Statement& statement = tree[id];
  if (statement.is_container || statement.def_mode != DefMode::kNone || statement.head == 0)
    return 0;
  uint64_t key = statement.head;
  for (const VariableId used : tree.UsedBy(id)) {
    const Value variable = tree.variables[used].node;
    const Type& type = graph.TypeOf(variable);
    if (type.name_field && type.fields[*type.name_field].role != Role::kIgnore)
      key = Blend(key, DigestOfBytes(NameOf(graph, variable).value_or(""), 0).low);
  }
  return key;
}

// Finds, for the functions that only `side` has, their statements on the other side.
class ExtractionFinder {
 public:
  ExtractionFinder(Shapes& shapes, const DiffResult& result, Side side, std::vector<bool>& is_taken)
      : shapes_(shapes), result_(result), side_(side), is_taken_(is_taken) {}

  void Run(std::vector<Restructuring>& found) {
    const auto is_host = [](const FunctionPair& pair) {
      return !pair.is_lone() && pair.last_change > pair.first_change;
    };
    if (std::ranges::none_of(result_.functions, is_host)) return;
    for (uint32_t i = 0; i < result_.functions.size(); ++i) {
      const FunctionPair& pair = result_.functions[i];
      if (pair.is_lone() && pair.at[side_]) Read(i);
    }
    if (pieces_.empty()) return;
    for (const FunctionPair& pair : result_.functions) {
      if (is_host(pair)) Search(pair);
    }
    for (auto& [function, piece] : pieces_) {
      if (piece.changes.empty()) continue;
      const FunctionPair& pair = result_.functions[function];
      piece.changes.push_back(pair.first_change);
      std::ranges::sort(piece.changes);
      const bool is_new = side_ == kRight;
      // Pieces of one size mostly come from one pattern, and then fold.
      const std::string text =
          Concat(Count(piece.size, "statement"), is_new ? " extracted into " : " inlined from ");
      found.push_back({{is_new ? RewriteKind::kExtract : RewriteKind::kInline,
                        text + (is_new ? "a new function" : "a removed function"),
                        text + Printable(pair.names[side_])},
                       std::move(piece.changes)});
    }
  }

 private:
  // A function that only one side has.
  struct Piece {
    // How many of its statements were found.
    uint32_t size = 0;
    // How many of its statements have each key.
    std::map<uint64_t, uint32_t> counts;
    std::vector<uint32_t> changes;
  };

  void Read(uint32_t function) {
    const Symbol& symbol = *result_.functions[function].subjects[side_]->symbol;
    if (symbol.is_scope) return;
    PlaceTree places(symbol.value);
    StatementTree tree;
    StatementReader reader(shapes_, places, tree);
    std::vector<Block> blocks;
    reader.AddBlocksOf(Place::kRoot, DefMode::kNone, true, blocks);
    reader.Read(blocks, kNoIndex);
    Piece& piece = pieces_[function];
    for (StatementId id = 0; id < tree.size(); ++id) {
      const uint64_t key = KeyOf(shapes_.graph(), tree, id);
      if (key == 0) continue;
      if (piece.counts[key]++ == 0) holders_[key].push_back(function);
    }
    if (symbol.global.is_node()) by_global_.Set(symbol.global, function);
  }

  void Take(uint32_t function, uint32_t change) {
    if (is_taken_[change]) return;
    is_taken_[change] = true;
    pieces_[function].changes.push_back(change);
  }

  void Search(const FunctionPair& host) {
    const Both<std::vector<uint32_t>> change_of = ChangesByStatement(result_, host);
    const StatementTree& inlined = host.matching.trees[Other(side_)];
    // By key, the changes that may have gone into a piece.
    std::map<uint64_t, std::vector<uint32_t>> candidates;
    std::map<uint32_t, std::set<uint64_t>> keys_found;
    for (StatementId id = 1; id < inlined.size(); ++id) {
      const uint32_t change = change_of[Other(side_)][id];
      if (change == kNoIndex) continue;
      const auto holders = holders_.find(KeyOf(shapes_.graph(), inlined, id));
      if (holders == holders_.end() || holders->second.size() > kMostFunctionsPerStatement)
        continue;
      candidates[holders->first].push_back(change);
      for (const uint32_t function : holders->second) keys_found[function].insert(holders->first);
    }
    // The changes that call each piece. A piece that calls could name, but none does, is unrelated.
    std::map<uint32_t, std::vector<uint32_t>> calls;
    const StatementTree& calling = host.matching.trees[side_];
    for (StatementId id = 1; id < calling.size(); ++id) {
      for (const VariableId used : calling.UsedBy(id)) {
        const uint32_t* function = by_global_.Find(calling.variables[used].node);
        if (function != nullptr && change_of[side_][id] != kNoIndex)
          calls[*function].push_back(change_of[side_][id]);
      }
    }
    const auto qualifies = [&](uint32_t function) {
      const bool has_global = result_.functions[function].subjects[side_]->symbol->global.is_node();
      return 2 * keys_found[function].size() >= pieces_[function].counts.size() &&
             (!has_global || calls.contains(function));
    };
    for (const auto& [function, keys] : keys_found) {
      uint32_t size = 0;
      for (const uint64_t key : keys) size += pieces_[function].counts[key];
      pieces_[function].size = std::max(pieces_[function].size, size);
    }
    for (auto& [function, sites] : calls) {
      std::ranges::sort(sites);
      if (!qualifies(function)) continue;
      for (const uint32_t change : sites) Take(function, change);
    }
    // Each call, in turn, accounts for the next statements that its piece holds.
    for (const auto& [key, changes] : candidates) {
      std::vector<std::pair<uint32_t, uint32_t>> takers;
      for (const uint32_t function : holders_[key]) {
        if (!qualifies(function)) continue;
        const auto sites = calls.find(function);
        for (size_t i = 0; i < changes.size() && (sites == calls.end() || i < sites->second.size());
             ++i)
          takers.emplace_back(sites == calls.end() ? kNoIndex : sites->second[i], function);
      }
      std::ranges::sort(takers);
      auto next = changes.begin();
      for (const auto& [call, function] : takers) {
        for (uint32_t left = pieces_[function].counts[key]; left > 0 && next != changes.end();
             --left)
          Take(function, *next++);
      }
    }
  }

  Shapes& shapes_;
  const DiffResult& result_;
  Side side_;
  std::vector<bool>& is_taken_;
  // By the number of its FunctionPair.
  std::map<uint32_t, Piece> pieces_;
  // The pieces that hold a statement with each key.
  std::map<uint64_t, std::vector<uint32_t>> holders_;
  NodeMap<uint32_t> by_global_;
};

}  // namespace

void FindExtractions(Shapes& shapes, const DiffResult& result, std::vector<Restructuring>& found) {
  std::vector<bool> is_taken(result.changes.size());
  for (const Restructuring& each : found) {
    for (const uint32_t change : each.changes) is_taken[change] = true;
  }
  for (const Side side : kSides) ExtractionFinder(shapes, result, side, is_taken).Run(found);
}

}  // namespace irlens
