// MetaSchedule workload files.
#include "api/workloads.h"

#include <algorithm>
#include <vector>

#include "families/tvm/database/load_workloads.h"
#include "families/tvm/database/workload_file.h"
#include "families/tvm/database/workload_summary.h"
#include "support/expect.h"
#include "support/graph_edits.h"
#include "support/properties.h"
#include "support/target.h"
#include "support/text_edits.h"

namespace irlens::fuzz {
namespace {

// Empty if the file is refused, here and below.
std::vector<Value> ModulesOf(Session& session, std::string_view text) {
  const auto workloads = UnlessRefused(
      [&] { return LoadWorkloads(session.graph, session.catalog, PaddedText(text), nullptr); });
  std::vector<Value> modules;
  if (!workloads) return modules;
  for (const Workload& workload : *workloads) modules.push_back(workload.module.root);
  return modules;
}

std::vector<std::string> DumpsOf(std::string_view text) {
  const auto read = [&] {
    const PaddedText padded(text);
    WorkloadFileReader reader(padded);
    std::vector<std::string> dumps;
    while (const auto line = reader.Next()) dumps.emplace_back(line->graph.view());
    return dumps;
  };
  return UnlessRefused(read).value_or(std::vector<std::string>());
}

std::string FileOf(const std::vector<std::string>& dumps) {
  std::string file;
  for (const std::string& dump : dumps) file += WriteWorkloadLine(file.size(), dump);
  return file;
}

void CheckMatching(Session& session, const std::vector<Value>& lhs, const std::vector<Value>& rhs,
                   size_t least_pairs) {
  const auto pairs = UnlessRefused([&] { return MatchWorkloads(session, lhs, rhs, kCopyOptions); });
  if (!pairs) return;
  Expect(pairs->size() >= least_pairs, "each workload that both files hold finds a partner");
  std::vector<bool> taken(rhs.size());
  for (const auto& [left, right] : *pairs) {
    Expect(left < lhs.size() && right < rhs.size() && !taken[right], "partners are distinct");
    taken[right] = true;
  }
}

}  // namespace

void Run(std::string_view input, Dice& dice) {
  if (!IsDatabaseFile(input)) return;
  Session& session = Session::Reused();
  const std::vector<Value> modules = ModulesOf(session, input);
  if (modules.empty()) return;
  for (const Value module : modules) {
    const auto summarize = [&] { return SummarizeWorkload(session.graph, module).Text(); };
    const std::string label = UnlessRefused(summarize, {errc::kBadField}).value_or("");
    Expect(label.empty() || IsOneCleanLine(label), "a label is one line of text", label);
  }
  UnlessRefused([&] { return FindRepeatedWorkloads(session, modules, kCopyOptions); });

  std::vector<std::string> dumps = DumpsOf(input);
  Expect(DumpsOf(FileOf(dumps)) == dumps, "a saved file holds the same graphs");
  std::string& chosen = dumps[dice.Below(dumps.size())];
  if (dice.OneIn(2)) return CheckInput(session, chosen, dice);
  const bool is_edited = !dice.OneIn(4);
  if (is_edited)
    chosen = EditGraph(session, session.TryLoad(chosen).value(), dice).value_or(chosen);
  std::ranges::reverse(dumps);
  const std::vector<Value> others = ModulesOf(session, FileOf(dumps));
  if (!others.empty()) CheckMatching(session, modules, others, others.size() - (is_edited ? 1 : 0));
}

std::string Mutate(std::string_view input, Dice& dice) {
  std::vector<std::string> dumps = DumpsOf(input);
  if (dumps.empty() || dice.OneIn(4)) return MutateText(input, dice);
  if (dice.OneIn(8)) dumps.push_back(dice.Pick(dumps));
  std::string& chosen = dumps[dice.Below(dumps.size())];
  chosen = MutateDump(Session::Reused(), chosen, dice);
  return FileOf(dumps);
}

}  // namespace irlens::fuzz
