#include "api/workloads.h"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>

#include "analysis/duplicates.h"
#include "api/modules.h"
#include "diff/match/functions.h"
#include "families/tvm/database/workload_summary.h"
#include "families/tvm/script/read/node_maker.h"
#include "families/tvm/script/read/read_script.h"
#include "graph/text.h"

namespace irlens {
namespace {

// A module whose functions are whole workloads, so that what works on functions works on them.
// Its names sort in the order given, and differ from those under any other prefix.
Value AsFunctions(Graph& graph, const Schema& script, std::span<const Value> workloads,
                  char prefix) {
  const Type& module = *script.Find("script.Module");
  const Type& global = *script.Find("script.GlobalVar");
  std::vector<Value> entries;
  for (size_t i = 0; i < workloads.size(); ++i) {
    const Value name = graph.AddString(Concat(prefix, (uint64_t{1} << 32) + i));
    entries.push_back(graph.AddObject(global, {&name, 1}));
    entries.push_back(workloads[i]);
  }
  std::vector<Value> fields(module.fields.size(), Value::None());
  if (module.module) fields[module.module->members] = graph.AddContainer(Tag::kMap, entries);
  return graph.AddObject(module, fields);
}

std::vector<std::vector<uint32_t>> EqualGroups(const std::vector<std::vector<Symbol>>& duplicates) {
  std::vector<std::vector<uint32_t>> groups;
  for (const std::vector<Symbol>& symbols : duplicates) {
    std::vector<uint32_t>& group = groups.emplace_back();
    for (const Symbol& symbol : symbols) group.push_back(symbol.steps.back().position);
  }
  return groups;
}

struct Candidate {
  uint32_t index = 0;
  Value module;
  bool is_paired = false;
  WorkloadSummary summary;
  std::string description;
};

using Group = std::array<std::vector<Candidate*>, 2>;
// The blocks, and what must also agree of the buffers.
using GroupKey = std::pair<std::vector<std::string>, std::vector<std::string>>;

GroupKey BlocksOf(const WorkloadSummary& summary) { return {summary.blocks, {}}; }

GroupKey BlocksAndRanksOf(const WorkloadSummary& summary) {
  GroupKey key = BlocksOf(summary);
  for (const auto& buffer : summary.buffers) key.second.push_back(Concat(buffer.shape.size()));
  return key;
}

GroupKey BlocksAndShapesOf(const WorkloadSummary& summary) {
  GroupKey key = BlocksAndRanksOf(summary);
  for (const auto& buffer : summary.buffers) {
    key.second.insert(key.second.end(), buffer.shape.begin(), buffer.shape.end());
  }
  return key;
}

GroupKey BlocksAndBuffersOf(const WorkloadSummary& summary) {
  GroupKey key = BlocksAndShapesOf(summary);
  for (const auto& buffer : summary.buffers) key.second.push_back(buffer.dtype);
  return key;
}

std::vector<Value> ModulesOf(std::span<Candidate* const> candidates) {
  std::vector<Value> modules;
  modules.reserve(candidates.size());
  for (const Candidate* candidate : candidates) modules.push_back(candidate->module);
  return modules;
}

class WorkloadMatcher {
 public:
  WorkloadMatcher(Workspace& workspace, std::array<std::span<const Value>, 2> modules,
                  const CompareOptions& options)
      : graph_(workspace.graph),
        workspace_(workspace),
        script_(*workspace.catalog.ForRelease(kScriptRelease)),
        options_(options) {
    for (const Side side : {kLeft, kRight}) {
      for (uint32_t i = 0; i < modules[side].size(); ++i) {
        Candidate& candidate = candidates_[side].emplace_back();
        candidate.index = i;
        candidate.module = modules[side][i];
      }
      for (Candidate& candidate : candidates_[side]) left_over_[side].push_back(&candidate);
    }
  }

  std::vector<IndexPair> Run() {
    PairEqual();
    if (!left_over_[kLeft].empty() && !left_over_[kRight].empty()) PairUnequal();
    std::ranges::sort(pairs_);
    return std::move(pairs_);
  }

 private:
  void PairUnequal() {
    Summarize();
    if (ReadAsScriptIfReleasesDiffer()) PairEqual();
    for (const auto key_of : {BlocksAndBuffersOf, BlocksAndShapesOf, BlocksAndRanksOf, BlocksOf}) {
      PairWithin(key_of);
    }
    PairAlike(left_over_);
  }

  // Also sorts by description, so that ties do not depend on the order of the lines.
  void Summarize() {
    for (std::vector<Candidate*>& side : left_over_) {
      for (Candidate* candidate : side) {
        candidate->summary = SummarizeWorkload(graph_, candidate->module);
        candidate->description = candidate->summary.Text();
      }
      std::ranges::stable_sort(side, {}, [](const Candidate* candidate) {
        return std::pair(candidate->description.size(), std::string_view(candidate->description));
      });
    }
  }

