#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "json/padded_text.h"
#include "json/scanner.h"

// The framing of a MetaSchedule workload file: lines of ["hash","base64"], where the base64 holds
// a length and then a JSON graph.

namespace irlens {

// Whether the text is either file of a database. Reads only its first few lines.
bool IsDatabaseFile(std::string_view text);

struct WorkloadLine {
  // From 1.
  uint32_t line;
  uint64_t hash;
  PaddedText graph;
};

class WorkloadFileReader {
 public:
  explicit WorkloadFileReader(const PaddedText& text)
      : scanner_(text), counted_to_(text.view().data()), end_(counted_to_ + text.view().size()) {}

  // Nothing at the end of the file. Blank lines are passed over, and a tuning record is refused.
  std::optional<WorkloadLine> Next();

 private:
  bool SkipToNextRow();
  void Expect(char expected);
  uint64_t ReadHash();
  PaddedText ReadGraph();

  Scanner scanner_;
  const char* counted_to_;
  const char* end_;
  uint32_t line_ = 1;
  std::string decoded_;
};

// `cause`, said of a line of the file.
Error OnLine(uint32_t line, const Error& cause);

// With its newline.
std::string WriteWorkloadLine(uint64_t hash, std::string_view graph);

}  // namespace irlens
