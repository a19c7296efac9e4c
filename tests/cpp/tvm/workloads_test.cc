#include <string>
#include <vector>

#include "families/tvm/database/load_workloads.h"
#include "families/tvm/database/workload_file.h"
#include "graph/error.h"
#include "support/toy_ir.h"

namespace irlens {
namespace {

using WorkloadsTest = ToyIr;

TEST_F(WorkloadsTest, WrittenLinesReadBack) {
  const PaddedText text(WriteWorkloadLine(~uint64_t{0}, "{}") + "\r\n" +
                        WriteWorkloadLine(0, "{ }"));
  WorkloadFileReader reader(text);
  std::vector<std::string> rows;
  while (const auto row = reader.Next()) {
    rows.push_back(std::to_string(row->line) + ' ' + std::to_string(row->hash) + ' ' +
                   std::string(row->graph.view()));
  }
  EXPECT_EQ(rows, (std::vector<std::string>{"1 18446744073709551615 {}", "3 0 { }"}));
}

TEST_F(WorkloadsTest, ALineCutAnywhereIsRefusedByItsNumber) {
  const std::string line = WriteWorkloadLine(12, R"({"root_index":0,"nodes":[]})");
  for (size_t size = 1; size < line.size(); ++size) {
    try {
      LoadWorkloads(graph_, workspace_.catalog, PaddedText("\n" + line.substr(0, size)), nullptr);
      ADD_FAILURE() << size;
    } catch (const Error& error) {
      EXPECT_EQ(error.position.value_or(TextPosition{}).line, 2U) << error.what();
    }
  }
}

TEST_F(WorkloadsTest, GraphsAndScriptsAreNotDatabases) {
  for (const char* text : {"", "[", "[1, 2]", "{\n[\"1\",\"AAAA\"]", "x = f(\n[\"1\", \"b\"])"}) {
    EXPECT_FALSE(IsDatabaseFile(text)) << text;
  }
}

}  // namespace
}  // namespace irlens