  bool ReadAsScriptIfReleasesDiffer() {
    const auto schema_of = [&](const Candidate* one) { return graph_.TypeOf(one->module).schema; };
    const Schema* first = schema_of(left_over_[kLeft][0]);
    const auto differs = [&](const Candidate* one) { return schema_of(one) != first; };
    if (std::ranges::none_of(left_over_[kLeft], differs) &&
        std::ranges::none_of(left_over_[kRight], differs)) {
      return false;
    }
    for (const std::vector<Candidate*>& side : left_over_) {
      for (Candidate* one : side) {
        if (schema_of(one) != &script_) one->module = ReadPrinted(graph_, script_, one->module);
      }
    }
    return true;
  }

  void PairEqual() {
    std::vector<Candidate*> all = left_over_[kLeft];
    const size_t left_count = all.size();
    all.insert(all.end(), left_over_[kRight].begin(), left_over_[kRight].end());
    const Value whole = AsFunctions(graph_, script_, ModulesOf(all), 'w');
    for (const auto& equals :
         EqualGroups(FindDuplicates(graph_, workspace_.FamilyOf(whole), whole, options_))) {
      Group group;
      for (const uint32_t i : equals) group[i < left_count ? kLeft : kRight].push_back(all[i]);
      PairInOrder(group);
    }
    DropPaired(left_over_);
  }

  // Block names do for a workload what its name does for a function: they say which operator it
  // is, however much its shapes have changed.
  void PairWithin(GroupKey (*key_of)(const WorkloadSummary&)) {
    std::map<GroupKey, Group> groups;
    for (const Side side : {kLeft, kRight}) {
      for (Candidate* one : left_over_[side]) {
        if (!one->summary.blocks.empty()) groups[key_of(one->summary)][side].push_back(one);
      }
    }
    for (auto& [key, group] : groups) {
      PairAlike(group);
      PairInOrder(group);
    }
    DropPaired(left_over_);
  }

  void PairAlike(Group& group) {
    if (group[kLeft].empty() || group[kRight].empty()) return;
    const Value lhs = AsFunctions(graph_, script_, ModulesOf(group[kLeft]), 'l');
    const Value rhs = AsFunctions(graph_, script_, ModulesOf(group[kRight]), 'r');
    Outline outline(graph_, workspace_.families, {lhs, rhs});
    Shapes shapes(graph_, options_, outline);
    const Family& family = workspace_.FamilyOf(lhs);
    const ScopeMatch found =
        MatchSymbols(shapes, {family.SymbolsOf(graph_, lhs), family.SymbolsOf(graph_, rhs)});
    for (const SymbolMatch& match : found.matches) {
      const auto& [left, right] = match.symbols;
      if (!left || !right) continue;
      Pair(*group[kLeft][left->steps.back().position],
           *group[kRight][right->steps.back().position]);
    }
    DropPaired(group);
  }

  void PairInOrder(const Group& group) {
    for (size_t i = 0; i < std::min(group[kLeft].size(), group[kRight].size()); ++i) {
      Pair(*group[kLeft][i], *group[kRight][i]);
    }
  }

  void Pair(Candidate& lhs, Candidate& rhs) {
    lhs.is_paired = rhs.is_paired = true;
    pairs_.emplace_back(lhs.index, rhs.index);
  }

  static void DropPaired(Group& group) {
    for (std::vector<Candidate*>& side : group) {
      std::erase_if(side, [](const Candidate* one) { return one->is_paired; });
    }
  }

  Graph& graph_;
  Workspace& workspace_;
  const Schema& script_;
  const CompareOptions& options_;
  std::array<std::vector<Candidate>, 2> candidates_;
  Group left_over_;
  std::vector<IndexPair> pairs_;
};

}  // namespace

std::string DescribeWorkload(Workspace& workspace, Value module) {
  return SummarizeWorkload(workspace.graph, module).Text();
}

std::vector<std::vector<uint32_t>> FindRepeatedWorkloads(Workspace& workspace,
                                                         std::span<const Value> modules,
                                                         const CompareOptions& options) {
  const Schema& script = *workspace.catalog.ForRelease(kScriptRelease);
  const Value whole = AsFunctions(workspace.graph, script, modules, 'w');
  return EqualGroups(DuplicateFunctions(workspace, whole, options));
}

std::vector<IndexPair> MatchWorkloads(Workspace& workspace, std::span<const Value> lhs,
                                      std::span<const Value> rhs, const CompareOptions& options) {
  return WorkloadMatcher(workspace, {lhs, rhs}, options).Run();
}

}  // namespace irlens
